#pragma once

namespace clblast::inline v1 {

/// kConvolution turns the kernel by 180 degrees; neural networks do not. The values are CLBlast's.
enum class KernelMode { kCrossCorrelation = 151, kConvolution = 152 };

}  // namespace clblast::inline v1
