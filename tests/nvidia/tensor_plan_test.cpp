#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"

namespace test {
namespace {

using namespace clblast;
using Names = std::vector<std::string>;

// The choice of tensor cores, for chips that are only described.

constexpr Format kHalf = formats::kHalf;
constexpr Format kFloat = formats::kFloat;
constexpr Format kDouble = formats::kDouble;

Names kernels_of(const GemmProblem& product, const Target& target) {
  Names names;
  for (const Launch& launch : gemm_plan(product, target).launches)
    names.emplace_back(launch.text->name);
  return names;
}

GemmProblem large(Format type) { return problem(4096, 4096, 4096, type); }

std::string reason_of(const GemmProblem& product, const Target& target) {
  return gemm_plan(product, target).launches.front().reason;
}

TEST_CASE("each chip gets the instructions that it has", "[plan][tensor]") {
  for (const Format type : {kHalf, Format(formats::kBFloat16)}) {
    CHECK(kernels_of(large(type), nvidia_gpu(75)) == Names{"gemm_tiled"});
    CHECK(kernels_of(large(type), nvidia_gpu(90)) == Names{"gemm_wgmma"});
    for (const int capability : {80, 86, 89, 100, 120})
      CHECK(kernels_of(large(type), nvidia_gpu(capability)) == Names{"gemm_mma"});
  }
  CHECK(defined(gemm_plan(large(kDouble), nvidia_gpu(80)), "HAS_WIDE_DOUBLE_MMA") == 0);
  CHECK(defined(gemm_plan(large(kDouble), nvidia_gpu(90)), "HAS_WIDE_DOUBLE_MMA") == 1);
  for (const int capability : {86, 89, 120}) {
    CHECK(reason_of(large(kDouble), nvidia_gpu(capability)) ==
          "this chip has no fast tensor cores for double");
  }
}

TEST_CASE("float takes tensor cores only by permission", "[plan][tensor]") {
  CHECK(reason_of(large(kFloat), nvidia_gpu(90)) ==
        "the queue's Math does not allow tensor cores for this type");
  CHECK(kernels_of(large(kFloat), nvidia_gpu(80, Math::kTf32)) == Names{"gemm_mma"});
  CHECK(kernels_of(large(kFloat), nvidia_gpu(90, Math::kTf32)) ==
        Names{"tensor_pack", "gemm_wgmma"});
  CHECK(kernels_of(large(kFloat), nvidia_gpu(90, Math::kSplit)) ==
        Names{"tensor_pack", "tensor_pack", "gemm_wgmma"});
  CHECK(kernels_of(large(formats::kComplexFloat), nvidia_gpu(90, Math::kTf32)).back() ==
        "gemm_wgmma");
  CHECK(kernels_of(problem(64, 64, 64), nvidia_gpu(90, Math::kSplit)) == Names{"gemm_tiled"});
  CHECK(kernels_of(large(kFloat), nvidia_gpu(0, Math::kTf32)) == Names{"gemm_tiled"});
}

TEST_CASE("vendor kernels go in two steps", "[plan][tensor]") {
  Target target = nvidia_gpu(90);
  target.vendor_kernels = VendorKernels::kUnpatched;
  CHECK(kernels_of(large(kHalf), target) == Names{"gemm_mma"});
  target.vendor_kernels = VendorKernels::kNone;
  CHECK(reason_of(large(kHalf), target) == "vendor kernels are off");
}

TEST_CASE("a kernel that fails is withdrawn for its format, and its kin are not",
          "[plan][tensor]") {
  WithdrawnKernels withdrawn;
  Target target = nvidia_gpu(90);
  target.withdrawn = &withdrawn;
  withdrawn.add(kernels::kGemmMma, kHalf, "a fault");
  CHECK(kernels_of(large(kHalf), target) == Names{"gemm_wgmma"});
  CHECK(kernels_of(large(kDouble), target) == Names{"gemm_mma"});
  withdrawn.add(kernels::kGemmWgmma, kHalf, "a fault");
  CHECK(kernels_of(large(kHalf), target) == Names{"gemm_tiled"});
  CHECK(kernels_of(large(formats::kBFloat16), target) == Names{"gemm_wgmma"});
}

TEST_CASE("only the factors that tensor cores cannot read are packed", "[plan][tensor]") {
  CHECK(kernels_of(problem(4097, 4095, 4093, kHalf), nvidia_gpu(90)) ==
        Names{"tensor_pack", "tensor_pack", "gemm_wgmma"});
  CHECK(kernels_of(problem(4097, 4095, 4096, kHalf), nvidia_gpu(80)) ==
        Names{"tensor_pack", "gemm_mma"});
  CHECK(kernels_of(problem(4097, 4095, 4093, kDouble), nvidia_gpu(90)) == Names{"gemm_mma"});

  GemmProblem symm = large(kHalf);
  symm.a = triangle_of("", symm.a, Triangle::kLower, false);
  symm.a_form = Form::kSymmetric;
  CHECK(kernels_of(symm, nvidia_gpu(90)) == Names{"tensor_pack", "gemm_wgmma"});
}

TEST_CASE("mma.sync takes the widest copies that a factor's alignment allows", "[plan][tensor]") {
  const auto copies = [](const GemmProblem& product) {
    const Target target = nvidia_gpu(80);
    const auto shapes = nvidia::tensor_shapes(product.a.format, Math::kDefault);
    Plan plan;
    REQUIRE(plan_panels({plan, target}, product, shapes[shapes.size() - 2], {}, 1));
    REQUIRE(plan.launches.size() == 1);
    return std::array{defined(plan, "A_COPY_BYTES"), defined(plan, "B_COPY_BYTES"),
                      defined(plan, "HAS_PARTIAL_COPIES")};
  };
  using Copies = decltype(copies(GemmProblem{}));
  CHECK(copies(problem(64, 33, 26, kHalf)) == Copies{16, 4, 0});
  CHECK(copies(problem(26, 33, 27, kHalf)) == Copies{4, 2, 0});
  CHECK(copies(problem(26, 33, 27, kDouble)) == Copies{16, 8, 0});
  GemmProblem block = problem(64, 64, 64, kHalf);
  block.a.rows = block.c.rows = 61;
  CHECK(copies(block) == Copies{16, 16, 1});
}

TEST_CASE("a candidate means its own shape, even where two have one name", "[plan][tensor]") {
  const Target target = nvidia_gpu(90);
  Plan unused;
  for (const Format type : {kHalf, kDouble}) {
    for (const nvidia::TensorShape& shape : nvidia::tensor_shapes(type, Math::kDefault)) {
      CHECK(nvidia::find_shape(parameters_of(shape), {unused, target}, large(type)) == &shape);
      const auto* named = nvidia::find_shape(name_of(shape), {unused, target}, large(type));
      REQUIRE(named != nullptr);
      CHECK(name_of(*named) == name_of(shape));
    }
  }
}

TEST_CASE("a split product that exceeds scratch packs nothing twice", "[plan][tensor]") {
  const Names names = kernels_of(problem(8192, 8192, 8192), nvidia_gpu(90, Math::kSplit));
  CHECK(names.size() == 12);
  CHECK(std::count(names.begin(), names.end(), "gemm_wgmma") == 4);
}

TEST_CASE("a shared factor is packed once for all items", "[plan][tensor]") {
  GemmProblem items = problem(8192, 64, 4096, formats::kComplexDouble);
  items.b.batch = {.inner_count = 512, .inner_stride = Index{4096} * 64};
  items.c.batch = {.inner_count = 512, .inner_stride = Index{8192} * 64};
  const Names names = kernels_of(items, nvidia_gpu(90));
  CHECK(std::count(names.begin(), names.end(), "tensor_pack") == 4);
}

TEST_CASE("panels so small that launches would take longer are not made", "[plan][tensor]") {
  Target target = nvidia_gpu(90);
  target.scratch_bytes = kMebibyte;
  CHECK(kernels_of(problem(8193, 8193, 8193, kHalf), target) == Names{"gemm_tiled"});
}

TEST_CASE("a packed factor runs along k even if it is one element", "[plan][tensor]") {
  const Target target = nvidia_gpu(90);
  const nvidia::TensorShape shape = nvidia::tensor_shapes(kDouble, Math::kDefault).front();
  Plan plan;
  REQUIRE(plan_panels({plan, target}, problem(1, 1, 1, formats::kComplexDouble), shape, {}, 1));
  plan.launches.front() = plan.launches.back();
  CHECK(defined(plan, "A_ALONG_K") == 1);
  CHECK(defined(plan, "B_ALONG_K") == 1);
}

TEST_CASE("with no scratch for its maps, wgmma gives way to mma", "[plan][tensor]") {
  Target target = nvidia_gpu(90);
  target.scratch_bytes = 0;
  CHECK(kernels_of(large(kHalf), target) == Names{"gemm_mma"});
  CHECK(reason_of(problem(4097, 4095, 4093, kHalf), target) ==
        "the preferred kernel would be no faster, or needs more scratch");
}

TEST_CASE("tensor cores keep to each chip's local memory and to the scratch limit",
          "[plan][tensor]") {
  struct Chip {
    int capability;
    Index kibibytes;
  };
  const std::array sizes{std::array<Index, 3>{401, 403, 1100001},
                         std::array<Index, 3>{9001, 9003, 9005},
                         std::array<Index, 3>{3'000'001, 17, 300}};
  for (const Chip chip : {Chip{80, 163}, Chip{86, 99}, Chip{90, 227}, Chip{120, 99}}) {
    for (const Format type : {kHalf, kFloat, Format(formats::kComplexDouble)}) {
      Target target = nvidia_gpu(chip.capability, Math::kSplit);
      for (const Index scratch_bytes : {16 * kMebibyte + 100, 256 * kMebibyte}) {
        target.scratch_bytes = scratch_bytes;
        for (const auto [m, n, k] : sizes) {
          const GemmProblem product = problem(m, n, k, type);
          Plan unused;
          const Candidate candidate = nvidia::kTensorCores.choose({unused, target}, product);
          if (const auto* shape = nvidia::find_shape(candidate.shape, {unused, target}, product))
            CHECK(local_bytes(fitted(*shape, target.device)) <= chip.kibibytes << 10);
          CHECK(gemm_plan(product, target).scratch_bytes <= scratch_bytes);
        }
      }
    }
  }
}

}  // namespace
}  // namespace test
