#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/kernel_choice.hpp>

namespace clblast::inline v1 {

/// A call of a routine that is about to be enqueued. The texts are for people, and may change
/// between releases.
struct CallRecord {
  std::string routine;
  std::string type;    ///< The element type of its inputs.
  std::string shapes;  ///< Such as "A 2x3, B 3x2, C 2x2".
  std::vector<KernelChoice> kernels;
  double build_seconds = 0;  ///< 0 if all its programs were in memory.
};

namespace detail {

using LogFunction = std::function<void(const CallRecord&)>;

CLBLAST_DETAIL_ENTRY void set_log_function(LogFunction function);

}  // namespace detail

/// Has `callback(record)` told of each later call, in place of any earlier one; nullptr for none.
/// Other threads may still be in the earlier one when this returns.
/// It runs on the calling thread, so on several at once, after the call's builds and before its
/// first launch. If it throws, the call does, and changes nothing.
template <class Callback>
  requires std::invocable<Callback&, const CallRecord&> || std::same_as<Callback, std::nullptr_t>
void set_log_callback(Callback callback) {
  detail::set_log_function(std::move(callback));
}

}  // namespace clblast::inline v1

#ifndef CLBLAST_DETAIL_COMPILED
#include <clblast/detail/api/log_callback.hpp>
#endif
