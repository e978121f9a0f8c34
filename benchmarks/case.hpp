#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "routine.hpp"

namespace bench {

/// The letters are BLAS's, with `h` for half and `b` for bfloat16.
enum class Type : char {
  kFloat = 's',
  kDouble = 'd',
  kComplexFloat = 'c',
  kComplexDouble = 'z',
  kHalf = 'h',
  kBFloat16 = 'b',
};

/// What a row allows beyond the default. cuBLAS follows only kTf32, since it has nothing like the
/// others.
enum class Mode { kDefault, kTf32, kSplit, kInt8, kUnpatched, kPortable };

/// In the order of Mode.
inline constexpr std::array kModeNames{"default", "tf32", "split", "int8", "unpatched", "portable"};

using Shape = std::array<std::int64_t, 3>;

/// How many elements each operand has. The result is always c.
struct Sizes {
  std::int64_t a = 0;
  std::int64_t b = 0;
  std::int64_t c = 0;
};

/// One row of the benchmark. Matrices are column-major and vectors contiguous, with no gaps. A
/// product is m x n x k. In syrk and syr2k, C is m x m and the sums have n terms. Else the general
/// matrix is m x n, in gemv as it is stored. convgemm takes images of m x m pixels and k channels
/// to n channels, with 3 x 3 kernels and a padding of 1.
struct Case {
  /// Takes as many sizes and transpositions as the routine has.
  Case(Routine given, Type element, const Shape& shape, const std::string& transpositions = "NN",
       std::int64_t items = 1, Mode allowed = Mode::kDefault);

  [[nodiscard]] bool transposes_a() const { return ops.starts_with('T'); }
  [[nodiscard]] bool transposes_b() const { return ops.size() == 2 && ops[1] == 'T'; }
  [[nodiscard]] std::int64_t lda() const { return transposes_a() ? k : m; }
  [[nodiscard]] std::int64_t ldb() const { return transposes_b() ? n : k; }

  /// Of the factors of syrk and syr2k, and the matrix that omatcopy reads.
  [[nodiscard]] std::int64_t ld_of_m_by_n() const { return transposes_a() ? n : m; }

  [[nodiscard]] bool is_complex() const;
  [[nodiscard]] bool is_reduction() const;
  [[nodiscard]] bool is_triangular() const;

  /// Whether the old c is an input, or half of it must stay.
  [[nodiscard]] bool updates_c() const;
  [[nodiscard]] Sizes sizes() const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string shape() const;
  [[nodiscard]] std::string mode_name() const;

  /// Floating-point operations in level 3; else the bytes that the routine must move.
  [[nodiscard]] double amount() const;
  [[nodiscard]] std::string unit() const;

  bool operator==(const Case&) const = default;

  Routine routine;
  Type type;
  std::string ops;  ///< N or T for each operand that may be transposed.
  std::int64_t m;
  std::int64_t n;
  std::int64_t k;
  std::int64_t batch;  ///< Items, one after another. Those of convgemm share their kernels.
  Mode mode;
  bool accumulates = false;  ///< In gemm, beta is 1.
  std::string group;         ///< Only a drawn row has one.
};

using Bytes = std::vector<std::byte>;

/// The data of a case, the same for every library. The inputs are a and b, in the order of the
/// routine's formula. A reduction's scalar, or its index of 32 bits or more, is at the start of c.
struct Operands {
  Bytes a;
  Bytes b;
  Bytes c;  ///< All NaN unless it is an input too, so that an element that is not written shows.
};

}  // namespace bench
