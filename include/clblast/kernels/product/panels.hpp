#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// How gemm_packed copies blocks of its factors into panels, which it then reads in order.
inline constexpr Piece kPanels{"panels", {&kProduct}, R"cl(
// The two vectors hold 2 LANES real rows, or the real and the imaginary parts of LANES rows.
#define PANEL_ROWS (COMPLEX ? LANES : 2 * LANES)
typedef union { lanes part[2]; real at[2 * LANES]; } column;

INLINE void put_in_column(column* to, int row, scalar value) {
#if COMPLEX
  to->at[row] = value.x;
  to->at[LANES + row] = value.y;
#else
  to->at[row] = value;
#endif
}

INLINE scalar get_from_column(const column* from, int row) {
#if COMPLEX
  return (scalar)(from->at[row], from->at[LANES + row]);
#else
  return from->at[row];
#endif
}

// Packing gathers a whole column in registers before it stores it, so that compilers may use
// vectors.
INLINE void store_column(global column* to, const column* from) {
  to->part[0] = from->part[0];
  to->part[1] = from->part[1];
}

// A real, plain factor with a unit stride is loaded in vectors. Left to themselves, compilers turn
// its loads into gathers, which are several times slower.
#define HAS_VECTORS(x) \
  (!COMPLEX && x##_FORM == FORM_PLAIN && x##_BLOCK == 1 && x##_ACCESS != ACCESS_STRIDED)
#define LOAD_VECTOR(x, row, k) \
  from_##x##_lanes(JOIN(vload, LANES)(0, (global const x##_t*)starting_at(x, row, k).data))

// Packing reads many short runs of memory, which a core's own prefetcher does not follow in time.
// This asks for the element that lies `count` strides after (row, k). The distance has to cover
// the latency of memory; it affects speed alone, since a prefetch past the end does not fault.
#define PREFETCH(x, row, k, count, stride) \
  prefetch_ahead(starting_at(x, row, k).data, count * (long)sizeof(x##_t) * x.stride)

// Leaves lane 0 of each of the `count` vectors, then lane 1 of each, and so on. That takes one
// perfect shuffle for each factor of 2 in `count`.
#define INTERLEAVE(vectors, count)                                       \
  NO_UNROLL for (int run = 1; run < count; run *= 2) {                   \
    lanes shuffled[count];                                               \
    UNROLL for (int i = 0; i < count / 2; ++i) {                         \
      shuffled[2 * i].even = vectors[i].lo;                              \
      shuffled[2 * i].odd = vectors[i + count / 2].lo;                   \
      shuffled[2 * i + 1].even = vectors[i].hi;                          \
      shuffled[2 * i + 1].odd = vectors[i + count / 2].hi;               \
    }                                                                    \
    UNROLL for (int i = 0; i < count; ++i) vectors[i] = shuffled[i];     \
  }

// A panel holds the elements of one k together, so vectors along k are transposed in registers. The
// last ones overlap their neighbours, which takes a `depth` of at least LANES.
#define FOR_EACH_VECTOR(k) \
  NO_UNROLL for (int k = 0, done = 0; done < depth; done += LANES, k = min(done, depth - LANES))

// A panel of A is `depth` columns of PANEL_ROWS rows. Rows past the edge hold zeros or repeat the
// last one. If those make a whole vector of a real panel, it is never read.
#if HAS_VECTORS(A) && A_ALONG_K
INLINE void pack_a(global column* to, factor a, int rows, int depth) {
  NO_UNROLL for (int row = 0; row < rows; row += LANES) {
    global column* panel = to + row / PANEL_ROWS * depth;
    if (depth < LANES) {
      NO_UNROLL for (int at = 0; at < depth * LANES; ++at) {
        const int i = row + at % LANES, k = at / LANES;
        panel[k].at[i % PANEL_ROWS] = load_factor(a, min(i, rows - 1), k);
      }
      continue;
    }
    FOR_EACH_VECTOR(k) {
      lanes square[LANES];
      UNROLL for (int i = 0; i < LANES; ++i) {
        square[i] = LOAD_VECTOR(a, min(row + i, rows - 1), k);
        PREFETCH(a, min(row + i, rows - 1), k, LANES, row_stride);  // For the next LANES rows.
      }
      INTERLEAVE(square, LANES)
      UNROLL for (int i = 0; i < LANES; ++i) panel[k + i].part[row / LANES % 2] = square[i];
    }
  }
}
#else
INLINE void pack_a(global column* to, factor a, int rows, int depth) {
  const int whole_panels = rows / PANEL_ROWS, prefetch_distance = 4;
  // The outer loop takes the larger stride, so memory is read in order.
  for (int outer = 0; outer < (A_ALONG_K ? whole_panels : depth); ++outer) {
    for (int inner = 0; inner < (A_ALONG_K ? depth : whole_panels); ++inner) {
      const int panel = A_ALONG_K ? outer : inner, k = A_ALONG_K ? inner : outer;
      const factor corner = starting_at(a, panel * PANEL_ROWS, k);
      if (HAS_VECTORS(A)) {
        UNROLL for (int part = 0; part < 2; ++part) {
          PREFETCH(a, panel * PANEL_ROWS + part * LANES, k, prefetch_distance, col_stride);
        }
      }
      column packed;
#if A_FORM == FORM_TRIANGULAR
      if (is_clear_of_diagonal(corner, span_of(0, PANEL_ROWS), 0)) {
        UNROLL for (int i = 0; i < PANEL_ROWS; ++i) {
          put_in_column(&packed, i, load_factor(as_plain(corner), i, 0));
        }
        store_column(to + panel * depth + k, &packed);
        continue;
      }
#endif
      UNROLL for (int i = 0; i < PANEL_ROWS; ++i) {
        put_in_column(&packed, i, load_factor(corner, i, 0));
      }
      store_column(to + panel * depth + k, &packed);
    }
  }
  if (whole_panels * PANEL_ROWS == rows) return;
  column edge = {{(lanes)0, (lanes)0}};
  for (int k = 0; k < depth; ++k) {
    NO_UNROLL for (int row = whole_panels * PANEL_ROWS; row < rows; ++row) {
      put_in_column(&edge, row % PANEL_ROWS, load_factor(a, row, k));
    }
    store_column(to + whole_panels * depth + k, &edge);
  }
}
#endif

// A panel of B is `depth` rows of PANEL_COLS columns. Columns past the edge repeat the last one.
#if HAS_VECTORS(B) && B_ALONG_K && (PANEL_COLS & (PANEL_COLS - 1)) == 0
INLINE void pack_b(global real* to, factor b, int cols, int depth) {
  NO_UNROLL for (int col = 0; col < cols; col += PANEL_COLS, to += PANEL_COLS * depth) {
    if (depth < LANES) {
      NO_UNROLL for (int at = 0; at < depth * PANEL_COLS; ++at) {
        to[at] = load_factor(b, min(col + at % PANEL_COLS, cols - 1), at / PANEL_COLS);
      }
      continue;
    }
    FOR_EACH_VECTOR(k) {
      lanes block[PANEL_COLS];
      UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
        block[j] = LOAD_VECTOR(b, min(col + j, cols - 1), k);
      }
      INTERLEAVE(block, PANEL_COLS)
      UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
        JOIN(vstore, LANES)(block[j], j, to + k * PANEL_COLS);
      }
    }
  }
}
#elif HAS_VECTORS(B) && !B_ALONG_K && PANEL_COLS <= LANES
// All panels take a few k in turn, so that memory is read in a few streams.
INLINE void pack_b(global real* to, factor b, int cols, int depth) {
  const int run = 8, prefetch_distance = 3 * run;
  NO_UNROLL for (int first_k = 0; first_k < depth; first_k += run) {
    NO_UNROLL for (int col = 0; col < cols; col += PANEL_COLS) {
      NO_UNROLL for (int k = first_k; k < min(first_k + run, depth); ++k) {
        global real* row = to + col * depth + k * PANEL_COLS;
        if (col + LANES <= cols) {
          const chunk loaded = {LOAD_VECTOR(b, col, k)};
          PREFETCH(b, col, k, prefetch_distance, col_stride);
          UNROLL for (int j = 0; j < PANEL_COLS; ++j) row[j] = loaded.at[j];
        } else {
          NO_UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
            row[j] = load_factor(b, min(col + j, cols - 1), k);
          }
        }
      }
    }
  }
}
#else
INLINE void pack_b(global scalar* to, factor b, int cols, int depth) {
  for (int first = 0; first < cols; first += PANEL_COLS) {
    for (int k = 0; k < depth; ++k) {
      scalar row[PANEL_COLS];
      UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
        row[j] = load_factor(b, min(first + j, cols - 1), k);
      }
      UNROLL for (int j = 0; j < PANEL_COLS; ++j) *to++ = row[j];
    }
  }
}
#endif

// A panel of B as the product reads it: from its packed copy, or from the factor itself.
typedef struct { global const scalar* cols[PANEL_COLS]; } b_panel;
#define B_PANEL_STRIDE (READS_B_IN_PLACE ? 1 : PANEL_COLS)

// The panel at column `col` of a block of `cols` columns and `depth` rows. The block starts at `b`,
// and its copy at `packed`.
INLINE b_panel panel_of_b(global const scalar* packed, factor b, int col, int cols, int depth) {
  b_panel panel;
  UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
    panel.cols[j] = READS_B_IN_PLACE
                        ? (global const scalar*)starting_at(b, min(col + j, cols - 1), 0).data
                        : packed + col * depth + j;
  }
  return panel;
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
