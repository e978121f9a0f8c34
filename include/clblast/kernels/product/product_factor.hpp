#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/common/patches.hpp>

namespace clblast::inline v1::detail::kernels {

/// The structure of the one factor that is not plain. A triangle stores the elements whose row - k
/// is `diagonal`, or lies beyond that in the direction of `side`, which is 1 or -1.
CLBLAST_DETAIL_STRUCT(FormArguments, Long diagonal, side, unit_diagonal; Geometry patches;);

/// `convolution` is null unless the factor is an image's patches.
inline FormArguments form_of(const Structure& structure, const Convolution* convolution) {
  constexpr Axis kNoAxis{
      .image = 0, .taps = 0, .output = 0, .padding = 0, .stride = 0, .dilation = 0};
  constexpr Geometry kNoPatches{.y = kNoAxis, .x = kNoAxis, .is_flipped = false};
  const Index diagonal = structure.is_lower ? -structure.above : structure.below;
  return {.diagonal = structure.is_triangle ? diagonal : 0,
          .side = structure.is_lower ? 1 : -1,
          .unit_diagonal = structure.unit_diagonal,
          .patches = convolution != nullptr ? geometry_of(*convolution) : kNoPatches};
}

/// How a product finds an element of a factor. B arrives transposed, so both factors are rows x k,
/// and this one piece of code loads them. Structure and format end here, so the loops that multiply
/// serve all of level 3. The strides of an image's patches are both the image's.
inline constexpr Piece kProductFactor{
    "product_factor", {&kArithmetic, &kPatches, &kFormEnum, &kAccessEnum}, R"cl(
// Forms that a program does not have are left out of its text, which keeps compiling quick.
#define OTHER_FORM (A_FORM + B_FORM)

// A plain factor moves `data` instead of its origin. A pointer cannot move within a block of
// elements, so a format with blocks counts them in `first` instead. The flags are ints so that the
// struct has no padding: Mesa copies one with padding through memory, at every call.
typedef struct {
  global const void* data;
  long first;
  index_t row_stride, col_stride, origin_row, origin_k, diagonal, side;
  int form, is_a, conjugated, unit_diagonal;
#if OTHER_FORM == FORM_PATCHES
  geometry patches;
#endif
} factor;

INLINE factor moved_by_elements(factor f, long count) {
  if ((f.is_a ? A_BLOCK : B_BLOCK) > 1) {
    f.first += count;
  } else if (f.is_a) {
    f.data = (global const a_t*)f.data + count;
  } else {
    f.data = (global const b_t*)f.data + count;
  }
  return f;
}

// `offset` locates the item in its batch, in blocks. A unit stride becomes a constant that the
// compiler can see.
INLINE factor factor_of(bool is_a, global const void* buffer, long offset, matrix_place place,
                        form_arguments given, int form, bool conjugated, bool along_k, int access) {
  factor f = {buffer, 0, (index_t)place.row_stride, (index_t)place.col_stride, 0, 0,
              (index_t)given.diagonal, (index_t)given.side, form, is_a, conjugated,
              given.unit_diagonal != 0};
#if OTHER_FORM == FORM_PATCHES
  f.patches = given.patches;
#endif
  if (access != ACCESS_STRIDED && along_k) f.col_stride = 1;
  if (access != ACCESS_STRIDED && !along_k) f.row_stride = 1;
  return moved_by_elements(moved_by_elements(f, offset * (is_a ? A_BLOCK : B_BLOCK)),
                           place.offset);
}

INLINE factor starting_at(factor f, index_t row, index_t k) {
  if (f.form == FORM_PLAIN) return moved_by_elements(f, row * f.row_stride + k * f.col_stride);
  f.origin_row += row;
  f.origin_k += k;
  return f;
}

// Positive inside a triangle, and 0 on its diagonal.
INLINE index_t distance_inside(factor f, index_t row, index_t k) {
  return (f.origin_row + row - f.origin_k - k - f.diagonal) * f.side;
}

// The k at which these rows have elements.
INLINE span depth_of_rows(factor f, span rows, span all) {
  if (f.form != FORM_TRIANGULAR) return all;
  const index_t shift = f.origin_row - f.origin_k - f.diagonal;
  return intersect(all, f.side > 0 ? (span){0, rows.end + shift}
                                         : (span){rows.first + shift, all.end});
}

// Whether these rows at k are all inside a triangle, so that `as_plain` can load them.
INLINE bool is_clear_of_diagonal(factor f, span rows, index_t k) {
  return distance_inside(f, rows.first, k) > 0 && distance_inside(f, rows.end - 1, k) > 0;
}

INLINE factor as_plain(factor f) {
  f = moved_by_elements(f, f.origin_row * f.row_stride + f.origin_k * f.col_stride);
  f.origin_row = f.origin_k = 0;
  f.form = FORM_PLAIN;
  return f;
}

// Loading has three steps: locate, load and resolve. Only the last needs the value, so a GPU can do
// other work while the load is in flight.

// Gives the position for the format's LOAD. It clears `wanted` if the element is a zero that is not
// stored.
INLINE long locate_in_factor(factor f, bool* wanted, index_t row, index_t k) {
  const index_t i = f.origin_row + row, j = f.origin_k + k;
  index_t at = i * f.row_stride + j * f.col_stride;
#if OTHER_FORM == FORM_TRIANGULAR
  if (f.form != FORM_PLAIN) *wanted &= distance_inside(f, row, k) >= 0;
#elif OTHER_FORM == FORM_PATCHES
  if (f.form != FORM_PLAIN) {
    *wanted &= locate_in_image(&at, f.patches, i, j);
    at *= f.row_stride;
  }
#elif OTHER_FORM != FORM_PLAIN
  if (f.form != FORM_PLAIN && distance_inside(f, row, k) < 0) {
    at = j * f.row_stride + i * f.col_stride;
  }
#endif
  return f.first + at;
}

INLINE scalar resolve_factor(factor f, index_t row, index_t k, scalar stored) {
  const index_t distance = distance_inside(f, row, k);
  if (f.form == FORM_TRIANGULAR && f.unit_diagonal && distance == 0) return from_real(1);
#if COMPLEX
  if (f.form == FORM_HERMITIAN && distance <= 0) stored.y = distance == 0 ? 0 : -stored.y;
#endif
  return stored;
}

INLINE scalar load_factor(factor f, index_t row, index_t k) {
  bool exists = true;
  const long at = locate_in_factor(f, &exists, row, k);
  const scalar stored = f.is_a ? from_a(exists ? a_load(f.data, at) : (a_t)0)
                               : from_b(exists ? b_load(f.data, at) : (b_t)0);
  return conjugate_if(f.conjugated, resolve_factor(f, row, k, stored));
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
