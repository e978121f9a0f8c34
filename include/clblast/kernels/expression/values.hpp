#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/formats.hpp>

namespace clblast::inline v1::detail::kernels {

/// The names that the steps of a Formula use. An earlier piece defines VALUES(type), which is as
/// many of that type as the kernel computes on at once.
inline constexpr const char* kValues = R"cl(
#if REAL_BYTES == 8
#define CONDITION long
#define LITERAL(digits) digits
#define AS_REAL(bits) as_double(bits)
#else
#define CONDITION int
#define LITERAL(digits) digits##f
#define AS_REAL(bits) as_float((uint)(bits))
#endif

typedef VALUES(REAL) real_values;
typedef VALUES(long) integer_values;
typedef VALUES(CONDITION) condition_values;  // What comparing real_values gives.
#define TO_REAL JOIN(convert_, VALUES(REAL))
#define TO_INTEGER JOIN(convert_, VALUES(long))
#define TO_CONDITION JOIN(convert_, VALUES(CONDITION))

// Some devices would trap on a division by 0, or of the least integer by -1.
INLINE integer_values integer_quotient(integer_values a, integer_values b) {
  const integer_values is_special = (b == 0) | (b == -1);
  return is_special ? a * b : a / (is_special ? (integer_values)1 : b);
}

// Where elements are in the user's operands.
typedef struct { integer_values row, col; long item; } element_position;

#define FORMULA_PARAMETERS                                                          \
  expression_arguments user, element_position at, const real_values* inputs,        \
      const real* row_values, real_values* terms, real_values* results
)cl";

inline constexpr Piece kOneAtOnce{"one_at_once", {&kArithmetic}, "#define VALUES(type) type\n"};
inline constexpr Piece kChunkAtOnce{
    "chunk_at_once", {&kOperandNames}, "#define VALUES(type) JOIN(type, LANES)\n"};

inline constexpr Piece kSingleValues{"single_values", {&kOneAtOnce}, kValues};
inline constexpr Piece kChunkValues{"chunk_values", {&kChunkAtOnce}, kValues};

}  // namespace clblast::inline v1::detail::kernels
