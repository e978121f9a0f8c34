#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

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
  return concat({patched, ptx});
}

/// Multiplies small integers, as a batch of tiles with edges, unless the context has done so
/// already.
inline void check_wgmma(const char* caller, const Backend& backend, Context& context,
                        cl_command_queue queue) {
  using facade::Half;
  constexpr Index kSize = 72;
  constexpr Index kPitch = 80;
  constexpr Index kMatrix = kPitch * kSize;
  constexpr Index kMapOffset = 3 * kMatrix;  // The buffer has A, B, C, and then room for the maps.
  constexpr Index kTiles = 4;

  const Matrix a{.rows = kSize,
                 .cols = kSize,
                 .col_stride = kPitch,
                 .in_scratch = true,
                 .format = formats::kHalf};
  GemmProblem problem{
      {1.0}, a, cols_of(a, {kSize, kSize / 2}), {}, cols_of(a, {2 * kSize, kSize / 2})};
  problem.b.batch = problem.c.batch = {.inner_count = 2, .inner_stride = kMatrix / 2};
  const TensorShape& shape = kTensorShapes[kWgmma16BitShapes.size() - 1];  // The smallest for Half.
  const Matrix maps{.offset = kMapOffset * Index{sizeof(Half)} / element_bytes(kTensorMap),
                    .in_scratch = true};
  Launch launch = wgmma_launch(problem, shape, {1, kSize}, maps, {0, kTiles}, kTiles);
  launch.backend = &backend;
  const std::shared_ptr<Kernel> kernel = built_kernel(caller, context, launch);
  if (kernel->passed_trial) return;

  std::array<Half, kMapOffset + 1024> host{};
  Half* const data = host.data();
  const auto given = [](Index at) { return at * at % 7 - 2; };
  for (Index at = 0; at < kMapOffset; ++at) data[at] = given(at);
  const cl::Buffer buffer =
      create_buffer(caller, context.native.get(), CL_MEM_READ_WRITE, sizeof(host), data);
  kernel->run_and_wait(caller, launch, {{0, kTiles}, buffer.get()}, queue);
  read_buffer(caller, queue, buffer.get(), sizeof(host), data);

  for (Index at = 0; at < kMatrix; ++at) {
    const Index row = at % kPitch;
    Index wanted = row < kSize ? 0 : given(2 * kMatrix + at);
    for (Index k = 0; row < kSize && k < kSize; ++k)
      wanted += given(row + k * kPitch) * given(kMatrix + at - row + k);
    if (exactly(data[2 * kMatrix + at]) != exactly(wanted)) {
      fail(StatusCode::kUnknownError, {caller, ": gemm_wgmma got a known product wrong"});
    }
  }
  kernel->passed_trial = true;
}

}  // namespace clblast::inline v1::detail::nvidia
