#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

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

/// One row of the benchmark: C = op(A) op(B), column-major with no gaps, or a routine on
/// contiguous vectors of m elements, with n = k = 1.
struct Case {
  std::string routine;
  Type type = Type::kFloat;
  std::string ops;  ///< N or T for each factor.
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;

  [[nodiscard]] bool is_on_vectors() const { return routine != "gemm"; }
  [[nodiscard]] bool transposes_a() const { return ops[0] == 'T'; }
  [[nodiscard]] bool transposes_b() const { return ops[1] == 'T'; }
  [[nodiscard]] std::int64_t lda() const { return transposes_a() ? k : m; }
  [[nodiscard]] std::int64_t ldb() const { return transposes_b() ? n : k; }

  [[nodiscard]] std::string name() const { return static_cast<char>(type) + routine; }
  [[nodiscard]] std::string shape() const {
    if (is_on_vectors()) return std::to_string(m);
    return std::to_string(m) + "x" + std::to_string(n) + "x" + std::to_string(k);
  }

  /// Floating-point operations for gemm; else the bytes that the routine must move.
  [[nodiscard]] double amount() const {
    const bool is_complex = type == Type::kComplexFloat || type == Type::kComplexDouble;
    if (!is_on_vectors())
      return (is_complex ? 8.0 : 2.0) * static_cast<double>(m * n) * static_cast<double>(k);
    const int passes = routine == "axpy" ? 3 : routine == "dot" ? 2 : 1;
    const int real_bytes = type == Type::kHalf || type == Type::kBFloat16          ? 2
                           : type == Type::kDouble || type == Type::kComplexDouble ? 8
                                                                                   : 4;
    return static_cast<double>(m) * passes * real_bytes * (is_complex ? 2 : 1);
  }
  [[nodiscard]] std::string unit() const { return is_on_vectors() ? "GB/s" : "GFLOP/s"; }
};

/// The room for a reduction's result, which is at its start: a scalar, or an index of 32 bits or
/// more.
inline constexpr std::size_t kResultBytes = 16;

using Bytes = std::vector<std::byte>;

/// The data of a case, the same for every library. Vectors are x in `a` and y in `b`.
struct Operands {
  Bytes a;
  Bytes b;
  Bytes c;  ///< All NaN, so that an element that is not written shows.
};

}  // namespace bench
