#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/expression/epilogue.hpp>

namespace clblast::inline v1::detail::kernels {

/// A triangle holds the elements whose row - col is 0 or has the sign of `side`.
CLBLAST_DETAIL_STRUCT(ResultArguments,
    OperandFormat output_format;
    Constant c_conjugated;
    Constant c_triangle;  // Only one triangle of C is stored.
    Constant grouping;    // Only some rows, or some columns, of each item are stored.
    UserExpression has_epilogue;
    Global<"output_t* restrict", MatrixPlace> c;
    Long side, is_hermitian;
);

inline ResultArguments result_of(const GemmProblem& problem) {
  const Matrix& c = problem.c;
  return {.output_format = c.format,
          .c_conjugated = c.conjugated,
          .c_triangle = c.structure.is_triangle,
          .grouping = problem.groups.side,
          .has_epilogue = problem.epilogue,
          .c = c,
          .side = c.structure.is_lower ? 1 : -1,
          .is_hermitian = problem.is_hermitian};
}

/// The last step of a product, for one element: C = epilogue(alpha sum + beta C).
inline constexpr Piece kProductResult{"product_result", {&kEpilogue, &kGroupingEnum}, R"cl(
typedef struct {
  global output_t* data;
  index_t row_stride, col_stride;
  epilogue then;
  result_arguments given;
#if GROUPING != GROUPING_NONE
  span kept;
#endif
} result;

#define RESULT(place, item)                                                                \
  (result){c_buffer + place.c.offset + BATCH_OFFSET(2, item), (index_t)place.c.row_stride, \
           (index_t)place.c.col_stride, EPILOGUE(item), place}

// An update that changes nothing leaves the diagonal's imaginary parts too.
INLINE result for_coefficients(result c, scalar alpha, scalar beta) {
  if (is_zero(alpha) && is_zero(beta - from_real(1))) c.given.is_hermitian = 0;
  return c;
}

INLINE bool meets_result(result c, span rows, span cols) {
#if GROUPING != GROUPING_NONE
  const span met = intersect(c.kept, GROUPING == GROUPING_ROWS ? rows : cols);
  return met.first < met.end;
#else
  return !C_TRIANGLE || (c.given.side > 0 ? rows.end > cols.first : rows.first < cols.end);
#endif
}

INLINE bool is_in_result(result c, index_t row, index_t col) {
  return meets_result(c, span_of(row, 1), span_of(col, 1));
}

INLINE scalar decode_result(output_t stored) {
  return conjugate_if(C_CONJUGATED, from_output(stored));
}

// `value` is alpha sum + beta C(row, col).
INLINE scalar finish_result(result c, bool exists, index_t row, index_t col, scalar value) {
#if COMPLEX
  if (C_TRIANGLE && c.given.is_hermitian && row == col) value.y = 0;
#endif
  return conjugate_if(C_CONJUGATED, apply_epilogue(c.then, exists, row, col, value));
}

INLINE output_t encode_result(result c, bool exists, index_t row, index_t col, scalar value) {
  return to_output(finish_result(c, exists, row, col, value));
}

// With beta = 0 the old value is not read.
INLINE void store_result(result c, index_t row, index_t col, scalar alpha, scalar sum,
                         scalar beta) {
  if (GROUPING != GROUPING_NONE && !is_in_result(c, row, col)) return;
  global output_t* element = c.data + (row * c.row_stride + col * c.col_stride);
  scalar value = scale(alpha, sum);
  if (!is_zero(beta)) value += scale(beta, decode_result(*element));
  *element = encode_result(c, true, row, col, value);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
