#pragma once

#include <complex>
#include <concepts>
#include <string>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/known_answers.hpp>
#include <clblast/device.hpp>
#include <clblast/element.hpp>
#include <clblast/half.hpp>
#include <clblast/queue.hpp>
#include <clblast/self_test_report.hpp>

namespace clblast {
inline namespace v1 {

namespace detail {

/// Every family of kernels in T, and the main ones in those of the others that the device has.
template <Element T, Element... Others>
SelfTestReport self_test_in(const Queue& queue) {
  const Device device = queue.device();
  SelfTestReport report;
  report.device =
      concat({device.name(), " (", device.vendor(), ", driver ", device.driver_version(), ")"});
  KnownAnswers<T>(queue, report).check_all_families();
  ((device.supports<Others>() ? KnownAnswers<Others>(queue, report).check_main_families() : void()),
   ...);
  const std::string fallback = Internals::of(queue).queue->context->vendor_trust.failure();
  if (!fallback.empty()) report.device += concat({"; ", fallback});
  return report;
}

}  // namespace detail

/// Checks each family of kernels in T against known answers, with the queue's options. A wrong
/// result or an error goes in the report, and is not thrown.
template <Element T>
[[nodiscard]] SelfTestReport self_test(const Queue& queue) {
  return detail::self_test_in<T>(queue);
}

/// The same in float, and a product and a reduction in each other type that the device has. It
/// builds about 30 programs. A template, so that only files that call it compile it.
template <std::same_as<Queue> AnyQueue>
[[nodiscard]] SelfTestReport self_test(const AnyQueue& queue) {
  return detail::self_test_in<float, double, std::complex<float>, std::complex<double>, Half,
                              BFloat16>(queue);
}

}  // namespace v1
}  // namespace clblast
