#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <initializer_list>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/structure.hpp>

namespace clblast::inline v1::detail {

// The host's half of kernels/common/arithmetic.hpp, storage.hpp and structure.hpp.

inline void define(Launch& launch, std::initializer_list<Define> defines) {
  for (const Define& one : defines) launch.kernel.defines.push_back(one);
}

constexpr int flag(bool value) { return value ? 1 : 0; }

/// What a kernel may assume of an operand's smaller stride. The values are the kernels' too.
enum class Access { kStrided = 0, kContiguous = 1, kPackets = 2 };

constexpr int storage_format(ElementType type, bool in_double) {
  if (type == ElementType::kHalf) return 1;
  if (type == ElementType::kBFloat16) return 2;
  return in_double && type == ElementType::kFloat ? 3 : 0;
}

/// Whether a size or a position within the matrix is too large for `int`. The margin lets kernels
/// round a size up to whole tiles.
constexpr bool needs_wide_index(const Matrix& matrix) {
  constexpr Index kLimit = (Index{1} << 31) - (Index{1} << 16);
  Index span =
      saturated_sum(reach(matrix.rows, matrix.row_stride), reach(matrix.cols, matrix.col_stride));
  if (matrix.structure.storage == Storage::kPacked) {
    span =
        saturated_sum(span, reach(matrix.rows + matrix.cols, std::max(matrix.rows, matrix.cols)));
  }
  return std::max({span, matrix.rows, matrix.cols}) >= kLimit;
}

constexpr bool computes_in_double(ElementType input, ElementType output) {
  return needs_fp64(input) || needs_fp64(output);
}

inline void define_types(Launch& launch, ElementType input, ElementType output, bool wide_index) {
  const bool in_double = computes_in_double(input, output);
  define(launch, {{"REAL_BYTES", in_double ? 8 : 4},
                  {"COMPLEX", flag(is_complex(input))},
                  {"WIDE_INDEX", flag(wide_index)},
                  {"INPUT_FORMAT", storage_format(input, in_double)},
                  {"OUTPUT_FORMAT", storage_format(output, in_double)}});
}

inline void pass(Launch& launch, BufferArgument buffer) { launch.buffers.push_back(buffer); }

/// Each becomes a `long`.
inline void pass(Launch& launch, std::initializer_list<Index> integers) {
  for (const Index integer : integers) launch.words.push_back(integer);
}

constexpr BufferArgument buffer_of(const Matrix& matrix) {
  return {matrix.memory->handle, matrix.in_scratch};
}

/// A buffer and a `matrix_place`.
inline void pass(Launch& launch, const Matrix& matrix) {
  pass(launch, buffer_of(matrix));
  pass(launch, {matrix.offset, matrix.row_stride, matrix.col_stride});
}

/// A buffer and a `structure_place`.
inline void pass_structured(Launch& launch, const Matrix& matrix) {
  const Structure structure = clamped(matrix).structure;
  pass(launch, matrix);
  pass(launch, {structure.row_growth, structure.col_growth, matrix.rows, matrix.cols,
                structure.below, structure.above, flag(matrix.conjugated)});
}

/// A buffer and a `vector_place`.
inline void pass_vector(Launch& launch, const Matrix& vector) {
  pass(launch, buffer_of(vector));
  pass(launch, {vector.offset, vector.row_stride, flag(vector.conjugated)});
}

/// A buffer and an offset.
inline void pass_scalar(Launch& launch, const Matrix& scalar) {
  pass(launch, buffer_of(scalar));
  pass(launch, {scalar.offset});
}

/// A buffer and a `coefficient`, whose parts are doubles or floats.
inline void pass(Launch& launch, const Coefficient& coefficient, bool in_double) {
  const auto parts = std::bit_cast<std::array<Index, 2>>(coefficient.value.as_words(in_double));
  pass(launch, BufferArgument{coefficient.memory->handle});
  pass(launch, {parts[0], parts[1], static_cast<Index>(coefficient.source), coefficient.offset,
                coefficient.stride});
}

/// The largest power of two, up to `wanted`, that the device allows as a group whose work-items
/// each take `item_bytes` of local memory. A group of one needs none.
inline Index group_size_within(Index wanted, Index item_bytes, const DeviceFacts& device) {
  return floor_power_of_two(
      std::min({wanted, device.max_group_size, device.local_bytes / item_bytes}));
}

/// Sizes the grid of a kernel whose work-items are independent and check their own bounds.
inline void cover_items(Launch& launch, Index items, const DeviceFacts& device) {
  launch.group_size = std::min<Index>(128, device.max_group_size);
  launch.groups[0] = ceil_div(items, launch.group_size);
}

/// Whether every item of the matrix starts at a multiple of `elements` in its buffer.
constexpr bool starts_at_multiple(const Matrix& matrix, Index elements) {
  return matrix.offset % elements == 0 && matrix.batch.inner_stride % elements == 0 &&
         matrix.batch.outer_stride % elements == 0;
}

/// The host's half of kernels/common/batch.hpp: a kernel's last buffers and arguments. Each of
/// `count` items takes `item_work` groups or work-items. A batch of one runs as no batch.
inline void pass_batch(Launch& launch, Index count, Index item_work, const Matrix& first,
                       const Matrix& second, const Matrix& third) {
  const bool is_batched =
      count > 1 || first.batch.window || second.batch.window || third.batch.window;
  define(launch, {{"BATCHED", flag(is_batched)}});
  pass(launch, {count, item_work});
  for (const BatchLayout* batch : {&first.batch, &second.batch, &third.batch}) {
    cl_mem table = batch->list != nullptr ? batch->list->on_device.get() : nullptr;
    if (is_batched) pass(launch, BufferArgument{table});
    pass(launch, {table == nullptr ? batch->inner_count : 0, batch->inner_stride,
                  batch->outer_stride, batch->window ? batch->window->first : 0});
  }
}

}  // namespace clblast::inline v1::detail
