#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>

#include <clblast/clblast.hpp>
#include <clblast/detail/runtime/profiles/profile.hpp>

#include "tune/job.hpp"

namespace tune {

/// Such as "group_size=256 item_cols=8 groups_per_unit=5".
inline std::string text_of(TunedKernel kernel, const Parameters& parameters) {
  std::string text;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (const char* name = kParameterFormats.at(static_cast<std::size_t>(kernel)).at(i).name)
      text += concat({i == 0 ? "" : " ", name, "=", parameters.at(i)});
  }
  return text;
}

/// A device's profile, which is whole on the disk after each change.
class ProfileFile {
 public:
  /// Opens it, or makes it. A file that is anything else is refused.
  ProfileFile(std::string path, const clblast::Device& device)
      : path_(std::move(path)), device_(device) {
    if (!std::filesystem::exists(path_) ||
        (std::filesystem::is_regular_file(path_) && std::filesystem::is_empty(path_))) {
      save();
      return;
    }
    const Profile profile = read_profile("--output", path_);
    if (!is_for(profile, device.native().get()))
      throw std::invalid_argument(
          concat({"--output: ", path_, " is the profile of another device"}));
    tuning_ = profile.tuning;
  }

  [[nodiscard]] Parameters get(TunedKernel kernel, const Job& job) {
    return tuning_.at(kernel, job.type, job.shape);
  }

  /// Zeros remove the line.
  void set(TunedKernel kernel, const Job& job, const Parameters& parameters) {
    if (std::exchange(tuning_.at(kernel, job.type, job.shape), parameters) != parameters) save();
  }

 private:
  static std::string one_line(std::string text) {
    std::replace_if(text.begin(), text.end(), [](char c) { return c == '\r' || c == '\n'; }, ' ');
    return text;
  }

  void save() const {
    std::string text =
        concat({"# Written by clblast-tune, with driver ", one_line(device_.driver_version()),
                ". Where there is no line, the default stands.\nversion = ", kProfileVersion,
                "\ndevice = ", one_line(device_.name()), "\n\n"});
    for (const Format type : kElementFormats) {
      for (const ShapeClass shape : kClassOrder) {
        for (std::size_t index = 0; index < kTunedKernelNames.size(); ++index) {
          const Job job{type, shape};
          const auto kernel = static_cast<TunedKernel>(index);
          if (const Parameters* entry = tuning_.find(kernel, job.type, shape))
            text += concat({kTunedKernelNames.at(index), " ", title_of(job), ": ",
                            text_of(kernel, *entry), "\n"});
        }
      }
    }
    if (!replace_file(path_, concat({path_, ".", std::random_device()(), ".tmp"}), text))
      throw std::runtime_error(concat({"--output: cannot write ", path_}));
  }

  std::string path_;
  clblast::Device device_;
  Tuning tuning_;
};

}  // namespace tune
