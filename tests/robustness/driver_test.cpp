// Drivers that fail, and drivers that are weak.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <clblast/clblast.hpp>

#include "robustness/routines.hpp"
#include "support/cases/large_product.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

std::vector<Queue> in_and_out_of_order() {
  return {make_queue(), foreign_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)};
}

std::int64_t launch_count(const Routine& routine, const Queue& q, Operands& operands) {
  std::int64_t count = 0;
  for (const KernelChoice& choice :
       explain(q, [&](const Queue& rehearsal) { return routine.call(rehearsal, operands); })) {
    count += choice.launches;
  }
  return count;
}

/// Fails each OpenCL call of `action` in turn, from the state that `forget` leaves. After each
/// failure `recover` runs. Returns the functions that were failed.
template <class Action, class Forget, class Recover>
std::vector<std::string> fail_each_call(Action action, Forget forget, Recover recover) {
  forget();
  const References before = references();
  for (std::vector<std::string> failed;;) {
    const std::size_t turn = failed.size();
    std::optional<Error> error;
    {
      Faults faults;
      faults.call = [&, seen = std::size_t{0}](std::string_view function) mutable {
        // clFinish is a step in releasing pinned memory.
        const bool releases = function.starts_with("clRelease") || function == "clFinish";
        if (releases || function == "clWaitForEvents" || seen++ != turn) return CL_SUCCESS;
        failed.emplace_back(function);
        return CL_OUT_OF_HOST_MEMORY;
      };
      try {
        action();
      } catch (const Error& caught) {
        error = caught;
      }
    }
    CAPTURE(failed);
    REQUIRE(error.has_value() == (failed.size() > turn));
    if (!error) return failed;

    const std::string message = error->what();
    CAPTURE(turn, failed.back(), message);
    const std::string blamed =
        failed.back() == "clSetKernelArg" ? "clEnqueueNDRangeKernel" : failed.back();
    CHECK(message.ends_with(": the host is out of memory (" + blamed + " returned -6)"));
    CHECK(error->code() == StatusCode::kOpenCLOutOfHostMemory);
    recover(message, failed.back());
    forget();
    CHECK(references() == before);
  }
}

void drop_scratch() { const ScopedScratchLimit none(0); }

bool has(const std::vector<std::string>& functions, const char* function) {
  return std::count(functions.begin(), functions.end(), function) > 0;
}

/// With `builds`, each attempt starts from an empty cache.
std::vector<std::string> fail_each_call(const Routine& routine, const Queue& q, bool builds) {
  CAPTURE(routine.name);
  Operands operands(q);
  const Operands::Values inputs = operands.inputs(q);
  const Operands::Values untouched = operands.outputs(q);
  const Operands::Values expected = routine.expected(q);
  REQUIRE(launch_count(routine, q, operands) > 1);

  const auto call = [&] { routine.call(q, operands).wait(); };
  const auto recover = [&](const std::string& message, const std::string& function) {
    q.finish();
    CHECK((operands.inputs(q) == inputs));
    if (function == "clEnqueueMarkerWithWaitList") {  // The call's deferred event.
      CHECK(message.starts_with("wait: "));
      CHECK((operands.outputs(q) == expected));
    } else {
      if (function != "clCreateBuffer") CHECK(message.starts_with(routine.function() + ": "));
      if (function != "clSetKernelArg" && function != "clEnqueueNDRangeKernel")
        CHECK((operands.outputs(q) == untouched));
    }
    operands.reset(q);
    call();
    CHECK((operands.outputs(q) == expected));
    operands.reset(q);
  };
  return fail_each_call(call, builds ? clear_cache : drop_scratch, recover);
}

TEST_CASE("each allocation and launch of a routine may fail", "[faults]") {
  for (const Queue& q : in_and_out_of_order()) {
    for (const char* name : {"dot", "trsv", "trmm", "trsm batched", "getrf"}) {
      const std::vector<std::string> failed = fail_each_call(routine_named(name), q, false);
      CHECK(std::count(failed.begin(), failed.end(), "clEnqueueNDRangeKernel") > 1);
    }
  }
}

TEST_CASE("each step of each build of a routine may fail, and then nothing is written",
          "[faults]") {
  const std::vector<std::string> failed = fail_each_call(routine_named("trmm"), make_queue(), true);
  CHECK(std::count(failed.begin(), failed.end(), "clBuildProgram") > 1);
  CHECK(has(failed, "clCreateBuffer"));
}

TEST_CASE("each step from a device to a result may fail", "[faults]") {
  const auto whole_program = [] {
    const Queue q{default_device()};
    Buffer<float> x(q, {1, 0, 2, 0});
    const auto items = batch(x.slice(0, 1), {0, 2});
    axpy(q, std::vector<float>{1, 2}, items, items);
    x.slice(1, 2, 2).write(q, {5, 7});
    const float squares = dot(q, x, x).get();
    CHECK(squares == 4 + 25 + 36 + 49);
  };
  const std::vector<std::string> failed =
      fail_each_call(whole_program, clear_cache, [](const std::string&, const std::string&) {});
  for (const char* function : {"clCreateContext", "clEnqueueWriteBuffer", "clEnqueueReadBuffer"})
    CHECK(has(failed, function));
}

/// Fails the launch of that index on the device, and no other.
auto failing_launch(std::int64_t index) {
  return [index](const std::string&) mutable {
    return index-- == 0 ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
  };
}

TEST_CASE("a failure of any launch on the device surfaces, and later calls work", "[faults]") {
  for (const Queue& q : in_and_out_of_order()) {
    for (const char* name : {"dot", "trsv", "trmm", "trsm batched"}) {
      const Routine& routine = routine_named(name);
      const Operands::Values expected = routine.expected(q);
      Operands operands(q);
      const std::int64_t launches = launch_count(routine, q, operands);
      for (std::int64_t failing = 0; failing < launches; ++failing) {
        CAPTURE(name, failing);
        Faults faults;
        faults.run = failing_launch(failing);
        const Event done = routine.call(q, operands);
        const bool is_last_command = failing + 1 == launches && faults.events_made > 0;
        const auto code = static_cast<StatusCode>(
            is_last_command ? CL_OUT_OF_RESOURCES : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        check_error(code, "wait: the work failed on the device: ...", [&] { done.wait(); });
        check_error(code, "is_complete: the work failed...", [&] { return done.is_complete(); });
        check_error(code, "after: the work failed...", [&] { return q.after(done); });

        for (const Queue& next : {q.sibling(), q}) {  // The pool holds the failed call's scratch.
          operands.reset(next);
          routine.call(next, operands).wait();
          CHECK((operands.outputs(next) == expected));
        }
      }
    }
  }
}

TEST_CASE("a failure on the device surfaces from get and from read", "[faults]") {
  for (const Queue& q : in_and_out_of_order()) {
    const Operands o(q);
    const float expected = dot(q, o.line, o.line).get();
    Faults faults;
    for (const std::int64_t failing : {0, 1}) {
      faults.run = failing_launch(failing);
      CHECK_THROWS_AS(dot(q, o.line, o.line).get(), Error);
      CHECK(dot(q, o.line, o.line).get() == expected);
    }
    faults.run = failing_launch(0);
    CHECK_THROWS_AS(o.x.reversed().read(q), Error);
  }
}

TEST_CASE("running out of memory at a launch is reported as that", "[faults][drivers]") {
  constexpr auto kOutOfMemory = static_cast<StatusCode>(CL_MEM_OBJECT_ALLOCATION_FAILURE);
  const Queue q = foreign_queue();  // Each call has an event of its own, which can tell the cause.
  Buffer<float> x(q, {1, 2});
  const auto fails = [](const std::string&) { return CL_MEM_OBJECT_ALLOCATION_FAILURE; };
  Faults faults;
  faults.launch = fails;
  check_error(kOutOfMemory, "scal: the device is out of memory...", [&] { scal(q, 2, x); });
  faults.launch = nullptr;
  faults.run = fails;
  check_error(kOutOfMemory, "wait: the work failed on the device: the device is out of memory...",
              [&] { scal(q, 2, x).wait(); });
  CHECK(x.read(q) == std::vector<float>{1, 2});
}

void replace_all(std::string& text, const std::string& old_part, const std::string& new_part) {
  for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos;)
    text.replace(at, old_part.size(), new_part);
}

/// As a compiler with neither double nor subgroups would.
void refuse_extensions(std::string& source) {
  std::string refusals;
  for (const char* width : {"", "2", "3", "4", "8", "16"})
    refusals += std::string("#define double") + width + " no_such_type\n";
  replace_all(source, "intel_reqd_sub_group_size", "no such attribute");  // It may be left unused.
  if (source.find("sub_group") != std::string::npos) refusals += "#error no subgroups\n";
  source.insert(0, refusals);
}

TEST_CASE("routines are right on a GPU whose driver is weak in every reported way", "[drivers]") {
  std::vector<Routine> routines = all_routines();
  std::vector<std::size_t> limits{1, 16, 128};
  if (!is_full_run()) {
    routines.clear();
    for (const char* name : {"axpy", "dot", "symv", "trsv", "ger", "trsm", "omatcopy"})
      routines.push_back(routine_named(name));
    limits = {16};
  }
  const Queue plain = make_queue();
  for (const std::size_t limit : limits) {
    const Queue own = foreign_queue();
    detail::DeviceFacts device = context_of(own).facts;
    device.type = DeviceType::kGpu;
    device.family = detail::Family::kOther;
    device.driver = detail::Driver::kOther;
    device.has_fp64 = false;
    const Queue q = simulating(own, device);
    for (const Routine& routine : routines) {
      CAPTURE(limit, routine.name);
      const Operands::Values expected = routine.expected(plain);
      Faults faults;
      faults.group_limit = limit;
      faults.compile = refuse_extensions;
      Operands operands(q);
      routine.call(q, operands).wait();
      CHECK((operands.outputs(q) == expected));
      CHECK(operands.x.reversed().read(q).back() == operands.x.read(q).front());
    }

    Buffer<double> x(q, {1});
    check_error(StatusCode::kNoDoublePrecision, "scal: the device has no double precision...",
                [&] { scal(q, 2, x); });
  }
}

bool mentions(const KernelChoice& choice, const char* text) {
  return choice.reason.find(text) != std::string::npos;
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
  CHECK(context_of(q).withdrawn.last_cause().empty());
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
