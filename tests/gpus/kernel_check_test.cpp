#include <cstddef>
#include <string>
#include <vector>

#include "gpus/described.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/plans.hpp"
#include "support/queues.hpp"
#include "tooling/folder.hpp"

// The checks of kernels on a driver that the library's tests have not run on.

namespace test {
namespace {

using clblast::Queue;

/// A queue in a new context, whose kernels are checked.
Queue distrusted_queue() {
  Queue queue = foreign_queue();
  context_of(queue).checks_kernels = true;
  return queue;
}

/// The driver miscompiles that kernel, so that its first work-group writes nothing.
void corrupt(Faults& faults, const std::string& kernel) {
  faults.compile = [=](std::string& source) {
    if (source.find("#define KERNEL_NAME " + kernel + "\n") == std::string::npos) return;
    source.insert(source.find(") {\n", source.rfind("\nkernel ")) + 3,
                  "if (get_group_id(0) == 0) return;");
  };
}

/// Calls whose answers are sums of ones.
struct Ones {
  static constexpr Index kOrder = 96;

  explicit Ones(const Queue& q)
      : a(filled(q, kOrder, kOrder, 1.0F)), c(filled(q, kOrder, kOrder, 0.0F)) {}

  clblast::MatrixView<float> a;
  clblast::MatrixView<float> c;
};

TEST_CASE("a product that fails its check gives way to a simpler kernel", "[check]") {
  const Queue q = distrusted_queue().with(clblast::VendorKernels::kNone);
  const Ones ones(q);
  const auto call = [&](const Queue& queue) { return gemm(queue, 1, ones.a, ones.a, 0, ones.c); };
  const bool on_cpu = is_cpu(context_of(q).facts);
  Faults faults;
  corrupt(faults, on_cpu ? "gemm_packed" : "gemm_tiled");
  call(q);
  CHECK(contents(q, ones.c) == std::vector(Ones::kOrder * Ones::kOrder, float{Ones::kOrder}));
  const clblast::KernelChoice choice = explain(q, call).front();
  CHECK(choice.kernel == (on_cpu ? "gemm_direct" : "gemm_registers"));
  CHECK(remarks_on(context_of(q)).ends_with("got a known answer wrong in float"));
}

TEST_CASE("so does a matrix-vector product", "[check]") {
  const Queue q = distrusted_queue().with(clblast::VendorKernels::kNone);
  const Ones ones(q);
  const auto call = [&](const Queue& queue) {
    return gemv(queue, 1, transposed(ones.a), ones.a.col(0), 0, ones.c.col(0));
  };
  Faults faults;
  corrupt(faults, "matvec_down");
  call(q);
  CHECK(ones.c.col(0).read(q) == std::vector(Ones::kOrder, float{Ones::kOrder}));
  CHECK(explain(q, call).front().kernel == "matvec_direct");
}

TEST_CASE("a kernel with no simpler one fails its calls, and names the driver", "[check]") {
  const Queue q = distrusted_queue();
  const Ones ones(q);
  const auto call = [&] { return axpy(q, 1, ones.a.col(0), ones.c.col(0)); };
  Faults faults;
  corrupt(faults, "map");
  SECTION("with the check") {
    const std::string message = concat(
        {"axpy: the driver, ", driver_name(q.device().native().get()),
         ", cannot be trusted with map, and no simpler kernel does its work (a kernel failed: "
         "axpy: map got a known answer wrong in float)"});
    for (int i = 0; i < 2; ++i) check_error(clblast::StatusCode::kUnknownError, message, call);
  }
  SECTION("without it, the wrong answer goes unseen") {
    context_of(q).checks_kernels = false;
    call();
  }
  CHECK(ones.c.col(0).read(q) == std::vector(Ones::kOrder, 0.0F));
}

TEST_CASE("a check runs once, waits for no queue, and is remembered on disk", "[check]") {
  const Folder folder;
  clblast::set_cache_directory(folder.path());
  const auto launches_of_two_calls = [] {
    const Queue q = distrusted_queue();
    const Ones ones(q);
    Faults faults;
    int launches = 0;
    faults.launch = [&](const std::string&) { return ++launches * CL_SUCCESS; };
    Gate gate(q);
    for (int i = 0; i < 2; ++i) axpy(q.after(gate.event()), 1, ones.a.col(0), ones.c.col(0));
    gate.open();
    q.finish();
    return launches;
  };
  CHECK(launches_of_two_calls() == 3);
  CHECK(launches_of_two_calls() == 2);
  clblast::set_cache_directory("");
  CHECK(launches_of_two_calls() == 3);
}

TEST_CASE("CLBLAST_CHECK_KERNELS overrules the list of tested drivers", "[check]") {
  for (const bool is_tested : {false, true}) {
    CHECK(parse_check_kernels(nullptr, is_tested) == !is_tested);
    CHECK(parse_check_kernels("Auto", is_tested) == !is_tested);
    CHECK(parse_check_kernels("ALWAYS", is_tested));
    CHECK(!parse_check_kernels("never", is_tested));
  }
  check_error(clblast::StatusCode::kInvalidValue,
              "Queue: CLBLAST_CHECK_KERNELS=0 is not one of auto, always and never",
              [] { return parse_check_kernels("0", true); });
}

/// Each kernel, with the function that poses its problems.
struct Checked {
  const kernels::KernelText* kernel;
  void (*pose)(KnownProblem&);
  bool on_cpus = true;
  bool on_gpus = true;
};

const std::vector<Checked>& checked_kernels() {
  using namespace kernels;
  static const std::vector<Checked> all{
      {&kGemmPacked, pose_products, true, false},
      {&kGemmTiled, pose_products, false},
      {&kGemmRegisters, pose_products, false},
      {&kGemmStream, pose_products, false},
      {&kGemmDirect, pose_products},
      {&kGemmCombine, pose_products},
      {&kGemmDecoding, pose_decoding},
      {&kGemmDecoding, pose_rounding, true, false},
      {&kConvertStorage, pose_conversion},
      {&kScaleSums, pose_scaled_sums},
      {&kMatvecAcross, pose_matvecs, false},
      {&kMatvecDown, pose_matvecs},
      {&kMatvecDirect, pose_matvecs},
      {&kMatvecCombine, pose_matvecs},
      {&kRankUpdate, pose_rank_update},
      {&kMap, pose_map},
      {&kRotg, pose_rotg},
      {&kRotmg, pose_rotmg},
      {&kReduceSum, pose_reductions},
      {&kReduceNorm, pose_reductions},
      {&kReduceSearch, pose_reductions},
      {&kTrsmLanes, pose_trsm, true, false},
      {&kTrsmRuns, pose_trsm, false},
      {&kTrsvBlocked, pose_trsv, false},
      {&kTrsvSerial, pose_trsv},
      {&kTranspose, pose_transposition},
      {&kSwapRows, pose_swap_rows},
      {&kPermuteRows, pose_swap_rows, false},
      {&kSolveUnblocked, pose_solvers},
      {&kCholeskyPanel, pose_solvers, false},
      {&kLuPanel, pose_solvers, false},
      {&kLuColumn, pose_solvers, false},
      {&kQrPanel, pose_solvers, false},
      {&kQrColumn, pose_solvers, false},
      {&kClaimRows, pose_indexed_rows},
      {&kMoveRows, pose_indexed_rows},
      {&kTransform, pose_transform},
      {&kIm2col, pose_patch_copies},
      {&kCol2im, pose_patch_copies},
      {&kCopyBits, pose_bit_copy},
      {&kMoveElements, pose_staging},
  };
  return all;
}

bool takes(const Checked& checked, Format type) {
  if (checked.pose == pose_decoding || checked.pose == pose_rounding ||
      checked.pose == pose_conversion || checked.pose == pose_scaled_sums)
    return type == formats::kFloat;
  if ((checked.kernel == &kernels::kRotmg || checked.kernel == &kernels::kTransform) &&
      is_complex(type))
    return false;
  return !is_narrow(type) || (checked.kernel != &kernels::kRotg &&
                              checked.kernel != &kernels::kRotmg && checked.pose != pose_solvers);
}

TEST_CASE("each kernel has a known problem that doing nothing gets wrong", "[check]") {
  std::vector<Checked> on_h100 = checked_kernels();
  for (const kernels::KernelText* kernel : std::vector<const kernels::KernelText*>{
           &kernels::kGemmMma, &kernels::kGemmWgmma, &kernels::kTensorPack})
    on_h100.push_back({kernel, pose_products});
  const auto check_on = [](const Target& target, const std::vector<Checked>& list, Format type) {
    for (const Checked& checked : list) {
      if (!takes(checked, type) || !(is_cpu(target.device) ? checked.on_cpus : checked.on_gpus))
        continue;
      CAPTURE(checked.kernel->name, name_of(type), defaults_of(target.device).name);
      KnownProblem known(*checked.kernel, type, target);
      checked.pose(known);
      CHECK(known.own_launch() != nullptr);
      CHECK(!known.is_answer(known.given()));
    }
  };
  check_on(nvidia_gpu(90), on_h100, formats::kHalf);
  check_on(nvidia_gpu(90), {{&kernels::kGemmMmaDecoding, nvidia::pose_mma_decoding}}, formats::kQ4);
  check_on(cpu(2), checked_kernels(), formats::kFloat);
  check_on({gpu_named("mali").facts()}, checked_kernels(), formats::kBFloat16);
  check_on({gpu_named("gfx90a").facts()}, checked_kernels(), formats::kComplexDouble);
}

TEST_CASE("a sound driver gets each kernel's known answer right", "[check]") {
  const Queue q = foreign_queue();
  Context& context = context_of(q);
  std::size_t turn = 0;
  for (const Checked& checked : checked_kernels()) {
    Target target = target_of(Internals::of(q));
    target.vendor_kernels = clblast::VendorKernels::kNone;
    if (!checked.on_cpus) target.device.type = DeviceType::kGpu;
    if (!checked.on_gpus) target.device.type = DeviceType::kCpu;
    // A quick run gives each kernel one of the types.
    for (std::size_t i = 0; i < kElementFormats.size(); ++i) {
      const Format type = kElementFormats.at(turn++ % kElementFormats.size());
      if (!takes(checked, type) || (needs_fp64(type) && !context.facts.has_fp64)) continue;
      CAPTURE(checked.kernel->name, name_of(type));
      KnownProblem known(*checked.kernel, type, target);
      checked.pose(known);
      CHECK(known.is_answer(scratch_after("test", context, known)));
      if (!is_full_run()) break;
    }
  }
}

TEST_CASE("so it does in int8, and on NVIDIA's tensor cores for blocks", "[check]") {
  const Queue q = foreign_queue();
  const Target target = target_of(Internals::of(q));
  const auto check = [&](const kernels::KernelText& kernel, Format format, auto pose) {
    KnownProblem known(kernel, format, target);
    pose(known);
    REQUIRE(known.own_launch() != nullptr);
    CHECK(known.is_answer(scratch_after("test", context_of(q), known)));
  };
  check(kernels::kGemmDirect, formats::kInt8x4, pose_products);
  if (target.device.compute_capability >= 80)
    check(kernels::kGemmMmaDecoding, formats::kQ4, nvidia::pose_mma_decoding);
}

}  // namespace
}  // namespace test
