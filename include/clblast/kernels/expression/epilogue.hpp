#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/arithmetic.hpp>

namespace clblast::inline v1::detail::kernels {

/// Applies the expression of `fused` to one element of a product. The kernel's arguments must have
/// the member `UserExpression has_epilogue`, and EPILOGUE(item) uses its parameters.
inline constexpr Piece kEpilogue{"epilogue", {&kArithmetic}, R"cl(
#if HAS_EPILOGUE
typedef expression epilogue;
#define EPILOGUE(item) EXPRESSION_AT(item)

typedef union { scalar whole; real parts[RESULT_PARTS]; } scalar_parts;

INLINE void split_scalar(real* to, scalar value) {
  const scalar_parts from = {value};
  UNROLL for (int part = 0; part < RESULT_PARTS; ++part) to[part] = from.parts[part];
}

// An element that does not exist has no inputs to read.
INLINE scalar apply_epilogue(epilogue e, bool exists, index_t row, index_t col, scalar value) {
  e = at_column(e, col);
  real inputs[INPUT_PARTS];
  split_scalar(inputs, value);
#define STORED_INPUT(x) (exists ? e.x[x##_IS_SHARED ? 0 : row * e.user.x.row_stride] : (x##_t)0)
#define READ_INPUT(x, unused) \
  split_scalar(inputs + x##_FIRST_PART, conjugate_if(x##_CONJUGATED, from_##x(STORED_INPUT(x))));
  FOR_INPUTS(READ_INPUT, )
  scalar_parts result;
  evaluate(e.user, position_in(e, row), inputs, 0, 0, result.parts);
  return result.whole;
}
#else
typedef long epilogue;
#define EPILOGUE(item) 0

INLINE scalar apply_epilogue(epilogue e, bool exists, index_t row, index_t col, scalar value) {
  return value;
}
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
