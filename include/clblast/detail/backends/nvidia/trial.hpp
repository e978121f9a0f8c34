#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <clblast/detail/backends/nvidia/launches.hpp>
#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>

namespace clblast::inline v1::detail::nvidia {

// gemm_wgmma relies on things that a new driver may change: the PTX that it compiles, and the
// format of a tensor map.

/// No build option makes the driver compile for sm_90a. This retargets its PTX, and uncomments the
/// instructions that kernels/nvidia/tensor_copy.hpp passed through the compiler as comments.
inline std::string patched_for_sm_90a(std::string_view ptx) {
  constexpr std::string_view kTarget = ".target sm_90";
  constexpr std::string_view kComment = "//sm_90a ";
  std::size_t at = ptx.find(kTarget);
  if (at == std::string_view::npos) {
    fail(StatusCode::kOpenCLBuildProgramFailure, {"the driver's binary is not PTX for sm_90"});
  }
  std::string patched = concat({ptx.substr(0, at), kTarget, "a"});
  ptx.remove_prefix(at + kTarget.size());
  if (ptx.starts_with('a')) ptx.remove_prefix(1);
  for (; (at = ptx.find(kComment)) != std::string_view::npos;
       ptx.remove_prefix(at + kComment.size()))
    patched.append(ptx.data(), at);
  patched += ptx;
  // Warps can only hand registers over if the kernel states how many each has to start with.
  if (patched.find("setmaxnreg") != std::string::npos)
    patched.insert(patched.find('{', patched.find(".entry")), ".maxnreg 168\n");
  return patched;
}

/// A small product with edges, in one buffer: A, B and C, then the tensor maps. Its elements are
/// small integers, so its result is exact in every format.
class WgmmaTrial {
 public:
  static constexpr unsigned kLayouts = 16;

  /// The bits of `layout` transpose A, transpose B, make it a batch of two, and make beta 1.
  WgmmaTrial(Format format, unsigned layout) {
    const bool is_batched = (layout & 4U) != 0;
    const auto operand = [&](Index which, bool is_transposed) {
      Matrix matrix{.offset = which * kItems * kMatrix,
                    .rows = kSize,
                    .cols = kSize,
                    .col_stride = kPitch,
                    .in_scratch = true,
                    .format = format};
      if (is_batched) matrix.batch = {.inner_count = kItems, .inner_stride = kMatrix};
      return is_transposed ? transpose(matrix) : matrix;
    };
    problem_ = {{1.0},
                operand(0, (layout & 1U) != 0),
                operand(1, (layout & 2U) != 0),
                {(layout & 8U) != 0 ? 1.0 : 0.0},
                operand(2, false)};
  }

  [[nodiscard]] Launch launch(const TensorShape& listed, const Context& context,
                              const Backend* backend) const {
    const TensorShape shape = fitted(listed, context.facts);
    const Target target{context.facts};
    Plan unused;
    PlanBuilder plan(unused, target);
    const TileSchedule schedule(plan, problem_, geometry_of(problem_, shape), {});
    const Matrix maps{.offset = kMapOffset * 2 / element_bytes(kTensorMap), .in_scratch = true};
    Launch launch = wgmma_launch(schedule, shape, maps, {0, schedule.work()}, 1);
    launch.backend = backend;
    return launch;
  }

  void check(const char* caller, Kernel& kernel, const Launch& launch, Context& context,
             cl_command_queue queue) const {
    const auto given = [](Index at) { return at * at % 7 % 3 - 1; };
    std::vector<std::uint16_t> host(kMapOffset + kMapsPerGroup * element_bytes(kTensorMap) / 2);
    std::uint16_t* const data = host.data();
    for (Index at = 0; at < kMapOffset; ++at) data[at] = bits_of(given(at));
    const std::size_t bytes = host.size() * sizeof(*data);
    const cl::Buffer buffer = create_buffer(caller, context.native.get(), CL_MEM_READ_WRITE,
                                            static_cast<Index>(bytes), data);
    kernel.run_and_wait(caller, launch, {{0, 1}, buffer.get()}, queue);
    read_buffer(caller, queue, buffer.get(), bytes, data);

    const auto& [a, b, c] = std::tie(problem_.a, problem_.b, problem_.c);
    for (Index at = 0; at < item_count(c.batch) * kMatrix; ++at) {
      const Index item = at / kMatrix * kMatrix;
      const Index row = at % kPitch;
      const Index col = at % kMatrix / kPitch;
      Index wanted = row < kSize && is_known(problem_.beta, 0) ? 0 : given(c.offset + at);
      for (Index k = 0; row < kSize && k < kSize; ++k) {
        wanted += given(a.offset + item + row * a.row_stride + k * a.col_stride) *
                  given(b.offset + item + k * b.row_stride + col * b.col_stride);
      }
      if (data[c.offset + at] != bits_of(wanted))
        fail(StatusCode::kUnknownError, {caller, ": gemm_wgmma got a known product wrong"});
    }
  }

 private:
  static constexpr Index kSize = 72;
  static constexpr Index kPitch = 80;
  static constexpr Index kMatrix = kPitch * kSize;
  static constexpr Index kItems = 2;
  static constexpr Index kMapOffset = 3 * kItems * kMatrix;

  [[nodiscard]] std::uint16_t bits_of(Index value) const {
    return problem_.c.format == formats::kHalf
               ? std::bit_cast<std::uint16_t>(facade::Half(value))
               : std::bit_cast<std::uint16_t>(facade::BFloat16(value));
  }

  GemmProblem problem_;
};

/// Checks a known product. If that can run on the launch's own variant, it takes no second program.
/// Otherwise the smallest shape stands in, once for each context.
inline void check_wgmma(const char* caller, const Launch& launch, Context& context,
                        cl_command_queue queue) {
  const auto check = [&](const WgmmaTrial& trial, const Launch& small) {
    const std::shared_ptr<Kernel> kernel = built_kernel(caller, context, small);
    if (!kernel->passed_trial) trial.check(caller, *kernel, small, context, queue);
    kernel->passed_trial = true;
  };
  const auto shapes = tensor_shapes(formats::kHalf, Math::kDefault).first(kWgmma16BitShapes.size());
  for (const Format format : std::array<Format, 2>{formats::kHalf, formats::kBFloat16}) {
    for (unsigned layout = 0; layout < WgmmaTrial::kLayouts; ++layout) {
      const WgmmaTrial trial(format, layout);
      for (TensorShape shape : shapes) {
        for (; shape.unused_rows < shape.rows / 2; shape.unused_rows += kHeightStep) {
          const Launch small = trial.launch(shape, context, launch.backend);
          if (VariantKey(small).equals(VariantKey(launch))) return check(trial, small);
        }
      }
    }
  }
  const WgmmaTrial stand_in(formats::kHalf, 0);
  check(stand_in, stand_in.launch(shapes.back(), context, launch.backend));
}

}  // namespace clblast::inline v1::detail::nvidia
