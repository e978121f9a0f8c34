#pragma once

#include <cstddef>

#include "support/faults.hpp"

namespace test::property {

/// While it lives, the driver claims to have a small device, and refuses what that could not do.
/// Only a new context learns of it.
class SmallDevice {
 public:
  static constexpr std::size_t kLocalBytes = 16 << 10;
  static constexpr std::size_t kLargestBuffer = 128 << 20;

  /// Its groups have one dimension.
  struct Limits {
    std::size_t group_size = 1;
    bool only_kernels_tell = false;  ///< The device claims larger groups than its kernels allow.
    bool has_fp64 = true;
  };

  explicit SmallDevice(const Limits& limits);

 private:
  Faults faults_;
};

}  // namespace test::property
