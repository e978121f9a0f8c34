#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/patches.hpp>
#include <clblast/kernels/common/storage.hpp>

namespace clblast::inline v1::detail::kernels {

/// How a product finds an element of a factor, which is lines x k. Structure ends here, so the
/// loops that multiply serve all of level 3.
inline constexpr Piece kProductFactor{"product_factor", {&kStorage, &kPatches}, R"cl(
#define FORM_PLAIN 0
#define FORM_TRIANGULAR 1
#define FORM_SYMMETRIC 2
#define FORM_HERMITIAN 3
#define FORM_PATCHES 4  // Of an image, whose stride is both of the factor's.

// Forms that a program does not have are left out of its text, which keeps compiling quick.
#define OTHER_FORM (A_FORM + B_FORM)

// Of the one factor that is not plain. A triangle stores the elements whose line - k is `diagonal`,
// or beyond that in the direction of `side`, which is 1 or -1.
typedef struct {
  long diagonal, side, unit_diagonal;
  convolution patches;
} form_arguments;

// A plain factor moves `data` instead of its origin.
typedef struct {
  global const input_t* data;
  index_t row_stride, col_stride, origin_line, origin_k;
  int form;
  bool conjugated;
  index_t diagonal, side;
  bool unit_diagonal;
#if OTHER_FORM == FORM_PATCHES
  convolution patches;
#endif
} factor;

// Makes a unit stride a constant that the compiler can see.
INLINE factor factor_of(global const input_t* buffer, matrix_place place, form_arguments given,
                        int form, bool conjugated, bool along_k, int access) {
  factor f = {buffer + place.offset, (index_t)place.row_stride, (index_t)place.col_stride, 0, 0,
              form, conjugated, (index_t)given.diagonal, (index_t)given.side,
              given.unit_diagonal != 0};
#if OTHER_FORM == FORM_PATCHES
  f.patches = given.patches;
#endif
  if (access != ACCESS_STRIDED && along_k) f.col_stride = 1;
  if (access != ACCESS_STRIDED && !along_k) f.row_stride = 1;
  return f;
}

INLINE factor starting_at(factor f, index_t line, index_t k) {
  if (f.form == FORM_PLAIN) {
    f.data += line * f.row_stride + k * f.col_stride;
  } else {
    f.origin_line += line;
    f.origin_k += k;
  }
  return f;
}

// Positive inside a triangle, and 0 on its diagonal.
INLINE index_t distance_inside(factor f, index_t line, index_t k) {
  return (f.origin_line + line - f.origin_k - k - f.diagonal) * f.side;
}

// The k at which these lines have elements.
INLINE span depth_of_lines(factor f, span lines, span all) {
  if (f.form != FORM_TRIANGULAR) return all;
  const index_t shift = f.origin_line - f.origin_k - f.diagonal;
  return intersect(all, f.side > 0 ? (span){0, lines.end + shift}
                                         : (span){lines.first + shift, all.end});
}

// Whether these lines at k are all inside a triangle, so that `as_plain` can load them.
INLINE bool is_clear_of_diagonal(factor f, span lines, index_t k) {
  return distance_inside(f, lines.first, k) > 0 && distance_inside(f, lines.end - 1, k) > 0;
}

INLINE factor as_plain(factor f) {
  f.data += f.origin_line * f.row_stride + f.origin_k * f.col_stride;
  f.origin_line = f.origin_k = 0;
  f.form = FORM_PLAIN;
  return f;
}

// Loading has two halves, and only the second needs the value, so a GPU can work in between.

// Zero unless the element is wanted, and exists.
INLINE input_t fetch_factor(factor f, bool wanted, index_t line, index_t k) {
  const index_t row = f.origin_line + line, col = f.origin_k + k;
  index_t at = row * f.row_stride + col * f.col_stride;
#if OTHER_FORM == FORM_TRIANGULAR
  if (f.form != FORM_PLAIN) wanted &= distance_inside(f, line, k) >= 0;
#elif OTHER_FORM == FORM_PATCHES
  if (f.form != FORM_PLAIN) {
    wanted &= locate_in_image(&at, f.patches, row, col);
    at *= f.row_stride;
  }
#elif OTHER_FORM != FORM_PLAIN
  if (f.form != FORM_PLAIN && distance_inside(f, line, k) < 0) {
    at = col * f.row_stride + row * f.col_stride;
  }
#endif
  return wanted ? f.data[at] : (input_t)0;
}

INLINE scalar resolve_factor(factor f, index_t line, index_t k, scalar stored) {
  const index_t distance = distance_inside(f, line, k);
  if (f.form == FORM_TRIANGULAR && f.unit_diagonal && distance == 0) return from_real(1);
#if COMPLEX
  if (f.form == FORM_HERMITIAN && distance <= 0) stored.y = distance == 0 ? 0 : -stored.y;
#endif
  return stored;
}

INLINE scalar load_factor(factor f, index_t line, index_t k) {
#if OTHER_FORM == FORM_PLAIN
  return conjugate_if(f.conjugated, from_input(f.data[line * f.row_stride + k * f.col_stride]));
#else
  const scalar stored = from_input(fetch_factor(f, true, line, k));
  return conjugate_if(f.conjugated, resolve_factor(f, line, k, stored));
#endif
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
