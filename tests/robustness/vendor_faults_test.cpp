#include <cstddef>
#include <string>

#include <clblast/clblast.hpp>

#include "robustness/faults.hpp"
#include "support/catch.hpp"
#include "support/large_product.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

bool mentions(const KernelChoice& choice, const char* text) {
  return choice.reason.find(text) != std::string::npos;
}

void replace_all(std::string& text, const std::string& old_part, const std::string& new_part) {
  for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos;)
    text.replace(at, old_part.size(), new_part);
}

TEST_CASE("the portable kernel runs if those for tensor cores fail to build or launch",
          "[vendor]") {
  // Any other device fails to build them, and one of NVIDIA's is kept from launching them.
  detail::DeviceFacts device = context_of(foreign_queue()).facts;
  device.type = DeviceType::kGpu;
  if (device.compute_capability < 80) device.compute_capability = 90;
  const Queue q = simulating(foreign_queue(), device).with(VendorKernels::kAll);
  Faults faults;
  faults.launch = [](const std::string& kernel) {
    return kernel.ends_with("mma") ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
  };

  const LargeProduct product(q);
  product.check_once(q);
  const KernelChoice choice = product.choice(q);
  CHECK(choice.kernel == "gemm_tiled");
  CHECK(mentions(choice, "a vendor kernel failed: gemm: the "));

  clear_cache();
  CHECK(context_of(q).vendor_trust.level() == VendorKernels::kAll);
}

TEST_CASE("patched PTX that does not load, or computes something else, is not used", "[vendor]") {
  const Queue q = foreign_queue().with(VendorKernels::kAll);
  const LargeProduct product(q);
  if (context_of(q).facts.compute_capability != 90) {
    CHECK(product.choice(q).kernel != "gemm_wgmma");
    return;
  }
  REQUIRE(product.choice(q).kernel == "gemm_wgmma");

  Faults faults;
  for (const bool loads : {false, true}) {
    clear_cache();
    faults.load = [=](std::string& ptx) {
      replace_all(ptx, ".f32.f16.f16", loads ? ".f32.bf16.bf16" : ".unknown");
    };
    const LargeProduct again(q);
    again.check_once(q);
    CHECK(again.choice(q).kernel == "gemm_mma");
    CHECK(mentions(again.choice(q), "got a known product wrong") == loads);
  }
}

}  // namespace
}  // namespace test
