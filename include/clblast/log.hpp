#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/call_log.hpp>
#include <clblast/kernel_choice.hpp>

namespace clblast::inline v1 {

/// A call of a routine that is about to be enqueued. The texts are for people, and may change
/// between releases.
struct CallRecord {
  std::string routine;
  std::string type;    ///< Of its inputs' elements.
  std::string shapes;  ///< Such as "A 2x3, B 3x2, C 2x2".
  std::vector<KernelChoice> kernels;
  double build_seconds = 0;  ///< 0 if all its programs were in memory.
};

namespace detail {

/// The program's callback.
class LogCallback {
 public:
  using Function = std::function<void(const CallRecord&)>;

  static void set(Function function) {
    const CallListener listener = function ? &tell : nullptr;
    auto shared = std::make_shared<const Function>(std::move(function));
    const std::lock_guard lock(instance().mutex_);
    instance().function_.swap(shared);
    call_listener = listener;
  }

 private:
  /// Never destroyed, since a static object's destructor may still make calls.
  static LogCallback& instance() {
    static LogCallback& callback = *new LogCallback;
    return callback;
  }

  static void tell(const RoutineCall& call, const Plan& plan, double build_seconds,
                   const std::string& remarks) {
    std::unique_lock lock(instance().mutex_);
    const std::shared_ptr<const Function> function = instance().function_;
    lock.unlock();
    CallRecord record{call.routine, name_of(call.format), shapes_of(call), {}, build_seconds};
    add_choices(record.kernels, plan);
    add_remarks(record.kernels, remarks);
    if (*function) (*function)(record);
  }

  std::mutex mutex_;
  std::shared_ptr<const Function> function_;
};

}  // namespace detail

/// Has `callback(record)` told of each later call, in place of any earlier one; nullptr for none.
/// Other threads may still be in the earlier one when this returns.
/// It runs on the calling thread, so on several at once, after the call's builds and before its
/// first launch. If it throws, the call does, and changes nothing.
template <class Callback>
  requires std::invocable<Callback&, const CallRecord&> || std::same_as<Callback, std::nullptr_t>
void set_log_callback(Callback callback) {
  detail::LogCallback::set(std::move(callback));
}

}  // namespace clblast::inline v1
