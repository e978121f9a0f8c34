#pragma once

#include <complex>
#include <concepts>
#include <string>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/known_answers.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/device.hpp>
#include <clblast/element.hpp>
#include <clblast/half.hpp>
#include <clblast/queue.hpp>
#include <clblast/self_test_report.hpp>

namespace clblast::inline v1 {

namespace detail {

/// Every family of kernels in T, and the main ones in those of the others that the device has.
template <Element T, Element... Others>
SelfTestReport self_test_in(const Queue& queue, CheckAnnouncer announce = nullptr) {
  const Device device = queue.device();
  SelfTestReport report;
  report.device =
      concat({device.name(), " (", device.vendor(), ", driver ", device.driver_version(), ")"});
  KnownAnswers<T>(queue, report, announce).check_all_families();
  ((device.supports<Others>() ? KnownAnswers<Others>(queue, report, announce).check_main_families()
                              : void()),
   ...);
  report.device += remarks_on(*Internals::of(queue).queue->context);
  return report;
}

/// Every family in float, and the main ones in the other types.
template <std::same_as<Queue> AnyQueue>
SelfTestReport self_test_in_all_types(const AnyQueue& queue, CheckAnnouncer announce = nullptr) {
  return self_test_in<float, double, std::complex<float>, std::complex<double>, Half, BFloat16>(
      queue, announce);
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
  return detail::self_test_in_all_types(queue);
}

}  // namespace clblast::inline v1
