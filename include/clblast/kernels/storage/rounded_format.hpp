#pragma once

#include <clblast/kernels/storage/block_formats.hpp>

// The format that Math::kInt8 rounds activations to, in scratch. It is Q8_0 with a float for its
// step, so that it has the range of the activations.

namespace clblast::inline v1::detail::kernels {

/// 0: 32 signed bytes q, from -127 to 127. 32: the float step. 36: an eighth of the sum of the
/// elements, for each of eight lanes to take. An element is step q. A block fills a cache line.
inline constexpr Piece kRoundedCode{"rounded_format", {&kBlockFields}, R"cl(
INLINE weight_run UNPACK(block_bytes block, int g, int first) {
  const code_words codes = load_signed_codes(block + 16 * g + first, BLOCK_SIZE);
  return (weight_run){codes, *(global const float*)(block + 32), 0, 128, 2, false};
}

INLINE float eighth_of_sum(block_bytes block) { return *(global const float*)(block + 36); }

INLINE void ENCODE_BLOCK(global uchar* block, const float elements[32]) {
  const float largest = fabs(extreme_of(elements)), step = largest / 127;
  int sum = 0;
  for (int i = 0; i < 32; ++i) {
    const float count = elements[i] / largest * 127;
    const int code = isnan(count) ? 0 : rint(count);
    block[i] = code;
    sum += code;
  }
  vstore2((float2)(step, sum / 8.0f * step), 0, (global float*)(block + 32));
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels

namespace clblast::inline v1::detail::formats {

inline constexpr FormatRow kRounded = block_format<64>("rounded_int8", 32, kernels::kRoundedCode);

}  // namespace clblast::inline v1::detail::formats
