#pragma once

#include <concepts>
#include <memory>
#include <utility>
#include <vector>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/kernel_choice.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

/// The kernels of the routines that `call(q)` makes through q, in the order of their first launch.
/// The routines check their operands and build their kernels, but do not run; transfers do. Only
/// one thread may use q meanwhile.
template <std::invocable<const Queue&> Call>
std::vector<KernelChoice> explain(Queue queue, Call&& call) {
  struct Notes : detail::DryRun {
    void take(const char*, const detail::Plan& plan) override {
      detail::add_choices(choices, plan);
    }
    std::vector<KernelChoice> choices;
  };
  const auto notes = std::make_shared<Notes>();
  detail::Stream& stream = detail::Internals::of(queue);
  stream.dry_run = notes;
  static_cast<void>(std::forward<Call>(call)(std::as_const(queue)));

  detail::add_remarks(notes->choices, detail::remarks_on(*stream.queue->context));
  return std::move(notes->choices);
}

}  // namespace clblast::inline v1
