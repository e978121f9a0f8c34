// Limits of devices and drivers that this machine's may not have.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <clblast/clblast.hpp>

#include "robustness/routines.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/plans.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

TEST_CASE("a grid of 2^32 work-items goes in several launches", "[limits]") {
  constexpr Index kItems = Index{1} << 26;
  Matrix b = column_major(3, 3);
  b.batch = {.levels = 1, .inner_count = kItems, .inner_stride = 9};
  const Target target = large_gpu();
  const Plan plan =
      plan_of(plan_trsm, {{1.0}, triangle_of("", b, Triangle::kLower, false), b}, target);
  REQUIRE(plan.launches.size() == 1);
  REQUIRE(plan.launches[0].groups * plan.launches[0].group_size >= Index{1} << 32);

  const Launch& launch = plan.launches[0];
  CHECK(launch.groups == kItems);
  CHECK(launch.groups_per_part * launch.group_size < Index{1} << 31);
  CHECK(ceil_div(launch.groups, launch.groups_per_part) < 10);
}

TEST_CASE("every routine is right when each work-group is a launch of its own", "[limits]") {
  const Queue plain = make_queue();
  DeviceFacts device = context_of(plain).facts;
  device.max_grid_size = 1;
  const Queue q = simulating(plain, device);
  for (const Routine& routine : all_routines()) {
    CAPTURE(routine.name);
    Operands operands(q);
    routine.call(q, operands).wait();
    CHECK((operands.outputs(plain) == routine.expected(plain)));
  }
}

TEST_CASE("every routine's kernels take an idle launch, which has no buffers", "[limits]") {
  const Queue q = make_queue();
  for (const Routine& routine : all_routines()) {
    CAPTURE(routine.name);
    Operands operands(q);
    warm_up(q, [&](const Queue& rehearsal) { routine.call(rehearsal, operands); });
    routine.call(q, operands).wait();
    CHECK((operands.outputs(q) == routine.expected(q)));
  }
}

TEST_CASE("work-groups wait for each other only under NVIDIA's own driver", "[limits]") {
  Target target = large_gpu();
  const Matrix a = triangle_of("", column_major(2000, 2000), Triangle::kLower, false);
  const auto waits = [&] {
    const Plan plan = plan_of(plan_trsv, {.a = a, .b = column_major(2000, 1)}, target);
    return variant_of(plan.launches.back()).find("CHAINED=1") != std::string::npos;
  };
  CHECK(waits());
  target.device.driver = Driver::kMesa;
  CHECK(!waits());
}

TEST_CASE("a long loop is right, or refused with the driver's name and limit", "[loop_limit]") {
  const Queue q = make_queue();
  const bool has_limit = context_of(q).facts.loop_limit > 0;
  const auto ones = [&](Index rows, Index cols) { return filled(q, rows, cols, 1.0F); };
  const auto check_all_are = [&](const MatrixView<float>& matrix, Index wanted) {
    const std::vector<float> values = contents(q, matrix);
    CHECK(std::count(values.begin(), values.end(), static_cast<float>(wanted)) ==
          std::ssize(values));
  };

  const auto c = ones(301, 301);
  gemm(q, 1, ones(301, 301), ones(301, 301), 0, c);
  check_all_are(c, 301);

  // The sizes pass from well within any limit to well beyond it.
  int refusals = 0;
  for (Index size = 900; size < 400'000; size += size / 2) {
    const auto wide = ones(5, size);
    const auto tall = ones(size, 5);
    const auto check_sums = [&](const MatrixView<float>& sums, const auto& call) {
      try {
        call(sums);
        check_all_are(sums, size);
      } catch (const Error& error) {
        ++refusals;
        const std::string_view message = error.what();
        CHECK(message.find("llvmpipe") != std::string_view::npos);
        CHECK(message.find("after 65535 iterations") != std::string_view::npos);
      }
    };
    for (const Index limit : {scratch_limit(), Index{0}}) {
      CAPTURE(size, limit);
      const ScopedScratchLimit scoped(limit);
      check_sums(ones(5, 5), [&](auto sums) { gemm(q, 1, wide, tall, 0, sums); });
      check_sums(ones(5, 1), [&](auto sums) { gemv(q, 1, wide, tall.col(0), 0, sums.col(0)); });
      check_sums(ones(1, 1),
                 [&](auto sums) { dot(q, wide.row(0), tall.col(0), sums.scalar(0, 0)); });
    }
  }
  CHECK((refusals > 0) == has_limit);
}

/// Makes the driver give another answer of the same size, or a shorter text.
template <class Answer>
auto answering(cl_device_info changed, Answer answer) {
  return [=](cl_device_info property, std::size_t size, void* to) {
    if (property != changed) return;
    std::memset(to, 0, size);
    if constexpr (std::same_as<Answer, std::string_view>) {
      answer.copy(static_cast<char*>(to), size);
    } else {
      std::memcpy(to, &answer, size);
    }
  };
}

TEST_CASE("a buffer past the device's limit is refused, or the driver is NVIDIA's", "[limits]") {
  Faults faults;
  faults.describe = answering(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong{4096});
  const Queue q = foreign_queue();
  Buffer<float> large(cl::Buffer(q.context(), CL_MEM_READ_WRITE, 8192));
  large.write(q, std::vector<float>(2048, 1));
  if (context_of(q).facts.driver == Driver::kNvidia) {
    CHECK(sum(q, large).get() == 2048);
    return;
  }
  const std::string cause =
      " lies in a buffer of 8192 bytes, which exceeds the device's limit of 4096";
  check_error(StatusCode::kInvalidBufferSize, "sum: x" + cause, [&] { return sum(q, large); });
  check_error(StatusCode::kInvalidBufferSize, "fill: x" + cause, [&] { return fill(q, 0, large); });
  check_error(StatusCode::kInvalidBufferSize, "read: the view" + cause,
              [&] { return large.reversed().read(q); });
}

TEST_CASE("a device below the full profile is refused, and says why", "[limits]") {
  const Device device = default_device();
  const cl::CommandQueue native(cl::Context(device.native()), device.native());
  const auto check_refused = [&](const std::string& cause, const auto& describe) {
    Faults faults;
    faults.describe = describe;
    const auto code = static_cast<StatusCode>(CL_INVALID_DEVICE);
    check_error(code,
                "Queue: " + device.name() + " is below the full profile of OpenCL 1.2: " + cause,
                [&] { return Queue(native); });
    check_error(code, "default_device: ...", default_device);
    CHECK(query_rank(device.native().get()) < 0);
  };
  using std::string_view;
  check_refused("it has no 64-bit integers (cles_khr_int64)",
                answering(CL_DEVICE_PROFILE, string_view("EMBEDDED")));
  check_refused("it takes under 1024 bytes of kernel arguments",
                answering(CL_DEVICE_MAX_PARAMETER_SIZE, std::size_t{256}));
  check_refused("its OpenCL C is older than 1.2",
                answering(CL_DEVICE_OPENCL_C_VERSION, string_view("OpenCL C 1.1")));
  check_refused("its floats lack Inf and NaN, or do not round to nearest",
                answering(CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config{CL_FP_ROUND_TO_ZERO}));
}

}  // namespace
}  // namespace test
