#pragma once

#include <concepts>
#include <memory>
#include <utility>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

/// Makes the routines that `call(q)` makes through q ready, so that the same calls later compile
/// nothing. Some drivers compile only at a kernel's first launch, so each kernel is also launched
/// with no work, and this waits for that. The operands are not touched, Results are 0, and the
/// queue's own work is not waited for; transfers do run. Only one thread may use q meanwhile.
template <std::invocable<const Queue&> Call>
void warm_up(Queue queue, Call&& call) {
  detail::Stream& stream = detail::Internals::of(queue);
  const std::shared_ptr<detail::DryRun> dry_run = detail::make_warm_up(stream.queue->context);
  stream.dry_run = dry_run;
  static_cast<void>(std::forward<Call>(call)(std::as_const(queue)));
}

}  // namespace clblast::inline v1
