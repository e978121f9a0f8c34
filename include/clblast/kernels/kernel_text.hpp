#pragma once

#include <span>
#include <string_view>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// One kernel and the pieces of its program, in order. MSVC limits a piece to 16,000 bytes.
struct KernelText {
  const char* name;
  std::span<const std::string_view> pieces;
};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
