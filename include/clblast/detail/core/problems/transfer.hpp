#pragma once

#include <cstddef>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/slicing.hpp>
#include <clblast/layout.hpp>

namespace clblast::inline v1::detail {

enum class Direction { kToHost, kToDevice };

/// A copy between a view and a contiguous array on the host.
struct Transfer {
  Direction direction = Direction::kToHost;
  Matrix device;
  Layout host_layout = Layout::kColMajor;
  const void* host = nullptr;  ///< Written to with kToHost.
  std::size_t host_count = 0;
  bool will_wait = false;  ///< The caller waits for it at once, so enqueueing it may block.
  Index one = 0;           ///< The first bytes of the number 1, which a unit diagonal reads as.
};

constexpr const char* name_of(Direction direction) {
  return direction == Direction::kToHost ? "read" : "write";
}

/// The matrix whose columns the host's array holds.
inline Matrix in_host_order(const char* caller, const Matrix& matrix, Layout host_layout) {
  return is_row_major(caller, host_layout) ? transpose(matrix) : matrix;
}

}  // namespace clblast::inline v1::detail
