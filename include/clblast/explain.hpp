#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/runtime/program.hpp>
#include <clblast/queue.hpp>

namespace clblast {
inline namespace v1 {

/// A kernel that a call takes. The texts are for people, and may change between releases.
struct KernelChoice {
  std::string kernel;
  std::string variant;  ///< The macros that it is built with.
  std::string reason;   ///< Empty where there is no alternative to explain.
  std::int64_t launches = 0;
};

/// The kernels of the routines that `call(q)` makes through q, in the order of their first launch.
/// The routines check their operands and build their kernels, but do not run; transfers do. Only
/// one thread may use q meanwhile.
template <std::invocable<const Queue&> Call>
std::vector<KernelChoice> explain(Queue queue, Call&& call) {
  const auto plan = std::make_shared<detail::Plan>();
  detail::Stream& stream = detail::Internals::of(queue);
  stream.rehearsal = plan;
  static_cast<void>(std::forward<Call>(call)(std::as_const(queue)));

  const std::string failure = stream.queue->context->vendor_trust.failure();
  std::vector<KernelChoice> choices;
  for (const detail::Launch& launch : plan->launches) {
    const char* kernel = launch.kernel.text->name;
    std::string variant = detail::variant_of(launch.kernel);
    auto choice = std::find_if(choices.begin(), choices.end(), [&](const KernelChoice& seen) {
      return seen.kernel == kernel && seen.variant == variant;
    });
    if (choice == choices.end()) {
      const bool tells_failure = *launch.reason != '\0' && !failure.empty();
      choice = choices.insert(
          choice, {kernel, std::move(variant),
                   tells_failure ? detail::concat({launch.reason, "; ", failure}) : launch.reason});
    }
    ++choice->launches;
  }
  return choices;
}

}  // namespace v1
}  // namespace clblast
