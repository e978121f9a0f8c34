#include <optional>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/cases/large_product.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

TEST_CASE("explain names a call's kernels and runs none", "[vendor]") {
  const Queue queue = forcing(make_queue(), direct(4));
  const auto a = filled(queue, 8, 64, 1.0F);
  const auto b = filled(queue, 64, 8, 1.0F);
  const auto c = filled(queue, 8, 8, 5.0F);
  std::optional<Queue> kept;
  const std::vector<KernelChoice> choices = explain(queue, [&](const Queue& q) {
    gemm(q, 1, a, b, 0, c).wait();
    gemm(q, 2, a, b, 1, c);
    kept = q;
  });
  REQUIRE(choices.size() == 2);
  CHECK(choices[0].kernel == "gemm_direct");
  CHECK(choices[0].variant.starts_with("REAL_BYTES=4 COMPLEX=0 "));
  CHECK(choices[0].reason == "it is forced");
  CHECK(choices[0].launches == 2);
  CHECK(choices[1].kernel == "gemm_combine");
  CHECK(contents(queue, c) == std::vector(64, 5.0F));

  gemm(kept.value(), 1, a, b, 0, c);
  CHECK(contents(queue, c) == std::vector(64, 64.0F));
  check_error(StatusCode::kInvalidDimension, "gemm: A is 8x64 but B is 8x64", [&] {
    return explain(queue, [&](const Queue& q) { return gemm(q, 1, a, a, 0, c); });
  });
}

TEST_CASE("a queue can turn vendor kernels off", "[vendor]") {
  const Queue q = foreign_queue().with(VendorKernels::kAll);
  const LargeProduct product(q);
  const KernelChoice portable = product.choice(q.with(VendorKernels::kNone));
  CHECK(!portable.kernel.ends_with("mma"));
  CHECK(!portable.reason.empty());

  const int capability = context_of(q).facts.compute_capability;
  const std::string unpatched = capability >= 80 ? "gemm_mma" : portable.kernel;
  CHECK(product.choice(q.with(VendorKernels::kUnpatched)).kernel == unpatched);
  CHECK(product.choice(q).kernel == (capability == 90 ? "gemm_wgmma" : unpatched));
  product.check_once(q);
}

TEST_CASE("a sibling keeps the queue's VendorKernels, but not its Math", "[vendor]") {
  const Queue q = foreign_queue().with(VendorKernels::kNone).with(Math::kTf32);
  const Queue sibling = q.sibling().sibling();
  CHECK(!LargeProduct(q).choice(sibling).kernel.ends_with("mma"));
  const detail::Target target = target_of(detail::Internals::of(sibling));
  CHECK(target.vendor_kernels == VendorKernels::kNone);
  CHECK(target.math == Math::kDefault);
}

TEST_CASE("the first use of a vendor kernel does not wait for the queue", "[vendor]") {
  const Queue q = foreign_queue().with(VendorKernels::kAll);
  const LargeProduct product(q);
  Gate gate(q);
  const Event held = product.enqueue(q.after(gate.event()));
  q.flush();
  const Event next = product.enqueue(q.with(VendorKernels::kUnpatched));
  CHECK(!held.is_complete());
  gate.open();
  next.wait();
}

TEST_CASE("options chain, and bad ones are refused", "[vendor]") {
  const Queue q = foreign_queue();
  const Gate gate(q);
  const Queue chained = q.with(Math::kTf32).after(gate.event()).with(VendorKernels::kNone);
  const detail::Stream& stream = detail::Internals::of(chained);
  CHECK(detail::target_of(stream).math == Math::kTf32);
  CHECK(detail::target_of(stream).vendor_kernels == VendorKernels::kNone);
  CHECK(stream.wait_list.size() == 1);
  CHECK(detail::Internals::of(q).math == Math::kDefault);

  check_error(StatusCode::kInvalidValue, "with: 4 is not a Math",
              [&] { return q.with(static_cast<Math>(4)); });
  check_error(StatusCode::kInvalidValue, "with: -1 is not a VendorKernels",
              [&] { return q.with(static_cast<VendorKernels>(-1)); });
}

TEST_CASE("CLBLAST_VENDOR_KERNELS is read in any letter case", "[vendor]") {
  CHECK(detail::parse_vendor_kernels(nullptr) == VendorKernels::kAll);
  CHECK(detail::parse_vendor_kernels("") == VendorKernels::kAll);
  CHECK(detail::parse_vendor_kernels("All") == VendorKernels::kAll);
  CHECK(detail::parse_vendor_kernels("unpatched") == VendorKernels::kUnpatched);
  CHECK(detail::parse_vendor_kernels("NONE") == VendorKernels::kNone);
  check_error(StatusCode::kInvalidValue,
              "Queue: CLBLAST_VENDOR_KERNELS=0 is not one of all, unpatched and none",
              [] { return detail::parse_vendor_kernels("0"); });
}

TEST_CASE("patching retargets PTX and frees its hidden instructions", "[vendor]") {
  CHECK(detail::nvidia::patched_for_sm_90a(".target sm_90, x\n//sm_90a a;\n// b\n//sm_90a c;") ==
        ".target sm_90a, x\na;\n// b\nc;");
  CHECK(detail::nvidia::patched_for_sm_90a(".target sm_90a\n") == ".target sm_90a\n");
  check_error(StatusCode::kOpenCLBuildProgramFailure, "the driver's binary is not PTX for sm_90",
              [] { return detail::nvidia::patched_for_sm_90a(".target sm_80\n"); });
}

}  // namespace
}  // namespace test
