#pragma once

#include <atomic>
#include <functional>
#include <type_traits>

#include "demand.hpp"

namespace netlib {

/// An exported function, whose calls run either on the device or in the function of the same name
/// in the program's other BLAS.
class Symbol {
 public:
  constexpr explicit Symbol(const char* name) : name_(name) {}

  /// Returns `forward(other)`, where `other` is the other BLAS's function, or else `on_device()`.
  /// LAPACK makes thousands of calls of a few nanoseconds each, so a small one is forwarded
  /// inline, after one load and one test.
  template <class Forward, class OnDevice>
  auto call(const Demand& demand, Forward forward, OnDevice on_device) {
    void* other = for_small_calls_.load(std::memory_order_acquire);
    if (other != nullptr && demand.flops < kLeastFlops) [[likely]]
      return forward(other);
    return choose_and_call(demand, forward, on_device);
  }

 private:
  template <class Forward, class OnDevice>
  [[gnu::noinline]] auto choose_and_call(Demand demand, Forward forward, OnDevice on_device) {
    using Result = decltype(on_device());
    if constexpr (std::is_void_v<Result>) {
      if (void* other = offload(demand, std::ref(on_device))) forward(other);
    } else {
      Result result{};
      void* other = offload(demand, [&] { result = on_device(); });
      return other != nullptr ? forward(other) : result;
    }
  }

  /// Runs the call on the device and returns null, or leaves it to the function that it returns.
  void* offload(const Demand& demand, const std::function<void()>& on_device);

  void* find_other();

  // There is no lock, which a fork could leave held. Threads that race store the same values.
  const char* name_;
  std::atomic<void*> other_ = nullptr;
  std::atomic<void*> for_small_calls_ = nullptr;  ///< `other_`, unless those are offloaded too.
  std::atomic<unsigned long long> libraries_searched_ = 0;
};

}  // namespace netlib
