#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/triangular/substitution.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(TrsmLeafArguments,
    Types types;
    Chunks chunks;            // For trsm_lanes.
    Constant group_width;     // For trsm_runs, whose work-group is BLOCK / RUN high and this wide.
    Constant block;           // The largest order of a triangle.
    Constant run;             // How many rows a work-item solves at once, in registers.
    Constant subtracts_sums;  // The right-hand side is alpha B less a matrix of sums.
    Global<"const real*", CoefficientPlace> alpha;
    Global<"const input_t* restrict", MatrixPlace> a;
    Global<"output_t* restrict", MatrixPlace> b;
    Global<"const scalar*", MatrixPlace> sums;
    Long rows, cols, group_cols, applies_alpha, unit_diagonal, b_conjugated;
    Batching batch;
);

/// What the two kernels share that solve A X = alpha B in place, by substitution, for a lower
/// triangle. Each work-group takes `group_cols` columns of B.
inline constexpr Piece kTrsmLeaf{"trsm_leaf", {&kViews, &kBatch, &kCoefficients}, R"cl(
typedef struct {
  scalar alpha;
  input_matrix a;
  output_matrix b;
  global const scalar* sums;
  span cols;
  arguments given;
} leaf;

#define LEAF(at)                                                                           \
  (leaf){ITEM_COEFFICIENT(alpha, at.item),                                                 \
         {a_buffer + given.a.offset + BATCH_OFFSET(0, at.item), given.a.row_stride,        \
          given.a.col_stride},                                                             \
         {b_buffer + given.b.offset + BATCH_OFFSET(2, at.item), given.b.row_stride,        \
          given.b.col_stride},                                                             \
         sums_buffer + given.sums.offset + BATCH_OFFSET(1, at.item),                       \
         intersect(span_of(at.work * given.group_cols, given.group_cols),                  \
                   span_of(0, given.cols)),                                                \
         given}

INLINE global const input_t* element_of_a(leaf p, int row, int col) {
  return p.a.data + (row * p.a.row_stride + col * p.a.col_stride);
}

INLINE scalar load_b(leaf p, int row, index_t col) {
  const output_t stored = p.b.data[row * p.b.row_stride + col * p.b.col_stride];
  const scalar value = conjugate_if(p.given.b_conjugated != 0, from_output(stored));
#if SUBTRACTS_SUMS
  return p.alpha * value - p.sums[row * p.given.sums.row_stride + col * p.given.sums.col_stride];
#else
  return value;
#endif
}

// With alpha = 0, neither A nor the old B reaches the result.
INLINE void store_b(leaf p, int row, index_t col, scalar value) {
  value = is_zero(p.alpha) ? (scalar)0 : conjugate_if(p.given.b_conjugated != 0, value);
  p.b.data[row * p.b.row_stride + col * p.b.col_stride] = to_output(value);
}
)cl"};

/// For GPUs. A work-item keeps RUN rows of one column in registers. The runs are solved in turn,
/// and those below each take it out of theirs.
inline constexpr Piece kTrsmRunsBody{"trsm_runs", {&kSubstitution, &kTrsmLeaf}, R"cl(
#define GROUP_SIZE (BLOCK / RUN * GROUP_WIDTH)

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void trsm_runs(PARAMETERS) {
  local diagonal d;
  local scalar solved[2][RUN][GROUP_WIDTH];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const leaf p = LEAF(at);
  const int item = get_local_id(0), rows = given.rows;
  const int first_row = item / GROUP_WIDTH * RUN, own = item % GROUP_WIDTH;
  const index_t col = p.cols.first + own;

  scalar x[RUN];
  UNROLL for (int i = 0; i < RUN; ++i) {
    x[i] = first_row + i < rows && col < p.cols.end ? load_b(p, first_row + i, col) : (scalar)0;
  }
  const bool runs_down_columns = abs(p.a.row_stride) <= abs(p.a.col_stride);
  GPU_UNROLL for (int step = 0; step < BLOCK * BLOCK; step += GROUP_SIZE) {
    const int2 place = (int2)((step + item) % BLOCK, (step + item) / BLOCK);
    const int i = runs_down_columns ? place.x : place.y, j = runs_down_columns ? place.y : place.x;
    d.block[j][i] = j < i && i < rows ? from_input(*element_of_a(p, i, j)) : (scalar)0;
  }
  for (int i = item; i < BLOCK; i += GROUP_SIZE) {
    set_pivot(&d, i, i < rows && !given.unit_diagonal, element_of_a(p, i, i));
  }
  UNROLL for (int i = 0; i < RUN; ++i) x[i] = given.applies_alpha ? scale(p.alpha, x[i]) : x[i];
  barrier(CLK_LOCAL_MEM_FENCE);

  NO_UNROLL for (int first = 0; first < rows; first += RUN) {
    const int stage = first / RUN % 2;
    if (first_row == first) {
      solve_run(x, &d, first, BLOCK);
      UNROLL for (int j = 0; j < RUN; ++j) solved[stage][j][own] = x[j];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first_row > first) {
      GPU_UNROLL for (int j = 0; j < RUN; ++j) {
        UNROLL for (int i = 0; i < RUN; ++i) {
          x[i] = multiply_add(-d.block[first + j][first_row + i], solved[stage][j][own], x[i]);
        }
      }
    }
  }
  UNROLL for (int i = 0; i < RUN; ++i) {
    if (first_row + i < rows && col < p.cols.end) store_b(p, first_row + i, col, x[i]);
  }
}
)cl"};

/// For CPUs. A work-item solves a chunk of columns at once, one in each lane, RUN rows at a time.
inline constexpr Piece kTrsmLanesBody{"trsm_lanes", {&kChunk, &kQuickDivision, &kTrsmLeaf}, R"cl(
// Minus the triangle, in panels of RUN rows. Each panel is by columns, up to its diagonal.
#define PANEL_START(first) ((first) * ((first) + RUN) / 2)

INLINE lanes divide_lanes(lanes values, scalar pivot) {
#if COMPLEX
  const scalar reciprocal = reciprocal_or_nan(pivot);
  const lanes estimate = multiply_add_lanes(values, repeated(reciprocal), 0);
  const lanes error = multiply_add_lanes(estimate, repeated(-pivot), values);
  chunk quotients = {multiply_add_lanes(error, repeated(reciprocal), estimate)};
  if (is_finite(sum_of_lanes(quotients.all))) return quotients.all;
  quotients.all = values;
  NO_UNROLL for (int e = 0; e < CHUNK; ++e) quotients.at[e] = divide(quotients.at[e], pivot);
  return quotients.all;
#else
  return values / pivot;
#endif
}

// Rows past the last one repeat it, and their unknowns are dropped.
INLINE void pack_rows(scalar* panel, scalar* pivots, leaf p, int first) {
  const int last = p.given.rows - 1;
  for (int k = 0; k < first; ++k, panel += RUN) {
    UNROLL for (int i = 0; i < RUN; ++i) {
      panel[i] = -from_input(*element_of_a(p, min(first + i, last), k));
    }
  }
  NO_UNROLL for (int i = 0; i < RUN; ++i) {
    const int row = min(first + i, last);
    NO_UNROLL for (int j = 0; j < i; ++j) {
      panel[j * RUN + i] =
          first + j < row ? -from_input(*element_of_a(p, row, first + j)) : (scalar)0;
    }
    pivots[i] = p.given.unit_diagonal ? from_real(1) : from_input(*element_of_a(p, row, row));
  }
}

INLINE void solve_rows(chunk* x, const scalar* panel, const scalar* pivots, int first) {
  lanes sums[RUN];
  UNROLL for (int i = 0; i < RUN; ++i) sums[i] = x[first + i].all;
  _Pragma("unroll 2") for (int k = 0; k < first; ++k, panel += RUN) {
    UNROLL for (int i = 0; i < RUN; ++i) {
      sums[i] = multiply_add_lanes(x[k].all, repeated(panel[i]), sums[i]);
    }
  }
  UNROLL for (int j = 0; j < RUN; ++j, panel += RUN) {
    const lanes solved = x[first + j].all = divide_lanes(sums[j], pivots[first + j]);
    UNROLL for (int i = j + 1; i < RUN; ++i) {
      sums[i] = multiply_add_lanes(solved, repeated(panel[i]), sums[i]);
    }
  }
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void trsm_lanes(PARAMETERS) {
  if (IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const leaf p = LEAF(at);
  const int rows = given.rows, padded_rows = (rows + RUN - 1) / RUN * RUN;

  scalar panels[PANEL_START(BLOCK)], pivots[BLOCK];
  for (int first = 0; first < rows; first += RUN) {
    pack_rows(panels + PANEL_START(first), pivots + first, p, first);
  }

  // Lanes past the last column repeat it.
  chunk x[BLOCK];
  for (index_t col = p.cols.first; col < p.cols.end; col += CHUNK) {
    const int count = min((index_t)CHUNK, p.cols.end - col);
    NO_UNROLL for (int e = 0; e < CHUNK; ++e) {
      for (int i = 0; i < rows; ++i) x[i].at[e] = load_b(p, i, col + min(e, count - 1));
    }
    for (int i = 0; given.applies_alpha && i < rows; ++i) x[i].all = scale_lanes(p.alpha, x[i].all);
    for (int i = rows; i < padded_rows; ++i) x[i].all = 0;
    for (int first = 0; first < rows; first += RUN) {
      // A slanting walk meets each cache line of the next chunk, in either layout.
      UNROLL for (int i = first; i < first + RUN; ++i) {
        const long ahead =
            (long)i * p.b.row_stride + (long)(col + CHUNK + i % CHUNK) * p.b.col_stride;
        prefetch_ahead(p.b.data, ahead * (long)sizeof(output_t));
      }
      solve_rows(x, panels + PANEL_START(first), pivots, first);
    }
    NO_UNROLL for (int e = 0; e < count; ++e) {
      for (int i = 0; i < rows; ++i) store_b(p, i, col + e, x[i].at[e]);
    }
  }
}
)cl"};

inline constexpr KernelOf<TrsmLeafArguments> kTrsmRuns{{"trsm_runs", {&kTrsmRunsBody}}};
inline constexpr KernelOf<TrsmLeafArguments> kTrsmLanes{{"trsm_lanes", {&kTrsmLanesBody}}};

}  // namespace clblast::inline v1::detail::kernels
