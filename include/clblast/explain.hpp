#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/plan/plan.hpp>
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

namespace detail {

inline std::vector<KernelChoice> choices_of(const Plan& plan, const std::string& vendor_failure) {
  std::vector<KernelChoice> choices;
  for (const Launch& launch : plan.launches) {
    KernelChoice choice{launch.kernel.text->name, "", launch.reason, 0};
    for (const Define& define : launch.kernel.defines)
      choice.variant += concat({choice.variant.empty() ? "" : " ", define.name, "=", define.value});
    if (!choice.reason.empty() && !vendor_failure.empty())
      choice.reason += concat({"; ", vendor_failure});

    auto same = choices.begin();
    while (same != choices.end() &&
           (same->kernel != choice.kernel || same->variant != choice.variant))
      ++same;
    ++(same == choices.end() ? choices.emplace_back(std::move(choice)) : *same).launches;
  }
  return choices;
}

}  // namespace detail

/// The kernels of the routines that `call(q)` makes through q, in the order of their first launch.
/// The routines check their operands and build their kernels, but do not run; transfers do. Only
/// one thread may use q meanwhile.
template <std::invocable<const Queue&> Call>
std::vector<KernelChoice> explain(Queue queue, Call&& call) {
  const auto plan = std::make_shared<detail::Plan>();
  detail::Stream& stream = detail::Internals::of(queue);
  stream.rehearsal = plan;
  static_cast<void>(std::forward<Call>(call)(std::as_const(queue)));
  return detail::choices_of(*plan, stream.queue->context->vendor_trust.failure());
}

}  // namespace v1
}  // namespace clblast
