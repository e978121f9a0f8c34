#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/format.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail {

/// The vendor-specific kernels that have failed in a context. A kernel is withdrawn only for the
/// format of the factors that it failed with, since other formats take other instructions.
class WithdrawnKernels {
 public:
  void add(const kernels::KernelText& kernel, Format factors, const char* cause) {
    const std::lock_guard lock(mutex_);
    keys_ += key_of(kernel, factors);
    last_cause_ = concat({"a vendor kernel failed: ", cause});
    has_any_ = true;
  }

  [[nodiscard]] bool contains(const kernels::KernelText& kernel, Format factors) const {
    if (!has_any_) return false;
    const std::lock_guard lock(mutex_);
    return keys_.find(key_of(kernel, factors)) != std::string::npos;
  }

  /// Empty if none has failed.
  [[nodiscard]] std::string last_cause() const {
    const std::lock_guard lock(mutex_);
    return last_cause_;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    keys_.clear();
    last_cause_.clear();
    has_any_ = false;
  }

 private:
  static std::string key_of(const kernels::KernelText& kernel, Format factors) {
    return concat({"(", kernel.name, " ", factors->name, ")"});
  }

  mutable std::mutex mutex_;
  std::atomic<bool> has_any_ = false;  // It spares the usual call the lock.
  std::string keys_;
  std::string last_cause_;
};

}  // namespace clblast::inline v1::detail
