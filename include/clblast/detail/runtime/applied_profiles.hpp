#pragma once

#include <cstdlib>
#include <utility>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/plan/tuning.hpp>
#include <clblast/detail/runtime/profile.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// The profiles that the process has loaded. Not thread-safe.
class AppliedProfiles {
 public:
  /// In place of any earlier one for its device.
  void add(Profile profile) { latest_ = new Entry{std::move(profile), latest_}; }

  /// CLBLAST_PROFILE's, unless it has been read already. It yields to all others.
  void read_environment() {
    const char* path = std::getenv("CLBLAST_PROFILE");
    if (from_environment_ == nullptr && path != nullptr && *path != '\0')
      from_environment_ = new Entry{read_profile("CLBLAST_PROFILE", path), nullptr};
  }

  /// Null if no profile is for that device.
  [[nodiscard]] const Tuning* tuning_of(cl_device_id device) const {
    for (const Entry* entry : {latest_, from_environment_}) {
      for (; entry != nullptr; entry = entry->earlier) {
        if (is_for(entry->profile, device)) return &entry->profile.tuning;
      }
    }
    return nullptr;
  }

 private:
  /// Never freed, so that calls read one without a lock.
  struct Entry {
    Profile profile;
    const Entry* earlier;
  };

  const Entry* latest_ = nullptr;
  const Entry* from_environment_ = nullptr;
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
