// This file uses devices, queues, events, errors, the caches and the diagnostics.

#include <algorithm>
#include <complex>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "check.hpp"
#include "typed_api.hpp"

namespace {

using namespace clblast;
using namespace released;

void device_facts() {
  const Device device = default_device();
  const std::vector<Device> all = devices();
  check(std::find(all.begin(), all.end(), device) != all.end());
  const cl::Device native = device.native();
  check(Device(native) == device);
  for (const std::string& text : {device.name(), device.vendor(), device.driver_version()}) {
    check(!text.empty());
  }
  const bool is_cpu = (native.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
  check(is_cpu || device.type() != DeviceType::kCpu);
  check(device.supports<float>() && device.supports<Half>() && device.supports<BFloat16>());
  check(device.supports<double>() == device.supports<std::complex<double>>());
  for (const std::int64_t limit :
       {device.compute_units(), device.max_work_group_size(), device.local_memory_bytes(),
        device.global_memory_bytes(), device.max_buffer_bytes()}) {
    check(limit > 0);
  }
}

void queues_and_events(const Queue& q) {
  const Event none;
  none.wait();
  check(none.empty() && none.is_complete());

  Buffer<float> x(q, {1, 2});
  const Event first = scal(q, 2, x);
  q.flush();
  Queue other = q.sibling();
  check(other.context().get() == q.context().get() && other.device() == q.device());
  const cl::Event second = scal(other.after(first), 2, x).native();
  other.flush();
  other = q.after(first, second).after({first, none}).after(std::vector<cl::Event>{second});
  other.finish();
  check(Event(second).is_complete());

  const cl::CommandQueue native(q.context(), q.device().native());
  const Queue own(native);
  check(own.native().get() == native.get());
  scal(own, 2, x).wait();
  check(scal(Queue(q.device(), Profiling::kOn), 2, x).seconds() >= 0);
  check_values(x.read(Queue(q.device(), Profiling::kOff)), {16, 32});
}

void queue_options(const Queue& q) {
  const Buffer<float> a(q, {1, 2, 3, 4});
  const auto factor = a.matrix(2, 2, Layout::kColMajor);
  for (const Math math : {Math::kDefault, Math::kTf32, Math::kSplit}) {
    for (const auto allowed :
         {VendorKernels::kNone, VendorKernels::kUnpatched, VendorKernels::kAll}) {
      Buffer<float> c(q, 4);
      gemm(q.with(math).with(allowed), 1, factor, factor, 0, c.matrix(2, 2, Layout::kColMajor));
      check_values(c.read(q), {7, 10, 15, 22});
    }
  }
}

void errors(const Queue& q) {
  const Buffer<float> x(q, {1, 2, 3});
  Buffer<float> y(q, {1, 2});
  StatusCode code = StatusCode::kSuccess;
  try {
    axpy(q, 1, x, y);
  } catch (const Error& error) {
    code = error.code();
    check(!std::string(error.what()).empty());
  }
  check(code == StatusCode::kInvalidDimension);
  check_values(y.read(q), {1, 2});

  const Error own(StatusCode::kInvalidValue, "cause");
  const std::runtime_error& standard = own;
  check(own.code() == StatusCode::kInvalidValue && std::string(standard.what()) == "cause");
  const BuildError failed("summary", "output");
  const Error& base = failed;
  check(base.code() == StatusCode::kOpenCLBuildProgramFailure && failed.log() == "output");
}

void caches(const Queue& q) {
  const std::int64_t limit = scratch_limit();
  set_scratch_limit(1 << 20);
  check(scratch_limit() == 1 << 20);
  set_scratch_limit(limit);

  Buffer<float> x(q, {1, 2});
  clear_cache();
  warm_up(q, [&](const Queue& rehearsal) { scal(rehearsal, 2, x); });
  check_values(x.read(q), {1, 2});
}

void check_choices(const std::vector<KernelChoice>& choices) {
  check(!choices.empty());
  for (const KernelChoice& choice : choices) {
    const std::string text = choice.kernel + choice.variant + choice.reason;
    check(!text.empty() && choice.launches > 0);
  }
}

void explanations_and_the_log(const Queue& q) {
  Buffer<float> x(q, {1, 2});
  check_choices(explain(q, [&](const Queue& trial) { return scal(trial, 2, x); }));

  std::vector<CallRecord> records;
  set_log_callback([&](const CallRecord& call) { records.push_back(call); });
  scal(q, 2, x);
  set_log_callback(nullptr);
  scal(q, 2, x);
  check_values(x.read(q), {4, 8});
  check(records.size() == 1);
  for (const CallRecord& call : records) {
    const std::string text = call.routine + call.type + call.shapes;
    check(!text.empty() && call.build_seconds >= 0);
    check_choices(call.kernels);
  }
}

void check_report(const SelfTestReport& report) {
  check(report.passed() && !report.device.empty() && !report.checks.empty());
  for (const SelfTestCheck& one : report.checks) {
    const std::string text = one.name + one.type + one.kernels;
    check(!text.empty() && one.failure.empty());
  }
  std::ostringstream printed;
  printed << report;
  check(!printed.str().empty() && !report.text().empty());
}

void self_test_in_float() { check_report(self_test<float>(Queue(default_device()))); }

void self_test_in_all_types() { check_report(self_test(Queue(default_device()))); }

}  // namespace

void released::use_runtime() {
  device_facts();
  const Queue q{default_device()};
  queues_and_events(q);
  queue_options(q);
  errors(q);
  caches(q);
  explanations_and_the_log(q);
  self_test_in_float();
  link_only(self_test_in_all_types);
}
