#pragma once

#include <initializer_list>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>

namespace clblast::inline v1::detail {

// The host's half of kernels/common/chunk.hpp.

/// Reals in a GPU's chunk: 16 bytes of them, or 32 bytes of doubles.
constexpr int gpu_lanes(ElementType type) { return is_16_bit(type) ? 8 : 4; }

/// Defines the types and chunks of a kernel over `vectors`, and returns the elements in a chunk.
/// An operand that the kernel does not use is an empty Matrix.
inline Index define_chunks(Launch& launch, ElementType input, ElementType output,
                           std::initializer_list<Matrix> vectors, const DeviceFacts& device) {
  // A CPU has no need of alignment, and keeps more sums going with a chunk of several registers.
  const bool on_cpu = device.type == DeviceType::kCpu;
  const bool in_double = computes_in_double(input, output);
  int lanes = gpu_lanes(in_double ? ElementType::kDouble : input);
  if (on_cpu) lanes = in_double ? 8 : 16;
  const Index chunk = is_complex(input) ? lanes / 2 : lanes;

  bool contiguous = true;
  bool aligned = !on_cpu;
  bool wide_index = false;
  for (const Matrix& vector : vectors) {
    contiguous = contiguous && (vector.rows <= 1 || vector.row_stride == 1);
    aligned =
        aligned && starts_at_multiple(vector, chunk) && vector.memory->alignment >= kWidestAccess;
    wide_index = wide_index || needs_wide_index(vector);
  }
  Access access = Access::kStrided;
  if (contiguous) access = aligned ? Access::kPackets : Access::kContiguous;

  define_types(launch, input, output, wide_index);
  define(launch, {{"LANES", lanes}, {"ACCESS", static_cast<int>(access)}});
  return chunk;
}

}  // namespace clblast::inline v1::detail
