#pragma once

#include <string>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/opencl.hpp>

namespace clblast::inline v1 {

/// Applies a profile from clblast-tune to all later calls on the device that it names, in place of
/// CLBLAST_PROFILE's or an earlier one. False if this machine has no such device. Throws, and
/// changes nothing, if the file cannot be read or has a bad line.
inline bool load_profile(const std::string& path) { return detail::apply_profile(path); }

}  // namespace clblast::inline v1
