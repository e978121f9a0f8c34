#pragma once

#include <cstdint>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

/// Exchanges row i of A with row pivots[i], for i = 0, 1, ... in turn. Pivots count from A's own
/// first row, as `iamax` on one of its columns gives them. One that is outside A is skipped.
template <WritableMatrix A, VectorOf<std::int64_t> Pivots>
Event laswp(const Queue& queue, const A& a, const Pivots& pivots) {
  return Event(detail::enqueue_swap_rows(detail::Internals::of(queue),
                                         {detail::describe(a), detail::describe(pivots)}));
}

}  // namespace clblast::inline v1
