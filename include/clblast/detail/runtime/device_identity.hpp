#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/device_facts.hpp>

namespace clblast::inline v1::detail {

// What a device is, from what its driver calls it. Vendors' numbers would not do, since Apple's
// driver and the layers over Vulkan and Direct3D report their own. All text here is in lower case.

/// The number of an AMD chip whose name has one, such as 0x90a for "gfx90a:xnack-", or else 0.
inline int gfx_version_of(std::string_view name) {
  int version = 0;
  if (const std::size_t at = name.find("gfx"); at != std::string_view::npos)
    std::from_chars(name.data() + at + 3, name.data() + name.size(), version, 16);
  return version;
}

/// `description` has a GPU's name and its vendor's.
inline Family family_of(std::string_view description) {
  const int gfx = gfx_version_of(description);
  if (gfx >= 0x1000) return Family::kAmdRdna;
  if (gfx == 0x908 || gfx == 0x90a || gfx >= 0x940) return Family::kAmdCdna;

  struct Words {
    Family family;
    std::string_view list;
  };
  // Mesa gives most of AMD's chips by their code names. The first match counts.
  constexpr auto kWords = std::to_array<Words>({
      {Family::kNvidia, "nvidia,nouveau"},
      {Family::kAmdCdna, "arcturus,aldebaran,mi100,mi200"},
      {Family::kAmdRdna,
       "navi,cichlid,flounder,cavefish,goby,vangogh,yellow_carp,rembrandt,raphael,phoenix,strix"},
      {Family::kAmdGcn, "amd,radeon,advanced micro devices"},
      {Family::kIntel, "intel"},
      {Family::kAdreno, "adreno,qualcomm,freedreno"},
      {Family::kMali, "mali,immortalis"},
      {Family::kPowerVr, "powervr,imagination"},
      {Family::kApple, "apple"},
  });
  for (auto [family, list] : kWords) {
    while (!list.empty()) {
      if (description.find(take_until(',', list)) != std::string_view::npos) return family;
    }
  }
  return Family::kOther;
}

/// The first number in a driver's version.
inline int release_of(std::string_view version) {
  int release = 0;
  version.remove_prefix(std::min(version.find_first_of("0123456789"), version.size()));
  std::from_chars(version.data(), version.data() + version.size(), release);
  return release;
}

/// Whether the library's tests have run on that platform and release, with that type of device.
/// docs/devices.md lists the same.
inline bool is_tested_driver(std::string_view platform, int release, DeviceType type) {
  struct Tested {
    std::string_view platform;
    int release;
    DeviceType type;
  };
  constexpr auto kTested = std::to_array<Tested>({
      {"nvidia cuda", 580, DeviceType::kGpu},
      {"portable computing language", 3, DeviceType::kCpu},
      {"intel(r) opencl", 2026, DeviceType::kCpu},
      {"rusticl", 22, DeviceType::kCpu},
      {"rusticl", 25, DeviceType::kCpu},
      {"oclgrind", 21, DeviceType::kCpu},
  });
  return std::any_of(kTested.begin(), kTested.end(), [&](const Tested& tested) {
    return tested.platform == platform && tested.release == release && tested.type == type;
  });
}

}  // namespace clblast::inline v1::detail
