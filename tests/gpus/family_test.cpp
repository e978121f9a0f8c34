#include <bit>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "gpus/described.hpp"
#include "support/cases/gemm_check.hpp"
#include "support/cases/gemm_edges.hpp"
#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

Target target_for(const char* gpu) { return {gpu_named(gpu).facts(), 256 * kMebibyte}; }

TEST_CASE("a GPU's family follows from its name, under its own driver and Mesa's", "[family]") {
  using enum Family;
  const std::vector<std::pair<const char*, Family>> names{
      {"NVIDIA H100 80GB HBM3 NVIDIA Corporation", kNvidia},
      {"NV137 nouveau", kNvidia},
      {"gfx906:sramecc+:xnack- Advanced Micro Devices, Inc.", kAmdGcn},
      {"gfx90c Advanced Micro Devices, Inc.", kAmdGcn},
      {"Ellesmere Advanced Micro Devices, Inc.", kAmdGcn},
      {"AMD Radeon RX 580 Series (radeonsi, polaris10, LLVM 15.0.7, DRM 3.49) AMD", kAmdGcn},
      {"gfx908:sramecc+:xnack- Advanced Micro Devices, Inc.", kAmdCdna},
      {"gfx90a:sramecc+:xnack- Advanced Micro Devices, Inc.", kAmdCdna},
      {"gfx942 Advanced Micro Devices, Inc.", kAmdCdna},
      {"AMD Instinct (radeonsi, aldebaran, LLVM 15.0.7) AMD", kAmdCdna},
      {"gfx1030 Advanced Micro Devices, Inc.", kAmdRdna},
      {"AMD Radeon RX 7900 XTX (radeonsi, navi31, LLVM 17.0.6, DRM 3.57) AMD", kAmdRdna},
      {"AMD Radeon Graphics (radeonsi, gfx1103_r1, LLVM 17.0.6) AMD", kAmdRdna},
      {"AMD Custom GPU 0405 (vangogh, LLVM 15.0.7) AMD", kAmdRdna},
      {"Intel(R) Arc(TM) A770 Graphics Intel(R) Corporation", kIntel},
      {"Mesa Intel(R) Xe Graphics (TGL GT2) Intel", kIntel},
      {"QUALCOMM Adreno(TM) 750 QUALCOMM", kAdreno},
      {"FD740 freedreno", kAdreno},
      {"Mali-G78 r1p1 ARM", kMali},
      {"Mali-G610 (Panfrost) Arm", kMali},
      {"Mali-G715-Immortalis MC11 r1p2 ARM", kMali},
      {"PowerVR B-Series BXM-8-256 Imagination Technologies", kPowerVr},
      {"Apple M2 Max Apple", kApple},
      {"Apple M1 (G13G B1) Apple", kApple},
      {"Vivante OpenCL Device GC7000UL Vivante Corporation", kOther},
      {"gfx", kOther},
  };
  for (const auto& [name, family] : names) {
    CAPTURE(name);
    CHECK(family_of(lower_case(name)) == family);
  }
  CHECK(kFamilies.size() == static_cast<std::size_t>(kApple) + 1);
}

TEST_CASE("a driver is tested only in the release and on the kind of device that was", "[family]") {
  CHECK(release_of("580.178.04") == 580);
  CHECK(release_of("Oclgrind 21.10") == 21);
  CHECK(release_of("") == 0);
  CHECK(is_tested_driver("nvidia cuda", 580, DeviceType::kGpu));
  CHECK(!is_tested_driver("nvidia cuda", 590, DeviceType::kGpu));
  CHECK(is_tested_driver("rusticl", 25, DeviceType::kCpu));
  CHECK(!is_tested_driver("rusticl", 25, DeviceType::kGpu));
  CHECK(!is_tested_driver("amd accelerated parallel processing", 3, DeviceType::kGpu));
}

TEST_CASE("each family's large product takes its own kernel and tile", "[family]") {
  for (const DescribedGpu& gpu : kDescribedGpus) {
    CAPTURE(gpu.name);
    Target target = target_for(gpu.name);
    target.vendor_kernels = clblast::VendorKernels::kNone;
    const FamilyDefaults& family = defaults_of(target.device);
    const Plan plan = gemm_plan(problem(4096, 4096, 4096), target);
    const bool is_mobile = gpu.family >= Family::kAdreno;
    CHECK(kernel_name(plan) == (is_mobile ? "gemm_registers" : "gemm_tiled"));
    CHECK(defined(plan, "TILE_M") == family.large_tile.tile_m);
    CHECK(defined(plan, "TILE_N") == family.large_tile.tile_n);

    const Matrix x = column_major(1 << 20, 1);
    CHECK(plan_of(plan_reduce, ReduceProblem{Reduction::kSum, x, {}, x}, target)
              .launches.front()
              .group_size == family.group_size);
    const Matrix y = column_major(4096, 1);
    const MatvecProblem matvec{.alpha = {1.0}, .a = column_major(4096, 4096), .x = y, .y = y};
    CHECK(plan_of(plan_matvec, matvec, target).launches.front().group_size == family.group_size);
  }
}

TEST_CASE("every default shape is one that a profile could name", "[family]") {
  for (const DescribedGpu& gpu : kDescribedGpus) {
    for (const Format type : kElementFormats) {
      for (const Staging staging : {Staging::kLocalMemory, Staging::kRegisters}) {
        for (const TileShape& shape : default_tile_shapes(gpu.facts(), type, staging)) {
          const auto parameters = std::bit_cast<Parameters>(shape);
          CAPTURE(gpu.name, name_of(type), parameters);
          CHECK(flaw_of(tuned_kernel_of(staging), type, parameters) == nullptr);
        }
      }
    }
  }
}

TEST_CASE("a profile's line chooses between the kernels, on any family", "[family]") {
  const auto kernel_with = [](const char* gpu, const std::string& line) {
    const Profile profile = ProfileParser::parse("", "version 1\ndevice x\n" + line);
    Target target = target_for(gpu);
    target.tuning = &profile.tuning;
    const Plan plan = gemm_plan(problem(4096, 4096, 4096, formats::kHalf), target);
    return concat({kernel_name(plan), " ", defined(plan, "TILE_M")});
  };
  const std::string sizes = " half large: tile_m=16 tile_n=32 tile_k=4 item_m=4 item_n=4";
  for (const char* gpu : {"mali", "gfx906", "gfx1100", "dg2"}) {
    CAPTURE(gpu);
    CHECK(kernel_with(gpu, "gemm_tiled" + sizes) == "gemm_tiled 16");
    CHECK(kernel_with(gpu, "gemm_registers" + sizes) == "gemm_registers 16");
  }
  const std::string unit = "gemm_matrix_unit half large: tile_m=32 tile_n=32";
  CHECK(kernel_with("gfx1100", "") == "gemm_wmma 128");
  CHECK(kernel_with("gfx1100", unit) == "gemm_wmma 32");
  CHECK(kernel_with("gfx906", unit) == "gemm_tiled 128");
}

TEMPLATE_TEST_CASE("the kernel with no local memory is right around every edge", "[family]",
                   ALL_PRODUCT_TYPES) {
  constexpr Format kType = kFormatOf<typename TestType::In>;
  const clblast::Queue queue = make_queue();
  const std::size_t turn = index_of(kType) + sizeof(typename TestType::Out) / 4;
  const TileShape shape = default_tile_shapes(gpu_named(turn % 2 == 0 ? "adreno" : "mali").facts(),
                                              kType, Staging::kRegisters)
                              .back();
  const Index slices = turn % 3 == 0 ? 3 : 1;
  for (const Placements& placements : placements_for(turn, kType == formats::kFloat ? 3 : 1)) {
    check_around<TestType>(forcing(queue, in_registers(shape, slices)), placements,
                           {shape.tile_m, shape.tile_n, 2 * slices * shape.tile_k});
  }
}

TEMPLATE_TEST_CASE("the large tiles of AMD's and Intel's GPUs are right around every edge",
                   "[family]", Float, DoubleComplex) {
  constexpr Format kType = kFormatOf<typename TestType::In>;
  std::size_t turn = index_of(kType);
  for (const char* gpu : {"gfx906", "gfx1030", "tgllp"}) {
    CAPTURE(gpu);
    const TileShape shape =
        default_tile_shapes(gpu_named(gpu).facts(), kType, Staging::kLocalMemory).back();
    for (const Placements& placements : placements_for(turn++, 1)) {
      check_around<TestType>(forcing(make_queue(), tiled(shape)), placements,
                             {shape.tile_m, shape.tile_n, shape.tile_k});
    }
  }
}

}  // namespace
}  // namespace test
