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

constexpr ElementType kHalf = ElementType::kHalf;
constexpr ElementType kFloat = ElementType::kFloat;
constexpr ElementType kDouble = ElementType::kDouble;

Names kernels_of(const GemmProblem& product, const Target& target) {
  Names names;
  for (const Launch& launch : plan_gemm(product, target).launches)
    names.emplace_back(launch.kernel.text->name);
  return names;
}

GemmProblem large(ElementType type) { return problem(4096, 4096, 4096, type); }

std::string reason_of(const GemmProblem& product, const Target& target) {
  return plan_gemm(product, target).launches.front().reason;
}

TEST_CASE("each chip gets the instructions that it has", "[plan][tensor]") {
  for (const ElementType type : {kHalf, ElementType::kBFloat16}) {
    CHECK(kernels_of(large(type), nvidia(75)) == Names{"gemm_tiled"});
    CHECK(kernels_of(large(type), nvidia(90)) == Names{"gemm_wgmma"});
    for (const int capability : {80, 86, 89, 100, 120})
      CHECK(kernels_of(large(type), nvidia(capability)) == Names{"gemm_mma"});
  }
  CHECK(defined(plan_gemm(large(kDouble), nvidia(80)), "HAS_WIDE_DOUBLE_MMA") == 0);
  CHECK(defined(plan_gemm(large(kDouble), nvidia(90)), "HAS_WIDE_DOUBLE_MMA") == 1);
  for (const int capability : {86, 89, 120}) {
    CHECK(reason_of(large(kDouble), nvidia(capability)) ==
          "this chip has no fast tensor cores for double");
  }
}

TEST_CASE("float takes tensor cores only by permission", "[plan][tensor]") {
  CHECK(reason_of(large(kFloat), nvidia(90)) ==
        "the queue's Math does not allow tensor cores for this type");
  CHECK(kernels_of(large(kFloat), nvidia(80, Math::kTf32)) == Names{"gemm_mma"});
  CHECK(kernels_of(large(kFloat), nvidia(90, Math::kTf32)) == Names{"tensor_pack", "gemm_wgmma"});
  CHECK(kernels_of(large(kFloat), nvidia(90, Math::kSplit)) ==
        Names{"tensor_pack", "tensor_pack", "gemm_wgmma"});
  CHECK(kernels_of(large(ElementType::kComplexFloat), nvidia(90, Math::kTf32)).back() ==
        "gemm_wgmma");
  CHECK(kernels_of(problem(64, 64, 64), nvidia(90, Math::kSplit)) == Names{"gemm_tiled"});
  CHECK(kernels_of(large(kFloat), nvidia(0, Math::kTf32)) == Names{"gemm_tiled"});
}

TEST_CASE("vendor kernels go in two steps", "[plan][tensor]") {
  Target target = nvidia(90);
  target.vendor_kernels = VendorKernels::kUnpatched;
  CHECK(kernels_of(large(kHalf), target) == Names{"gemm_mma"});
  target.vendor_kernels = VendorKernels::kNone;
  CHECK(reason_of(large(kHalf), target) == "vendor kernels are off");
}

TEST_CASE("only the factors that tensor cores cannot read are packed", "[plan][tensor]") {
  CHECK(kernels_of(problem(4097, 4095, 4093, kHalf), nvidia(90)) ==
        Names{"tensor_pack", "tensor_pack", "gemm_wgmma"});
  CHECK(kernels_of(problem(4097, 4095, 4096, kHalf), nvidia(80)) ==
        Names{"tensor_pack", "gemm_mma"});
  CHECK(kernels_of(problem(4097, 4095, 4093, kDouble), nvidia(90)) == Names{"gemm_mma"});

  GemmProblem symm = large(kHalf);
  symm.a = triangle_of("", symm.a, Triangle::kLower, false);
  symm.a_form = Form::kSymmetric;
  CHECK(kernels_of(symm, nvidia(90)) == Names{"tensor_pack", "gemm_wgmma"});
}

TEST_CASE("a split product that exceeds scratch packs nothing twice", "[plan][tensor]") {
  const Names names = kernels_of(problem(8192, 8192, 8192), nvidia(90, Math::kSplit));
  CHECK(names.size() == 12);
  CHECK(std::count(names.begin(), names.end(), "gemm_wgmma") == 4);
}

TEST_CASE("a shared factor is packed once for all items", "[plan][tensor]") {
  GemmProblem items = problem(8192, 64, 4096, ElementType::kComplexDouble);
  items.b.batch = {.inner_count = 512, .inner_stride = Index{4096} * 64};
  items.c.batch = {.inner_count = 512, .inner_stride = Index{8192} * 64};
  const Names names = kernels_of(items, nvidia(90));
  CHECK(std::count(names.begin(), names.end(), "tensor_pack") == 4);
}

TEST_CASE("panels so small that launches would take longer are not made", "[plan][tensor]") {
  Target target = nvidia(90);
  target.scratch_bytes = kMebibyte;
  CHECK(kernels_of(problem(8193, 8193, 8193, kHalf), target) == Names{"gemm_tiled"});
}

TEST_CASE("a packed factor runs along k even if it is one element", "[plan][tensor]") {
  Target target = nvidia(90);
  target.tensor_shape = 0;
  Plan plan = plan_gemm(problem(1, 1, 1, ElementType::kComplexDouble), target);
  plan.launches.front() = plan.launches.back();
  CHECK(defined(plan, "A_ALONG_K") == 1);
  CHECK(defined(plan, "B_ALONG_K") == 1);
}

TEST_CASE("with no scratch for its maps, wgmma gives way to mma", "[plan][tensor]") {
  Target target = nvidia(90);
  target.scratch_bytes = 0;
  CHECK(kernels_of(large(kHalf), target) == Names{"gemm_mma"});
  CHECK(reason_of(problem(4097, 4095, 4093, kHalf), target) ==
        "tensor cores would be no faster, or need more scratch");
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
    for (const ElementType type : {kHalf, kFloat, ElementType::kComplexDouble}) {
      Target target = nvidia(chip.capability, Math::kSplit);
      for (const Index scratch_bytes : {16 * kMebibyte + 100, 256 * kMebibyte}) {
        target.scratch_bytes = scratch_bytes;
        for (const auto [m, n, k] : sizes) {
          const GemmProblem product = problem(m, n, k, type);
          const GemmVariant variant = choose_tensor_shape(product, target).variant;
          if (variant.kernel == GemmKernel::kTensor)
            CHECK(local_bytes(variant.tensor) <= chip.kibibytes << 10);
          CHECK(plan_gemm(product, target).scratch_bytes <= scratch_bytes);
        }
      }
    }
  }
}

}  // namespace
}  // namespace test
