#pragma once

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// How a product finds an element of a factor, which is lines x k. Structure ends here, so the
/// loops that multiply serve all of level 3.
inline constexpr const char* kProductFactor = R"cl(
#define FORM_PLAIN 0
#define FORM_TRIANGULAR 1
#define FORM_SYMMETRIC 2
#define FORM_HERMITIAN 3
#define FORM_PATCHES 4  // Of an image, whose stride is both of the factor's.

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
  form_arguments given;
} factor;

// Makes a unit stride a constant that the compiler can see.
INLINE factor factor_of(global const input_t* buffer, matrix_place place, form_arguments given,
                        int form, bool conjugated, bool along_k, int access) {
  factor f = {buffer + place.offset, (index_t)place.row_stride, (index_t)place.col_stride, 0, 0,
              form, conjugated, given};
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
  return (f.origin_line + line - f.origin_k - k - (index_t)f.given.diagonal) * (index_t)f.given.side;
}

// The k at which these lines have elements.
INLINE span depth_of_lines(factor f, span lines, span all) {
  if (f.form != FORM_TRIANGULAR) return all;
  const index_t shift = f.origin_line - f.origin_k - (index_t)f.given.diagonal;
  return intersect(all, f.given.side > 0 ? (span){0, lines.end + shift}
                                         : (span){lines.first + shift, all.end});
}

// Whether these lines at k are all just as they are stored, so that `as_plain` can load them.
INLINE bool is_plain_in(factor f, span lines, index_t k) {
  return f.form == FORM_PLAIN ||
         (f.form == FORM_TRIANGULAR && distance_inside(f, lines.first, k) > 0 &&
          distance_inside(f, lines.end - 1, k) > 0);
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
  if (f.form == FORM_TRIANGULAR) {
    wanted &= distance_inside(f, line, k) >= 0;
  } else if (f.form == FORM_PATCHES) {
    wanted &= locate_in_image(&at, f.given.patches, row, col);
    at *= f.row_stride;
  } else if (f.form != FORM_PLAIN && distance_inside(f, line, k) < 0) {
    at = col * f.row_stride + row * f.col_stride;
  }
  return wanted ? f.data[at] : (input_t)0;
}

INLINE scalar resolve_factor(factor f, index_t line, index_t k, scalar stored) {
  const index_t distance = distance_inside(f, line, k);
  if (f.form == FORM_TRIANGULAR && f.given.unit_diagonal && distance == 0) return from_real(1);
#if COMPLEX
  if (f.form == FORM_HERMITIAN && distance <= 0) stored.y = distance == 0 ? 0 : -stored.y;
#endif
  return stored;
}

INLINE scalar load_factor(factor f, index_t line, index_t k) {
  const scalar stored = from_input(fetch_factor(f, true, line, k));
  return conjugate_if(f.conjugated, resolve_factor(f, line, k, stored));
}
)cl";

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
