#pragma once

#include <string>
#include <utility>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/profile.hpp>
#include <clblast/detail/runtime/registry.hpp>

namespace clblast {
inline namespace v1 {

/// Applies a profile from clblast-tune to all later calls on the device that it names, in place of
/// CLBLAST_PROFILE's or an earlier one. False if this machine has no such device. Throws, and
/// changes nothing, if the file cannot be read or has a bad line.
inline bool load_profile(const std::string& path) {
  detail::Profile profile = detail::read_profile("load_profile", path);
  for (cl_device_id device : detail::usable_devices()) {
    if (!detail::is_for(profile, device)) continue;
    detail::ContextRegistry::instance().apply(std::move(profile));
    return true;
  }
  return false;
}

}  // namespace v1
}  // namespace clblast
