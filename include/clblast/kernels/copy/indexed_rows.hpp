#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// `count` indices name rows of the indexed matrix. A launch only takes those in [first, end).
CLBLAST_DETAIL_STRUCT(IndexArguments,
    Constant index_bytes;
    Long count, first, end;
    Global<"const void*", VectorPlace> indices;
    Global<"uint*", Long> claims;  // For each of those rows, 1 + the last i that names it.
);

inline constexpr Piece kIndices{"indices", {&kBasics}, R"cl(
INLINE long load_index(global const void* indices, vector_place place, long i) {
  const long at = place.offset + i * place.stride;
  return INDEX_BYTES == 8 ? ((global const long*)indices)[at] : ((global const int*)indices)[at];
}

#define INDEX(i) load_index(indices_buffer, given.index.indices, i)
#define IS_TAKEN(row) (row >= given.index.first && row < given.index.end)
#define CLAIM_OF(row) (claims_buffer + given.index.claims + (row - given.index.first))
)cl"};

CLBLAST_DETAIL_STRUCT(ClaimRowsArguments,
    Constant wide_index;
    IndexArguments index;
);

/// Finds which of several equal indices is the last. The claims must start as zeros.
inline constexpr Piece kClaimRowsBody{"claim_rows", {&kIndices}, R"cl(
kernel void claim_rows(PARAMETERS) {
  const long i = ITEM_INDEX;
  if (IS_IDLE || i >= given.index.count) return;
  const long row = INDEX(i);
  if (IS_TAKEN(row)) atomic_max(CLAIM_OF(row), (uint)i + 1);
}
)cl"};

inline constexpr KernelOf<ClaimRowsArguments> kClaimRows{{"claim_rows", {&kClaimRowsBody}}};

CLBLAST_DETAIL_STRUCT(MoveRowsArguments,
    Types types;
    Constant gathers;
    Long cols, runs_along_rows, conjugates, has_claims;
    Global<"const input_t*", MatrixPlace> a;
    Global<"output_t*", MatrixPlace> b;
    IndexArguments index;
);

/// A work-item moves one element. Gathering gives zeros for a row that A does not have. Scattering
/// skips a row that B does not have, or that a later index names too.
inline constexpr Piece kMoveRowsBody{"move_rows", {&kArithmetic, &kIndices}, R"cl(
kernel void move_rows(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.index.count * given.cols) return;
  const long run = given.runs_along_rows ? given.cols : given.index.count;
  const long outer = quotient_of(ITEM_INDEX, run), inner = ITEM_INDEX - outer * run;
  const long i = given.runs_along_rows ? outer : inner, col = given.runs_along_rows ? inner : outer;
  const long named = INDEX(i), from = GATHERS ? named : i, to = GATHERS ? i : named;
#if !GATHERS
  if (!IS_TAKEN(named) || (given.has_claims && *CLAIM_OF(named) != i + 1)) return;
  for (long later = i + 1; !given.has_claims && later < given.index.count; ++later) {
    if (INDEX(later) == named) return;
  }
#endif
  scalar value = 0;
  if (IS_TAKEN(named)) {
    const long at = given.a.offset + from * given.a.row_stride + col * given.a.col_stride;
    value = conjugate_if(given.conjugates, from_input(input_load(a_buffer, at)));
  }
  b_buffer[given.b.offset + to * given.b.row_stride + col * given.b.col_stride] = to_output(value);
}
)cl"};

inline constexpr KernelOf<MoveRowsArguments> kMoveRows{{"move_rows", {&kMoveRowsBody}}};

}  // namespace clblast::inline v1::detail::kernels
