#pragma once

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace netlib {

struct Panel {
  clblast::detail::Matrix a;          ///< Column-major, with no fewer rows than columns.
  clblast::detail::Matrix pivots;     ///< A 64-bit integer for each column.
  clblast::detail::Matrix positions;  ///< Working space: a 64-bit integer for each row.
};

/// Enqueues the panel's LU with partial pivoting. Each row stays in its place, so A holds L and U
/// only after a `laswp` with the pivots.
void factor_panel(const clblast::detail::Stream& stream, const Panel& panel);

}  // namespace netlib
