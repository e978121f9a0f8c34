#pragma once

#include <algorithm>
#include <initializer_list>

#include <clblast/detail/core/device_facts.hpp>
#include <clblast/kernels/common/chunk.hpp>

namespace clblast::inline v1::detail {

/// How many real numbers a GPU's chunk has: 16 bytes of them, or 32 bytes of doubles.
constexpr Index gpu_lanes(Format format) {
  return std::max<Index>(kPacketBytes / real_bytes(format), 4);
}

/// How a kernel of level 1 moves its vectors.
struct VectorLayout {
  kernels::Types types;
  kernels::Chunks chunks;
  Index chunk;  ///< The elements in a chunk.
};

/// A vector that the kernel does not use is an empty Matrix.
inline VectorLayout vector_layout(Format input, Format output,
                                  std::initializer_list<Matrix> vectors,
                                  const DeviceFacts& device) {
  // A CPU has no need of alignment, and keeps more sums going with a chunk of several registers.
  const Format accumulator = accumulator_of(input, output);
  Index lanes = gpu_lanes(needs_fp64(accumulator) ? accumulator : input);
  if (is_cpu(device)) lanes = 64 / real_bytes(accumulator);
  const Index chunk = is_complex(input) ? lanes / 2 : lanes;

  bool contiguous = true;
  bool aligned = !is_cpu(device);
  bool wide_index = false;
  for (const Matrix& vector : vectors) {
    contiguous = contiguous && (vector.rows <= 1 || vector.row_stride == 1);
    aligned =
        aligned && starts_at_multiple(vector, chunk) && vector.memory->alignment >= kWidestAccess;
    wide_index = wide_index || needs_wide_index(vector);
  }
  Access access = Access::kStrided;
  if (contiguous) access = aligned ? Access::kPackets : Access::kContiguous;
  return {kernels::types_of(input, output, wide_index), {.lanes = lanes, .access = access}, chunk};
}

/// For a variant that loads no chunks, so that the layout of its operands does not multiply it.
inline constexpr kernels::Chunks kNoChunks{.lanes = 4, .access = Access::kStrided};

}  // namespace clblast::inline v1::detail
