#include <stdexcept>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

TEST_CASE("a callback is told each call's shapes, kernels and build time", "[diagnostics]") {
  const Queue q = make_queue();
  const auto a = filled(q, 3, 5, 1.0F);
  const auto c = filled(q, 3, 3, 0.0F);
  const auto product = [&](const Queue& queue) { return gemm(queue, 1, a, transposed(a), 1, c); };
  clear_cache();
  std::vector<CallRecord> records;
  set_log_callback([&](const CallRecord& record) { records.push_back(record); });
  product(q);
  product(q);
  const std::vector<KernelChoice> choices = explain(q, product);
  axpy(q, 0, a.col(0), batch(c.col(0), 2, 3));
  set_log_callback([](const CallRecord&) { throw std::domain_error("refused"); });
  CHECK_THROWS_AS(product(q), std::domain_error);
  set_log_callback(nullptr);
  product(q);
  CHECK(contents(q, c) == std::vector<float>(9, 15));

  REQUIRE(records.size() == 3);
  CHECK(records[0].routine == "gemm");
  CHECK(records[0].type == "float");
  CHECK(records[0].shapes == "A 3x5, B 5x3, C 3x3");
  CHECK(records[0].kernels.at(0).variant == choices.at(0).variant);
  CHECK(records[0].build_seconds > 0);
  CHECK(records[1].build_seconds == 0);
  CHECK(records[2].shapes == "x 3x1, y 2 of 3x1");
}

TEST_CASE("on a profiling queue an event gives the time of all its launches", "[diagnostics]") {
  const Queue q(default_device(), Profiling::kOn);
  const Buffer<float> x(q, std::vector<float>(1 << 24, 1));
  Buffer<float> result(q, 1);
  const auto call = [&](const Queue& queue) { return dot(queue, x, x, result.scalar(0)); };
  REQUIRE(explain(q, call).at(0).launches == 2);
  call(q).wait();

  // The second launch adds up a few sums of the first's 64 MiB, which no device reads in 10 µs.
  const double start = detail::seconds_now();
  const Event done = call(q);
  const double seconds = done.seconds();
  CHECK(seconds <= detail::seconds_now() - start);
  CHECK(seconds > Event(done.native()).seconds() + 10e-6);

  CHECK(scal(q, 2, result.slice(0, 0)).seconds() == 0);
  CHECK(Event().seconds() == 0);
  check_error(static_cast<StatusCode>(CL_PROFILING_INFO_NOT_AVAILABLE),
              "seconds: the queue was made without profiling",
              [&] { return call(q.sibling()).seconds(); });
}

TEST_CASE("the self-test passes, and reports a driver that skips or refuses kernels",
          "[diagnostics]") {
  const Queue q = make_queue();
  const SelfTestReport sound = self_test<float>(q);
  INFO(sound);
  CHECK(sound.passed());
  CHECK(sound.text().find(q.device().name()) != std::string::npos);
  CHECK(sound.text().ends_with("25 of 25 checks passed\n"));

  // Each kernel returns at once, which also makes it quick to compile.
  Faults faults;
  faults.compile = [](std::string& source) {
    source.insert(source.find(") {\n", source.rfind("\nkernel ")) + 3, "return;");
  };
  clear_cache();
  const SelfTestReport idle = self_test<float>(q);
  INFO(idle);
  CHECK(!idle.passed());
  for (const SelfTestCheck& check : idle.checks) CHECK(check.failure.starts_with("element ("));

  faults.launch = [](const std::string&) { return CL_OUT_OF_RESOURCES; };
  const std::string refused = self_test<float>(q).text();
  CHECK(refused.find("FAILED  float axpy [map]: axpy: the device is out of resources") !=
        std::string::npos);
  CHECK(refused.ends_with("\n0 of 25 checks passed\n"));
  clear_cache();
}

}  // namespace
}  // namespace test
