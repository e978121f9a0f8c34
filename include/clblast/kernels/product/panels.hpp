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

// A panel holds the elements of one k together. A real, plain factor that is contiguous along k is
// therefore loaded in vectors, one from each row, which are transposed in registers.
#define HAS_VECTORS_ALONG_K(x)                                               \
  (!COMPLEX && x##_FORM == FORM_PLAIN && x##_BLOCK == 1 && x##_ALONG_K && \
   x##_ACCESS != ACCESS_STRIDED)
#define LOAD_VECTOR(x, row, k) \
  from_##x##_lanes(JOIN(vload, LANES)(0, (global const x##_t*)starting_at(x, row, k).data))

// Leaves lane 0 of each of the `count` vectors, then lane 1 of each, and so on. That takes one
// perfect shuffle for each factor of 2 in `count`.
#define INTERLEAVE(vectors, count)                                       \
  UNROLL for (int run = 1; run < count; run *= 2) {                      \
    lanes shuffled[count];                                               \
    UNROLL for (int i = 0; i < count / 2; ++i) {                         \
      shuffled[2 * i].even = vectors[i].lo;                              \
      shuffled[2 * i].odd = vectors[i + count / 2].lo;                   \
      shuffled[2 * i + 1].even = vectors[i].hi;                          \
      shuffled[2 * i + 1].odd = vectors[i + count / 2].hi;               \
    }                                                                    \
    UNROLL for (int i = 0; i < count; ++i) vectors[i] = shuffled[i];     \
  }

// Each of these two packs as much of a panel's depth as makes whole vectors, and says how much.

INLINE int pack_vectors_of_a(global column* to, factor a, int depth) {
#if HAS_VECTORS_ALONG_K(A)
  NO_UNROLL for (int part = 0; part < 2; ++part) {
    NO_UNROLL for (int k = 0; k + LANES <= depth; k += LANES) {
      lanes square[LANES];
      UNROLL for (int i = 0; i < LANES; ++i) square[i] = LOAD_VECTOR(a, part * LANES + i, k);
      INTERLEAVE(square, LANES)
      UNROLL for (int i = 0; i < LANES; ++i) to[k + i].part[part] = square[i];
    }
  }
  return depth / LANES * LANES;
#else
  return 0;
#endif
}

INLINE int pack_vectors_of_b(global scalar* to, factor b, int cols, int depth) {
#if HAS_VECTORS_ALONG_K(B) && (PANEL_COLS & (PANEL_COLS - 1)) == 0
  NO_UNROLL for (int k = 0; k + LANES <= depth; k += LANES) {
    lanes block[PANEL_COLS];
    UNROLL for (int j = 0; j < PANEL_COLS; ++j) block[j] = LOAD_VECTOR(b, min(j, cols - 1), k);
    INTERLEAVE(block, PANEL_COLS)
    UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
      JOIN(vstore, LANES)(block[j], j, to + k * PANEL_COLS);
    }
  }
  return depth / LANES * LANES;
#else
  return 0;
#endif
}

// A panel is `depth` columns of PANEL_ROWS rows. Rows past the edge are zeros.
INLINE void pack_a(global column* to, factor a, int rows, int depth) {
  const int whole_panels = rows / PANEL_ROWS;
  // The outer loop takes the larger stride, so memory is read in order.
  for (int outer = 0; outer < (A_ALONG_K ? whole_panels : depth); ++outer) {
    const int packed_depth =
        pack_vectors_of_a(to + outer * depth, starting_at(a, outer * PANEL_ROWS, 0), depth);
    for (int inner = packed_depth; inner < (A_ALONG_K ? depth : whole_panels); ++inner) {
      const int panel = A_ALONG_K ? outer : inner, k = A_ALONG_K ? inner : outer;
      const factor corner = starting_at(a, panel * PANEL_ROWS, k);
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

// A panel is `depth` rows of PANEL_COLS columns. Columns past the edge repeat the last one.
INLINE void pack_b(global scalar* to, factor b, int cols, int depth) {
  // Across k, all panels take a few k in turn, so that memory is read in a few streams.
  const int run = B_ALONG_K ? depth : 8;
  for (int first_k = 0; first_k < depth; first_k += run) {
    for (int col = 0; col < cols; col += PANEL_COLS) {
      global scalar* panel = to + col * depth;
      const factor from = starting_at(b, col, 0);
      const int packed_depth = pack_vectors_of_b(panel, from, cols - col, depth);
      for (int k = first_k + packed_depth; k < min(first_k + run, depth); ++k) {
        scalar row[PANEL_COLS];
        if (!B_ALONG_K && col + PANEL_COLS <= cols) {
          UNROLL for (int j = 0; j < PANEL_COLS; ++j) row[j] = load_factor(from, j, k);
        } else {
          UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
            row[j] = load_factor(from, min(j, cols - col - 1), k);
          }
        }
        UNROLL for (int j = 0; j < PANEL_COLS; ++j) panel[k * PANEL_COLS + j] = row[j];
      }
    }
  }
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
