#include <cstddef>
#include <string>
#include <vector>

#include "gpus/described.hpp"
#include "storage/integers.hpp"
#include "support/cases/gemm_check.hpp"
#include "support/cases/gemm_edges.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/plans.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

TEST_CASE("each chip takes the matrix instructions that it has, and no others", "[matrix_unit]") {
  const auto kernels_on = [](const Target& target) {
    std::string names;
    for (const Format type : kElementFormats)
      names += kernel_name(gemm_plan(problem(2048, 2048, 2048, type), target)).substr(4);
    return names;
  };
  const auto on = [](const char* gpu) { return Target{gpu_named(gpu).facts(), kMebibyte}; };
  // In the order float, double, their complex forms, half and bfloat16.
  const std::string portable = "_tiled_tiled_tiled_tiled_tiled_tiled";
  for (const char* gpu : {"gfx906", "gfx1030", "tgllp"}) CHECK(kernels_on(on(gpu)) == portable);
  for (const char* gpu : {"gfx1100", "gfx1201"})
    CHECK(kernels_on(on(gpu)) == "_tiled_tiled_tiled_tiled_wmma_wmma");
  for (const char* gpu : {"gfx90a", "gfx942"})
    CHECK(kernels_on(on(gpu)) == "_mfma_mfma_tiled_tiled_mfma_mfma");
  for (const char* gpu : {"dg2", "pvc"})
    CHECK(kernels_on(on(gpu)) == "_tiled_tiled_tiled_tiled_dpas_dpas");

  Target target = on("gfx1100");
  SECTION("with vendor kernels off") { target.vendor_kernels = clblast::VendorKernels::kNone; }
  SECTION("with waves of 64") { target.device.subgroup_size = 64; }
  SECTION("on a later chip") { target.device.gfx_version = 0x1250; }
  CHECK(kernels_on(target) == portable);
}

TEST_CASE("a matrix unit that gets its known answer wrong gives way", "[matrix_unit]") {
  const clblast::Queue own = foreign_queue();
  if (context_of(own).facts.subgroup_size != 0) return;  // Its own instructions are not these.
  const clblast::Queue q = simulating(own, gpu_named("gfx1100").facts());
  context_of(q).checks_kernels = false;  // A matrix unit is tried all the same.
  const auto a = filled(q, 256, 256, clblast::Half(1));
  const auto c = filled(q, 256, 256, clblast::Half(0));
  const auto call = [&](const clblast::Queue& queue) { return gemm(queue, 1, a, a, 0, c); };

  Faults faults;
  std::string kernel = "gemm_wmma";
  SECTION("a sound one stays") {}
  SECTION("with another layout of the sums") {
    faults.compile = [](std::string& source) {
      const std::string documented = "case RDNA3: return 2 * r + lane / 16;";
      if (const std::size_t at = source.find(documented); at != std::string::npos)
        source.replace(at, documented.size(), "case RDNA3: return r + lane / 16 * 8;");
    };
    kernel = "gemm_tiled";
  }
  SECTION("with a compiler that lacks the instruction") {
    faults.compile = [](std::string& source) {
      if (source.find("__builtin_amdgcn") != std::string::npos) source += "not C";
    };
    kernel = "gemm_tiled";
  }
  CHECK(explain(q, call).front().kernel == kernel);
  call(q);
  CHECK(contents(q, c) == std::vector(std::size_t{256} * 256, clblast::Half(256)));
}

TEMPLATE_TEST_CASE("each matrix instruction is right around every edge", "[.stand_ins]", HalfToHalf,
                   BFloat16ToFloat, Float, Double) {
  constexpr Format kType = kFormatOf<typename TestType::In>;
  const clblast::Queue queue = make_queue();
  std::size_t turn = index_of(kType);
  for (const char* name : kGpusWithMatrixUnits) {
    const DescribedGpu& gpu = gpu_named(name);
    const MatrixInstruction* instruction = matrix_unit_of(gpu).instruction_for(gpu.facts(), kType);
    if (instruction == nullptr) continue;
    for (const MatrixUnitShape& shape : instruction->shapes) {
      // The 16-bit types have the same shapes, so a quick run gives bfloat16 only the smallest.
      if (kType == formats::kBFloat16 && &shape != instruction->shapes.data() && !is_full_run())
        continue;
      CAPTURE(name, shape.tile_m, shape.tile_n);
      const GemmVariant variant = on_matrix_unit(matrix_unit_of(gpu), shape);
      for (const Placements& placements : placements_for(turn++, 1)) {
        check_around<TestType>(forcing(simulating(queue, gpu.facts()), variant), placements,
                               {shape.tile_m, shape.tile_n, shape.tile_k, 8});
      }
    }
  }
}

TEST_CASE("each matrix instruction for int8 is exact", "[.stand_ins]") {
  const clblast::Queue queue = make_queue();
  for (const char* name : kGpusWithMatrixUnits) {
    const DescribedGpu& gpu = gpu_named(name);
    const MatrixInstruction* instruction =
        matrix_unit_of(gpu).instruction_for(gpu.facts(), formats::kInt8x4);
    REQUIRE(instruction != nullptr);
    for (const MatrixUnitShape& shape : instruction->shapes) {
      if (&shape != &instruction->shapes.back() && !is_full_run()) continue;
      CAPTURE(name, shape.tile_m, shape.tile_n);
      storage::check_integers(
          forcing(simulating(queue, gpu.facts()), on_matrix_unit(matrix_unit_of(gpu), shape)),
          shape.tile_m + 3, shape.tile_n + 1, 144);
    }
  }
}

}  // namespace
}  // namespace test
