#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

/// The value of CLBLAST_VENDOR_KERNELS, which may be null.
inline VendorKernels parse_vendor_kernels(const char* given) {
  const std::string value = lower_case(given == nullptr ? "" : given);
  if (value.empty() || value == "all") return VendorKernels::kAll;
  if (value == "unpatched") return VendorKernels::kUnpatched;
  if (value == "none") return VendorKernels::kNone;
  fail(StatusCode::kInvalidValue,
       {"Queue: CLBLAST_VENDOR_KERNELS=", given, " is not one of all, unpatched and none"});
}

/// Which vendor kernels have not failed in a context.
class VendorTrust {
 public:
  [[nodiscard]] VendorKernels level() const { return level_; }

  /// Empty if none has.
  [[nodiscard]] std::string failure() const {
    const std::lock_guard lock(mutex_);
    return failure_;
  }

  /// Rules out the kernels that need as much as one that failed.
  void withdraw(VendorKernels needed, const char* cause) {
    const std::lock_guard lock(mutex_);
    level_ = std::min(level_.load(), static_cast<VendorKernels>(static_cast<int>(needed) - 1));
    failure_ = concat({"a vendor kernel failed: ", cause});
  }

  void restore() {
    const std::lock_guard lock(mutex_);
    level_ = VendorKernels::kAll;
    failure_.clear();
    patching_is_checked = false;
  }

  std::atomic<bool> patching_is_checked = false;

 private:
  mutable std::mutex mutex_;
  std::atomic<VendorKernels> level_ = VendorKernels::kAll;
  std::string failure_;
};

}  // namespace clblast::inline v1::detail
