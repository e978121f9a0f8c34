#pragma once

#include <array>

#include <clblast/detail/backends/amd/matrix_cores.hpp>
#include <clblast/detail/backends/intel/matrix_engines.hpp>
#include <clblast/detail/backends/nvidia/tensor_cores.hpp>
#include <clblast/detail/backends/portable/direct.hpp>
#include <clblast/detail/backends/portable/packed.hpp>
#include <clblast/detail/backends/portable/streaming.hpp>
#include <clblast/detail/backends/portable/tiled.hpp>

namespace clblast::inline v1::detail {

/// The library's back ends, in the order that breaks ties. The last one takes any product.
inline constexpr auto kBackends = std::to_array<const Backend*>(
    {&kStreamingBackend, &nvidia::kTensorCores, &amd::kMatrixCores, &intel::kMatrixEngines,
     &kPackedBackend, &kTiledBackend, &kRegistersBackend, &kDirectBackend});

/// The one that also serves gemv.
inline constexpr const Backend& kMatvecBackend = kStreamingBackend;

}  // namespace clblast::inline v1::detail
