#pragma once

#include <cstdlib>
#include <string>
#include <utility>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/profiles/profile.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>

namespace clblast::inline v1::detail {

/// The profiles that the process has loaded. It is not thread-safe.
class AppliedProfiles {
 public:
  /// The profile replaces any earlier one for its device.
  void add(Profile profile) { latest_ = new Entry{std::move(profile), latest_}; }

  /// Reads the profile that CLBLAST_PROFILE names, once. Any other profile takes precedence.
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

  /// A message if CLBLAST_PROFILE is for another device and this one has no profile, or else
  /// nothing.
  [[nodiscard]] std::string mismatch_with(cl_device_id device) const {
    if (from_environment_ == nullptr || tuning_of(device) != nullptr) return {};
    return concat({"CLBLAST_PROFILE is not applied: it says '",
                   from_environment_->profile.device_line, "', but this device is '",
                   device_text(device, CL_DEVICE_NAME), "'"});
  }

 private:
  /// Entries are never freed, so that calls can read one without a lock.
  struct Entry {
    Profile profile;
    const Entry* earlier;
  };

  const Entry* latest_ = nullptr;
  const Entry* from_environment_ = nullptr;
};

}  // namespace clblast::inline v1::detail
