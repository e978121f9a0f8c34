#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>

namespace clblast::inline v1::detail::kernels {

// The operands of a user's expression are called x0, x1, and so on. Each has the names of its
// format, and runtime/programs/expression_source.hpp defines these:
//
//   x0_buffer, user.x0     The kernel's parameters for it: its buffer and its operand_place.
//   x0_ITEM_START(item)    How many elements after the first item that one starts.
//   x0_WIDTH               How many x0_t an element is. The transform kernel has no complex types.
//   x0_FIRST_PART          Where it starts among the formula's inputs, or its results.
//   x0_FIRST_USE           The first pass over a row that needs this input.
//   x0_CONJUGATED          Whether it is.
//   x0_IS_SHARED           Whether all of a column has the same element of it.
//
// And for the whole expression:
//
//   FOR_INPUTS(DO, with)   DO(x0, with) DO(x1, with) ..., and likewise FOR_OUTPUTS.
//   evaluate               The formula. It gives the `terms` of all reductions over rows and the
//                          `results`, and the compiler drops what a pass does not use.
//   INPUT_PARTS, RESULT_PARTS, ROW_REDUCTIONS    How many of each it has.
//   ROW_OPERATIONS, ROW_PASSES    For each reduction, its Reduce and its pass, and a comma.
//   LAST_PASS              The pass that gives the results.

/// `code_of` in core/user_code.hpp fills these structs.
inline constexpr Piece kOperandPlaces{"operand_places", {&kItemRule}, R"cl(
typedef struct { long first_row, first_col, first_item, is_transposed; } expression_frame;
typedef struct { long offset, row_stride, col_stride; } operand_place;

// A batch with no elements has no table.
INLINE long listed_item_start(item_rule rule, global const long* table, long item) {
  return table == 0 ? 0 : listed_offset(rule, table, item);
}
)cl"};

/// Moves an operand's chunks: LANES elements of a column, which may be complex. It stands in a
/// program once for each operand. Only `count` elements exist, and `first` is the first's row.
inline constexpr Piece kOperandChunks{"operand_chunks", {}, R"cl(
#define OF_OPERAND(name) JOIN(OPERAND, name)
#define PARTS OF_OPERAND(_WIDTH)

// The real numbers in the order of memory.
typedef union { STORED_LANES all[PARTS]; STORED at[LANES][PARTS]; } OF_OPERAND(_memory);

// `is_aligned` promises a stride of 1 and a count of 0 or LANES, and on a GPU, aligned packets. A
// work-group of one is on a CPU, which needs no alignment.
#define MOVES_WHOLE (is_aligned || (GROUP_SIZE == 1 && stride == 1 && count == LANES))

// Elements past the last repeat it. A compiler then cannot keep an address for each across a loop,
// which would take more registers than all else in the kernel.
#define PLACE_OF(e) ((first + min(e, count - 1)) * stride * PARTS)

INLINE void OF_OPERAND(_fetch)(OF_OPERAND(_memory)* to, global const STORED* column, long stride,
                               long first, int count, bool is_aligned) {
  UNROLL for (int part = 0; part < PARTS; ++part) to->all[part] = 0;
  if (count == 0) return;
  if (OF_OPERAND(_IS_SHARED)) {
    UNROLL for (int i = 0; i < LANES * PARTS; ++i) to->at[i / PARTS][i % PARTS] = column[i % PARTS];
  } else if (MOVES_WHOLE) {
    global const STORED* from = column + first * PARTS;
    prefetch_ahead(from, 1024);
    UNROLL for (int part = 0; part < PARTS; ++part) {
      to->all[part] = GROUP_SIZE == 1 ? JOIN(vload, LANES)(part, from)
                                      : ((global const STORED_LANES*)from)[part];
    }
  } else {
    UNROLL for (int i = 0; i < LANES * PARTS; ++i) {
      to->at[i / PARTS][i % PARTS] = column[PLACE_OF(i / PARTS) + i % PARTS];
    }
  }
}

INLINE void OF_OPERAND(_decode)(real_values* parts, const OF_OPERAND(_memory)* from) {
#if PARTS == 1
  parts[0] = DECODE_LANES(from->all[0]);
#else
  const real_values low = DECODE_LANES(from->all[0]), high = DECODE_LANES(from->all[1]);
  const real_values imaginary = (real_values)(low.odd, high.odd);
  parts[0] = (real_values)(low.even, high.even);
  parts[1] = OF_OPERAND(_CONJUGATED) ? -imaginary : imaginary;
#endif
}

INLINE void OF_OPERAND(_store)(global STORED* column, long stride, long first, int count,
                               bool is_aligned, const real_values* parts) {
  if (count == 0) return;
  OF_OPERAND(_memory) stored;
#if PARTS == 1
  stored.all[0] = ENCODE_LANES(parts[0]);
#else
  const real_values imaginary = OF_OPERAND(_CONJUGATED) ? -parts[1] : parts[1];
  real_values low, high;
  low.even = parts[0].lo, low.odd = imaginary.lo;
  high.even = parts[0].hi, high.odd = imaginary.hi;
  stored.all[0] = ENCODE_LANES(low);
  stored.all[1] = ENCODE_LANES(high);
#endif
  if (MOVES_WHOLE) {
    global STORED* to = column + first * PARTS;
    UNROLL for (int part = 0; part < PARTS; ++part) {
      if (GROUP_SIZE == 1) JOIN(vstore, LANES)(stored.all[part], part, to);
      if (GROUP_SIZE > 1) ((global STORED_LANES*)to)[part] = stored.all[part];
    }
  } else {
    UNROLL for (int i = 0; i < LANES * PARTS; ++i) {
      const int e = i / PARTS, part = i % PARTS;
      if (e < count) column[PLACE_OF(e) + part] = stored.at[e][part];
    }
  }
}
)cl"};

/// An expression at one column of one item.
inline constexpr Piece kExpression{"expression", {}, R"cl(
#define INPUT_POINTER(x, unused) global const x##_t* x;
#define OUTPUT_POINTER(x, unused) global x##_t* x;

typedef struct {
  FOR_INPUTS(INPUT_POINTER, )
  FOR_OUTPUTS(OUTPUT_POINTER, )
  expression_arguments user;
  long item, col;
} expression;

// These use the kernel's parameters.
#define START_OF_ITEM(x, item) x##_buffer + (user.x.offset + x##_ITEM_START(item)) * x##_WIDTH,
#define EXPRESSION_AT(item) EXPRESSION_AT_USERS_ITEM(user.frame.first_item + (item))
#define EXPRESSION_AT_USERS_ITEM(item) \
  (expression){FOR_INPUTS(START_OF_ITEM, item) FOR_OUTPUTS(START_OF_ITEM, item) user, item, 0}

INLINE expression at_column(expression e, long col) {
#define MOVE_RIGHT(x, unused) e.x += col * e.user.x.col_stride * x##_WIDTH;
  FOR_INPUTS(MOVE_RIGHT, )
  FOR_OUTPUTS(MOVE_RIGHT, )
  e.col += col;
  return e;
}

INLINE element_position position_in(expression e, integer_values rows) {
  const expression_frame frame = e.user.frame;
  const integer_values down = frame.first_row + rows, across = frame.first_col + e.col;
  return frame.is_transposed ? (element_position){across, down, e.item}
                             : (element_position){down, across, e.item};
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
