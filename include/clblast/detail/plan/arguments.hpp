#pragma once

#include <algorithm>
#include <complex>
#include <initializer_list>

#include <clblast/detail/base/compiler.hpp>
#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/plan.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// The host's half of kernels/arithmetic.hpp and kernels/storage.hpp.

CLBLAST_DETAIL_NOINLINE inline void define(Launch& launch, std::initializer_list<Define> defines) {
  for (const Define& one : defines) launch.kernel.defines.push_back(one);
}

constexpr int flag(bool value) { return value ? 1 : 0; }

/// What a kernel may assume of an operand's smaller stride. The values are the kernels' too.
enum class Access { kStrided = 0, kContiguous = 1, kPackets = 2 };

constexpr int storage_format(ElementType type, bool computes_in_double) {
  if (type == ElementType::kHalf) return 1;
  if (type == ElementType::kBFloat16) return 2;
  return computes_in_double && type == ElementType::kFloat ? 3 : 0;
}

/// Whether a size or a position within the matrix is too large for `int`. The margin lets kernels
/// round a size up to whole tiles.
constexpr bool needs_wide_index(const Matrix& matrix) {
  constexpr Index kLimit = (Index{1} << 31) - (Index{1} << 16);
  const Index span =
      saturated_sum(reach(matrix.rows, matrix.row_stride), reach(matrix.cols, matrix.col_stride));
  return std::max({span, matrix.rows, matrix.cols}) >= kLimit;
}

inline void define_types(Launch& launch, ElementType input, ElementType output, bool wide_index) {
  const bool in_double = needs_fp64(input) || needs_fp64(output);
  define(launch, {{"REAL_BYTES", in_double ? 8 : 4},
                  {"COMPLEX", flag(is_complex(input))},
                  {"WIDE_INDEX", flag(wide_index)},
                  {"INPUT_FORMAT", storage_format(input, in_double)},
                  {"OUTPUT_FORMAT", storage_format(output, in_double)}});
}

CLBLAST_DETAIL_NOINLINE inline void pass(Launch& launch, const Argument& argument) {
  launch.arguments.push_back(argument);
}

/// Each becomes a `long`.
CLBLAST_DETAIL_NOINLINE inline void pass(Launch& launch, std::initializer_list<Index> integers) {
  for (const Index integer : integers) pass(launch, Argument::of(integer));
}

/// MATRIX_PARAMETERS
inline void pass(Launch& launch, const Matrix& matrix) {
  pass(launch, matrix.in_scratch ? Argument::scratch() : Argument::of(matrix.memory->handle));
  pass(launch, {matrix.offset, matrix.row_stride, matrix.col_stride});
}

/// A buffer and an offset.
inline void pass_scalar(Launch& launch, const Matrix& scalar) {
  pass(launch, Argument::of(scalar.memory->handle));
  pass(launch, Argument::of(scalar.offset));
}

/// VECTOR_PARAMETERS
inline void pass_vector(Launch& launch, const Matrix& vector) {
  pass_scalar(launch, vector);
  pass(launch, Argument::of(vector.row_stride));
}

/// COEFFICIENT_PARAMETERS, in a kernel that computes on `type`.
inline void pass(Launch& launch, const Coefficient& coefficient, ElementType type) {
  const std::complex<double> wide = coefficient.value;
  const std::complex<float> narrow(wide);
  if (needs_fp64(type)) {
    pass(launch, is_complex(type) ? Argument::of(wide) : Argument::of(wide.real()));
  } else {
    pass(launch, is_complex(type) ? Argument::of(narrow) : Argument::of(narrow.real()));
  }
  pass(launch, Argument::of(static_cast<cl_int>(coefficient.source)));
  pass(launch, Argument::of(coefficient.memory->handle));
  pass(launch, Argument::of(coefficient.offset));
}

/// Sizes the grid of a kernel whose work-items are independent and check their own bounds.
inline void cover_items(Launch& launch, Index items, const DeviceFacts& device) {
  launch.group_size = std::min<Index>(128, device.max_group_size);
  launch.groups[0] = ceil_div(items, launch.group_size);
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
