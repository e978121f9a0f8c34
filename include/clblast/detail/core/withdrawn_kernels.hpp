#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/format.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail {

/// Kernels, each with a format of its operands. One format says little of another, since it takes
/// other conversions and instructions. It is thread-safe.
class KernelSet {
 public:
  void add(const kernels::KernelText& kernel, Format format) {
    const std::lock_guard lock(mutex_);
    keys_ += key_of(kernel, format);
    has_any_ = true;
  }

  [[nodiscard]] bool contains(const kernels::KernelText& kernel, Format format) const {
    if (!has_any_) return false;
    const std::lock_guard lock(mutex_);
    return keys_.find(key_of(kernel, format)) != std::string::npos;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    keys_.clear();
    has_any_ = false;
  }

 private:
  static std::string key_of(const kernels::KernelText& kernel, Format format) {
    return concat({"(", kernel.name, " ", format->name, ")"});
  }

  mutable std::mutex mutex_;
  std::atomic<bool> has_any_ = false;  // It spares the usual call the lock.
  std::string keys_;
};

/// The kernels that planners must do without, since they have failed in a context.
class WithdrawnKernels {
 public:
  /// Those of `inherited` count too.
  explicit WithdrawnKernels(const WithdrawnKernels* inherited = nullptr) : inherited_(inherited) {}

  void add(const kernels::KernelText& kernel, Format format, const char* cause) {
    const std::lock_guard lock(mutex_);
    last_cause_ = concat({kernel.is_vendor_specific ? "a vendor" : "a", " kernel failed: ", cause});
    kernels_.add(kernel, format);
  }

  [[nodiscard]] bool contains(const kernels::KernelText& kernel, Format format) const {
    return kernels_.contains(kernel, format) ||
           (inherited_ != nullptr && inherited_->kernels_.contains(kernel, format));
  }

  /// Empty if none has failed.
  [[nodiscard]] std::string last_cause() const {
    const std::lock_guard lock(mutex_);
    return last_cause_;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    kernels_.clear();
    last_cause_.clear();
  }

 private:
  const WithdrawnKernels* inherited_;
  KernelSet kernels_;
  mutable std::mutex mutex_;
  std::string last_cause_;
};

}  // namespace clblast::inline v1::detail
