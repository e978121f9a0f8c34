#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <clblast/detail/backends/backends.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/matvec/matvec_choice.hpp>
#include <clblast/detail/runtime/profiles/profile_format.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>

#include "tune/job.hpp"

namespace tune {

/// The parameters that a kernel may take in one type on one device, and the moves between them.
class Space {
 public:
  Space(TunedKernel kernel, Format type, const DeviceFacts& device)
      : kernel_(kernel), type_(type), device_(device) {}

  /// What the planner takes for the sample. Where the shapes are a list, there is no need to know.
  [[nodiscard]] Parameters planned(ShapeClass shape, const Sizes& sample) const {
    if (is_listed()) return {};
    if (kernel_ == TunedKernel::kMatvec) {
      const MatvecShape given = default_matvec_shape(type_, shape, device_);
      return {given.group_size, given.item_cols, given.groups_per_unit};
    }
    const Matrix a{.rows = sample.m, .cols = sample.k, .format = type_};
    const Matrix b{.rows = sample.k, .cols = sample.n, .format = type_};
    const Matrix c{.rows = sample.m, .cols = sample.n, .format = type_};
    const Target target{device_, kMaxIndex};
    const Backend* backend = &kPackedBackend;
    if (kernel_ == TunedKernel::kGemmTiled) backend = &kTiledBackend;
    if (kernel_ == TunedKernel::kGemmRegisters) backend = &kRegistersBackend;
    Plan unused;
    return backend->choose({unused, target}, {.a = a, .b = b, .c = c}).shape;
  }

  /// The power of two in the middle of each range, if the kernel can take those.
  [[nodiscard]] std::optional<Parameters> middle() const {
    if (is_listed()) return std::nullopt;
    Parameters middle{};
    for (std::size_t i = 0; i < middle.size(); ++i) {
      const double mean = std::sqrt(format(i).least * format(i).most);
      middle.at(i) = static_cast<int>(std::bit_floor(static_cast<unsigned>(mean)));
    }
    return contains(middle) ? std::optional(middle) : std::nullopt;
  }

  /// Where each move leads, in an order that does not depend on `from`. A move that leaves the
  /// space stays at `from`.
  [[nodiscard]] std::vector<Parameters> neighbours(const Parameters& from) const {
    std::vector<Parameters> all;
    if (kernel_ == TunedKernel::kGemmTensor) {
      for (const nvidia::TensorShape& shape : nvidia::tensor_shapes(type_, clblast::Math::kDefault))
        all.push_back(name_of(shape));
      return all;
    }
    if (kernel_ == TunedKernel::kGemmMatrixUnit) {
      const MatrixUnitBackend& unit = device_.has_dpas ? intel::kMatrixEngines : amd::kMatrixCores;
      for (const MatrixUnitShape& shape : unit.instruction_for(device_, type_)->shapes)
        all.push_back({shape.tile_m, shape.tile_n});
      return all;
    }
    for (const int sign : {1, -1}) {
      for (const Parameters& move : moves()) {
        Parameters to = from;
        for (std::size_t i = 0; i < to.size(); ++i)
          to.at(i) = stepped(i, to.at(i), sign * move.at(i));
        all.push_back(contains(to) ? to : from);
      }
    }
    return all;
  }

  [[nodiscard]] bool contains(const Parameters& parameters) const {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (!format(i).allows(parameters.at(i))) return false;
    }
    if (flaw_of(kernel_, type_, parameters) != nullptr) return false;
    if (kernel_ == TunedKernel::kGemmTiled)
      return can_run(std::bit_cast<TileShape>(parameters), device_, type_);
    if (kernel_ == TunedKernel::kGemmRegisters)
      return can_run(std::bit_cast<TileShape>(parameters), device_, type_, Staging::kRegisters);
    return kernel_ != TunedKernel::kMatvec ||
           parameters[0] <=
               (device_.type == clblast::DeviceType::kCpu ? 1 : device_.max_group_size);
  }

 private:
  [[nodiscard]] bool is_listed() const {
    return kernel_ == TunedKernel::kGemmTensor || kernel_ == TunedKernel::kGemmMatrixUnit;
  }

  [[nodiscard]] const ParameterFormat& format(std::size_t parameter) const {
    return kParameterFormats.at(static_cast<std::size_t>(kernel_)).at(parameter);
  }

  /// Steps up for each parameter. A tile and its items also move together, which keeps the size of
  /// the group; and a CPU's moves that need no new program come first.
  [[nodiscard]] std::vector<Parameters> moves() const {
    if (kernel_ == TunedKernel::kMatvec) return {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}};
    if (kernel_ == TunedKernel::kGemmPacked)
      return {{0, 0, 0, 1, 0}, {0, 0, 0, 0, 2}, {0, 1, 0, 0, 0}, {1, 0, 1, 0, 0}, {0, 0, 1, 0, 0}};
    return {{1, 1, 0, 0, 0}, {0, 0, 1, 0, 0}, {1, 0, 0, 1, 0}, {0, 1, 0, 0, 1}, {0, 0, 0, 0, 1},
            {0, 0, 0, 1, 0}, {1, 0, 0, 0, 0}, {0, 1, 0, 0, 0}, {0, 0, 0, 1, -1}};
  }

  /// A step doubles, except that the register tile grows by two columns: the registers run out
  /// soon.
  [[nodiscard]] int stepped(std::size_t parameter, int value, int steps) const {
    if (kernel_ == TunedKernel::kGemmPacked && parameter == 1) return value + 2 * steps;
    return steps >= 0 ? value << steps : value >> -steps;
  }

  TunedKernel kernel_;
  Format type_;
  DeviceFacts device_;
};

}  // namespace tune
