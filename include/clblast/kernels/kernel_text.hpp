#pragma once

#include <span>

#include <clblast/vendor_kernels.hpp>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// One kernel and the pieces of its program, in order. MSVC limits a piece to 16,000 bytes.
struct KernelText {
  const char* name;
  /// Not string_views: g++ would take a second to find their lengths, in every file.
  std::span<const char* const> pieces;
  VendorKernels needs = VendorKernels::kNone;
};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
