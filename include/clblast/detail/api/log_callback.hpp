#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/runtime/call_log.hpp>
#include <clblast/log.hpp>

namespace clblast::inline v1::detail {

/// The program's callback.
class LogCallback {
 public:
  static void set(LogFunction function) {
    const CallListener listener = function ? &tell : nullptr;
    auto shared = std::make_shared<const LogFunction>(std::move(function));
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
                   const Context& context) {
    std::unique_lock lock(instance().mutex_);
    const std::shared_ptr<const LogFunction> function = instance().function_;
    lock.unlock();
    CallRecord record{call.routine, name_of(call.format), shapes_of(call), {}, build_seconds};
    add_choices(record.kernels, plan);
    add_remarks(record.kernels, remarks_on(context));
    if (*function) (*function)(record);
  }

  std::mutex mutex_;
  std::shared_ptr<const LogFunction> function_;
};

CLBLAST_DETAIL_ENTRY void set_log_function(LogFunction function) {
  LogCallback::set(std::move(function));
}

}  // namespace clblast::inline v1::detail
