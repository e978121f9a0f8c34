#pragma once

#include <initializer_list>
#include <string>

#include <clblast/layout.hpp>

namespace netlib {

/// A condition on one argument, whose position is counted in the Fortran routine, from 1.
struct Requirement {
  int position;
  bool is_met;
};

/// The symbol by which a routine of level 2 or 3 was called.
struct Entry {
  const char* name;  ///< In lower case, without "cblas_" or "_64".
  bool has_64_bit_integers = false;
  bool is_cblas = false;
  clblast::Layout layout = clblast::Layout::kColMajor;
};

/// The position of the first that is not met, or 0.
int first_unmet(std::initializer_list<Requirement> requirements);

/// Whether all are met. Else reports the first that is not to `xerbla_` or `cblas_xerbla`.
bool accepts(const Entry& entry, std::initializer_list<Requirement> requirements);

/// For a failure that BLAS has no way to return. Going on would give wrong results.
[[noreturn]] void abort_with(const std::string& message);

}  // namespace netlib
