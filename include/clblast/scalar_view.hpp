#pragma once

#include <type_traits>
#include <utility>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/event.hpp>
#include <clblast/layout.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

/// One element on the device. It can be alpha or beta, so a value never has to visit the host.
template <class T>
class ScalarView : public detail::ViewBase<T> {
  using Base = detail::ViewBase<T>;

 public:
  using value_type = std::remove_const_t<T>;

  ScalarView(const ScalarView&) = default;

  /// Rebinds the view, and copies no element; so a slice cannot be assigned to.
  ScalarView& operator=(const ScalarView&) & = default;

  template <class Mutable>
    requires detail::AddsConst<T, Mutable>
  ScalarView(const ScalarView<Mutable>& other) : Base(detail::Internals::of(other)) {}

  [[nodiscard]] ScalarView<const T> as_const() const { return *this; }

  [[nodiscard]] value_type read(const Queue& queue) const {
    value_type value{};
    this->copy(queue, detail::Direction::kToHost, {&value, 1}, Layout::kColMajor);
    return value;
  }

  void write(const Queue& queue, const value_type& value) const
    requires(!std::is_const_v<T>)
  {
    this->copy(queue, detail::Direction::kToDevice, {&value, 1}, Layout::kColMajor);
  }

  // `value` must outlive the Event.

  Event read_async(const Queue& queue, value_type& value) const {
    return this->copy_async(queue, detail::Direction::kToHost, {&value, 1}, Layout::kColMajor);
  }

  Event write_async(const Queue& queue, const value_type& value) const
    requires(!std::is_const_v<T>)
  {
    return this->copy_async(queue, detail::Direction::kToDevice, {&value, 1}, Layout::kColMajor);
  }

  Event write_async(const Queue&, const value_type&&) const = delete;

 private:
  friend detail::Internals;

  ScalarView(detail::Internals /*key*/, detail::Region region) : Base(std::move(region)) {}
};

}  // namespace clblast::inline v1
