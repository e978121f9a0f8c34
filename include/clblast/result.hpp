#pragma once

#include <memory>
#include <utility>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/scalar_view.hpp>

namespace clblast::inline v1 {

/// The value of a reduction, which may still be running. It may be dropped before that ends.
template <class T>
class Result {
 public:
  // Moving copies too, so that a Result always has its value.
  Result(const Result&) = default;
  Result& operator=(const Result&) = default;

  /// Waits for the reduction, but not for work that was enqueued after it. Throws if it failed.
  [[nodiscard]] T get() const {
    T value{};
    detail::read_result(detail::Internals::of(done_), *memory_, &value);
    return value;
  }

  [[nodiscard]] Event event() const { return done_; }

  /// The value on the device, to be alpha or beta of a later call.
  [[nodiscard]] ScalarView<const T> scalar() const {
    memory_->was_viewed = true;
    return view();
  }

 private:
  friend detail::Internals;

  /// `call.second(scalar)` enqueues the reduction on the stream `call.first`.
  template <class Reduction>
  Result(detail::Internals /*key*/, std::pair<const detail::Stream*, Reduction> call)
      : memory_(detail::allocate_result(*call.first, sizeof(T))), done_(call.second(view())) {}

  [[nodiscard]] ScalarView<T> view() const {
    return detail::Internals::make<ScalarView<T>>(detail::Region{
        memory_,
        {.memory = &memory_->facts, .rows = 1, .cols = 1, .format = detail::kFormatOf<T>}});
  }

  std::shared_ptr<detail::ResultMemory> memory_;
  Event done_;
};

}  // namespace clblast::inline v1
