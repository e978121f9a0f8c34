#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

struct DeviceCandidate {
  std::string name;
  Index rank = 0;  ///< Higher is faster.
};

/// The index that `request` gives, or else of the best device whose name contains it in any case.
inline std::size_t choose_device(std::span<const DeviceCandidate> devices,
                                 std::string_view request) {
  constexpr auto kNotFound = static_cast<StatusCode>(CL_DEVICE_NOT_FOUND);
  if (devices.empty()) {
    fail(kNotFound, {"default_device: there is no OpenCL device; install your GPU's OpenCL driver, "
                     "or PoCL (package pocl-opencl-icd) to run on the CPU"});
  }

  const Index index = parse_count(request);
  const bool is_number = index >= 0;
  if (is_number && index < std::ssize(devices)) return static_cast<std::size_t>(index);

  // "4090" is part of a name, but a mistaken "3" must not pick whichever name has that digit.
  constexpr std::size_t kShortestModelNumber = 3;
  const bool is_name = !is_number || request.size() >= kShortestModelNumber;
  const std::string wanted = lower_case(request);
  std::size_t best = devices.size();
  std::string known;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    append(known, {i == 0 ? "" : ", ", i, ": ", devices[i].name});
    if (!is_name || lower_case(devices[i].name).find(wanted) == std::string::npos) continue;
    if (best == devices.size() || devices[i].rank > devices[best].rank) best = i;
  }
  if (best == devices.size()) {
    fail(kNotFound, {"default_device: CLBLAST_DEVICE=", request, " matches none of ", known});
  }
  return best;
}

}  // namespace clblast::inline v1::detail
