#pragma once

#include <array>
#include <string_view>

#include <clblast/kernels/arithmetic.hpp>
#include <clblast/kernels/basics.hpp>
#include <clblast/kernels/kernel_text.hpp>
#include <clblast/kernels/product.hpp>
#include <clblast/kernels/storage.hpp>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// C = alpha (S0 + S1 + ...) + beta C, where the S are the slices of a split product. They are
/// added in order, so the result has the same bits on every run. With no slices, C = beta C.
inline constexpr std::string_view kGemmCombineBody = R"cl(
#define LOADS_IN_FLIGHT 16

typedef struct {
  long rows, cols, slices;
  coefficient alpha, beta;
  matrix_place c;
} arguments;

kernel void gemm_combine(BUFFER(const real, alpha), global const scalar* restrict partial_sums,
                         BUFFER(const real, beta), UNSHARED_BUFFER(output_t, c), arguments given) {
  const index_t position = get_global_id(0), rows = given.rows, size = rows * given.cols;
  if (position >= size) return;

  const scalar alpha = COEFFICIENT(alpha);
  const int count = is_zero(alpha) ? 0 : given.slices;
  scalar sum = 0;
  int slice = 0;
  for (; slice + LOADS_IN_FLIGHT <= count; slice += LOADS_IN_FLIGHT) {
    scalar terms[LOADS_IN_FLIGHT];
    UNROLL for (int i = 0; i < LOADS_IN_FLIGHT; ++i) {
      terms[i] = partial_sums[(slice + i) * size + position];
    }
    UNROLL for (int i = 0; i < LOADS_IN_FLIGHT; ++i) sum += terms[i];
  }
  for (; slice < count; ++slice) sum += partial_sums[slice * size + position];

  const output_matrix c = MATRIX(c);
  const index_t row = position % rows, col = position / rows;
  store_result(c, row, col, alpha, sum, COEFFICIENT(beta));
}
)cl";

inline constexpr std::array kGemmCombinePieces{kBasics, kArithmetic, kStorage, kProductResult,
                                               kGemmCombineBody};
inline constexpr KernelText kGemmCombine{"gemm_combine", kGemmCombinePieces};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
