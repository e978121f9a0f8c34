#pragma once

#include <utility>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/event.hpp>
#include <clblast/layout.hpp>
#include <clblast/scalar_view.hpp>

namespace clblast::inline v1 {

/// The value of a reduction, which may still be running. It may be dropped before that ends.
template <class T>
class Result {
 public:
  /// Waits for the reduction, but not for work that was enqueued after it. Throws if it failed.
  [[nodiscard]] T get() const {
    done_.wait();
    const detail::Region& region = detail::Internals::of(value_);
    T value{};
    detail::run_transfer(detail::readback_stream(region.owner->context),
                         {detail::Direction::kToHost, region.matrix, Layout::kColMajor, &value, 1});
    return value;
  }

  [[nodiscard]] Event event() const { return done_; }

  /// The value on the device, to be alpha or beta of a later call.
  [[nodiscard]] ScalarView<const T> scalar() const { return value_; }

 private:
  friend detail::Internals;

  Result(detail::Internals /*key*/, std::pair<ScalarView<T>, Event> parts)
      : value_(parts.first), done_(std::move(parts.second)) {}

  ScalarView<T> value_;
  Event done_;
};

}  // namespace clblast::inline v1
