#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <clblast/detail/base/options.hpp>
#include <clblast/detail/base/require_cpp20.hpp>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// One kernel and the pieces of its program, in order. MSVC limits a piece to 16,000 bytes.
struct KernelText {
  // A span's own constructor from an array is slow to compile.
  template <std::size_t Count>
  constexpr KernelText(const char* kernel, const std::array<const char*, Count>& text,
                       VendorKernels needed = VendorKernels::kNone)
      : name(kernel), pieces(text.data(), Count), needs(needed) {}

  const char* name;
  /// Not string_views: g++ would take a second to find their lengths, in every file.
  std::span<const char* const> pieces;
  VendorKernels needs;
};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
