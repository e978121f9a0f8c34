#pragma once

#include <cstdint>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/kernel_mode.hpp>
#include <clblast/status.hpp>

// <clblast/convolution.hpp> documents and exports these, for the reason that options.hpp gives.

namespace clblast::inline v1::detail {

namespace facade {

struct Extent {
  std::int64_t height = 1;
  std::int64_t width = 1;
};

struct Padding {
  std::int64_t height = 0;
  std::int64_t width = 0;
};

struct Convolution {
  std::int64_t channels = 1;
  Extent image{};
  Extent kernel{};
  Padding padding{};
  Extent stride{};
  Extent dilation{};
  KernelMode mode = KernelMode::kCrossCorrelation;

  [[nodiscard]] Extent output() const;
  [[nodiscard]] std::int64_t image_size() const { return volume(channels, image); }
  [[nodiscard]] std::int64_t patch_size() const { return volume(channels, kernel); }
  [[nodiscard]] std::int64_t positions() const { return volume(1, output()); }

 private:
  [[nodiscard]] std::int64_t volume(std::int64_t depth, Extent area) const {
    static_cast<void>(output());
    return saturated_product(depth, saturated_product(area.height, area.width));
  }
};

inline Extent Convolution::output() const {
  constexpr std::int64_t kLargest = (std::int64_t{1} << 31) - 1;
  const auto check = [&](const char* field, std::int64_t value, std::int64_t least) {
    if (value >= least && value <= kLargest) return;
    fail(StatusCode::kInvalidDimension,
         {"Convolution: ", field, " is ", value, ", not from ", least, " to ", kLargest});
  };
  const auto along = [&](const char* axis, std::int64_t Extent::* size, std::int64_t zeros) {
    check("a size of the image", image.*size, 1);
    check("a size of the kernel", kernel.*size, 1);
    check("a padding", zeros, 0);
    check("a stride", stride.*size, 1);
    check("a dilation", dilation.*size, 1);
    const std::int64_t padded = image.*size + 2 * zeros;
    const std::int64_t covered = dilation.*size * (kernel.*size - 1) + 1;
    if (covered > padded) {
      fail(StatusCode::kInvalidDimension, {"Convolution: the kernel covers a ", axis, " of ",
                                           covered, " but the padded image has ", padded});
    }
    return (padded - covered) / stride.*size + 1;
  };
  check("channels", channels, 0);
  if (mode != KernelMode::kCrossCorrelation && mode != KernelMode::kConvolution) {
    fail(StatusCode::kInvalidValue,
         {"Convolution: ", static_cast<int>(mode), " is not a KernelMode"});
  }
  return {along("height", &Extent::height, padding.height),
          along("width", &Extent::width, padding.width)};
}

}  // namespace facade

using facade::Convolution;
using facade::Extent;
using facade::Padding;

}  // namespace clblast::inline v1::detail
