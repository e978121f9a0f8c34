#pragma once

#include <vector>

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/core/problems/routines.hpp>

#include "host_array.hpp"

// Level 3 on matrices in the program's memory, of any size. Both functions return with the output
// written, or throw DeviceFailure. `routine` is the name that errors and the log give the call.

namespace netlib {

struct Factor {
  HostMatrix matrix;
  Form form = Form::kPlain;  ///< If it is symmetric or Hermitian, the matrix is a triangle.
};

/// alpha A B
struct Term {
  Coefficient alpha;
  Factor a;
  Factor b;
};

/// C = the sum of the terms + beta C, in the elements that C stores. All terms have the same k.
struct HostProduct {
  std::vector<Term> terms;
  Coefficient beta;
  HostMatrix c;
  bool is_hermitian = false;  ///< C is a triangle whose diagonal must be real.
};

void multiply_in_tiles(const char* routine, HostProduct product);

/// B = alpha A B, or B = alpha A^-1 B, for a triangle A.
void apply_triangle_in_tiles(const char* routine, TriangularOperation operation,
                             const Coefficient& alpha, const HostMatrix& a, const HostMatrix& b);

}  // namespace netlib
