#include <cmath>
#include <cstdint>
#include <random>
#include <type_traits>
#include <vector>

#include "support/cases/level2_cases.hpp"
#include "support/cases/triangles.hpp"
#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

/// One work-item, one group, and groups that wait for each other. Those wait only for groups that
/// started earlier, which a CPU's threads allow too.
std::vector<Queue> with_each_solver() {
  const Queue queue = make_queue();
  std::vector<Queue> queues{in_both_shapes(queue).front()};
  detail::DeviceFacts device = context_of(queue).facts;
  const bool can_wait = device.type == DeviceType::kCpu || detail::groups_may_wait(device);
  device.type = DeviceType::kGpu;
  device.driver = detail::Driver::kOther;
  queues.push_back(simulating(queue, device));
  device.driver = detail::Driver::kNvidia;
  if (can_wait) queues.push_back(simulating(queue, device));
  return queues;
}

/// Multiplies x by a triangle, and solves to get it back.
template <class T>
void check_round_trip(const Queue& queue, std::int64_t n, const Level2Placements& placements,
                      const Pattern& pattern) {
  INFO("order " << n << ", " << pattern);
  std::mt19937 random(static_cast<unsigned>(n));
  const HostMatrix host_a = exact_triangle<T>(n, random);
  const HostMatrix host_x = make_matrix<T>(n, 1, Data::kSigns, random);
  PlacedMatrix<T> a(queue, host_a, placements.a, poison<T>(), pattern);
  PlacedMatrix<T> x(queue, host_x, placements.x, guard<T>());

  const Event multiplied = trmv(queue, a.triangle(), x.view().col(0));
  check_result(rounding_of<T>(), x.read(queue.after(multiplied)),
               reference_gemm(1, expanded(host_a, pattern), host_x, 0, host_x), n, n, Data::kSigns);
  const Event solved = trsv(queue, a.triangle(), x.view().col(0));
  check_result(rounding_of<T>(), x.read(queue.after(solved)), {host_x.elements, {}}, n, n,
               Data::kSigns);
}

TEMPLATE_TEST_CASE("trmv and trsv", "[triangular]", ALL_ELEMENT_TYPES) {
  for_level2_placements<TestType>([](const Queue& queue, const Level2Placements& placements) {
    for (Pattern pattern : triangle_patterns({0, 2, 70})) {
      for (const std::int64_t n : {0, 1, 9, 64, 150}) {
        pattern.is_unit = !pattern.is_unit;
        check_round_trip<TestType>(queue, n, placements, pattern);
      }
      check_round_trip<TestType>(queue, 131, placements,
                                 {pattern.storage, pattern.below, pattern.above});
    }
  });
}

TEMPLATE_TEST_CASE("trsv over many blocks", "[triangular]", float, ComplexDouble) {
  const bool is_float = std::is_same_v<TestType, float>;
  for (const Queue& queue : with_each_solver()) {
    bool is_unit = false;
    for (const Order order : {Order::kColumns, Order::kRows}) {
      for (Pattern pattern : triangle_patterns({5, 300})) {
        is_unit = !is_unit;
        pattern.is_unit = is_unit == (order == Order::kRows);
        check_round_trip<TestType>(queue, is_float ? 1030 : 530,
                                   {{order, false, is_unit}, {Order::kScattered}}, pattern);
      }
    }
  }
}

TEST_CASE("trmv goes in panels, and trsv in leaves, with no scratch allowed", "[triangular]") {
  constexpr std::int64_t kOrder = 40'000;
  const ScopedScratchLimit scope(0);
  for (const Queue& q : with_each_solver()) {
    const Buffer<float> ones(q, Floats(3 * kOrder, 1));
    const auto band = ones.band_matrix(kOrder, kOrder, 1, 1, Layout::kColMajor);
    Buffer<float> x(q, Floats(kOrder, 1));
    trmv(q, lower(band), x);
    trmv(q, unit_upper(band), x);
    Floats expected(kOrder, 4);
    expected.front() = 3;
    expected.back() = 2;
    CHECK((x.read(q) == expected));
    check_round_trip<float>(q, 600, {}, triangle_patterns().front());
  }
}

TEST_CASE("a band is solved from any alignment in groups of 16", "[triangular]") {
  detail::DeviceFacts device = context_of(make_queue()).facts;
  device.type = DeviceType::kGpu;
  device.max_group_size = 16;
  const Queue q = simulating(make_queue(), device);
  const Buffer<float> zeros(q, Floats(400, 0));
  Buffer<float> x(q, Floats(40, 1));
  trsv(q, unit_lower(zeros.band_matrix(40, 40, 5, 0, Layout::kRowMajor, 9, 3)), x);
  CHECK(x.read(q) == Floats(40, 1));
}

TEST_CASE("a 16-bit solve keeps sums that 16 bits cannot hold", "[triangular]") {
  constexpr std::int64_t kOrder = 600;
  for (const Queue& q : with_each_solver()) {
    const auto a = filled(q, kOrder, kOrder, Half(0));
    fill(q, 1000, a.diagonal());
    a.scalar(0, 0).write(q, 1);
    a.scalar(kOrder - 1, 0).write(q, -1000);
    const auto x = filled(q, kOrder, 2, Half(0));
    fill(q, 100, x.row(0));
    trsv(q, lower(a), x.col(0));
    trsm(q, Side::kLeft, 1, lower(a), x.block(0, 1, kOrder, 1));
    CHECK(x.row(kOrder - 1).read(q) == std::vector<Half>{100, 100});
  }
}

TEMPLATE_TEST_CASE("trsv has substitution's backward error", "[triangular]", float, double,
                   ComplexFloat) {
  constexpr std::int64_t kOrder = 160;
  std::mt19937 random;
  const HostMatrix host_a =
      ill_conditioned_triangle<TestType>(kOrder, sizeof(Real<TestType>) == 4 ? 1e6 : 1e14, random);
  for (const Queue& queue : with_each_solver()) {
    for (const Order order : {Order::kColumns, Order::kRows}) {
      for (const Pattern& pattern : triangle_patterns()) {
        const HostMatrix whole = expanded(host_a, pattern);
        const HostMatrix b = ordinary_right_hand_sides<TestType>(whole, 1, random);
        PlacedMatrix<TestType> a(queue, host_a, {order}, poison<TestType>(), pattern);
        PlacedMatrix<TestType> x(queue, b, {}, guard<TestType>());
        trsv(queue, a.triangle(), x.view().col(0));
        check_backward_error(rounding_of<TestType>(), whole, {kOrder, 1, x.read(queue).elements},
                             b);
      }
    }
  }
}

TEST_CASE("the zeros of a triangle never meet an Inf", "[triangular]") {
  for (const Queue& q : with_each_solver()) {
    const Buffer<float> a(q, {1, 3, 2, 4});
    Buffer<float> x(q, {kInf, 1});
    trmv(q, lower(a.matrix(2, 2, Layout::kColMajor)), x);
    CHECK(x.read(q) == Floats{kInf, kInf});
    x.write(q, {1, kInf});
    trmv(q, lower(a.matrix(2, 2, Layout::kColMajor)), x);
    CHECK(x.read(q) == Floats{1, kInf});

    constexpr std::int64_t kOrder = 200;
    const Buffer<float> ones(q, Floats(kOrder * kOrder, 1));
    for (const Layout layout : {Layout::kColMajor, Layout::kRowMajor}) {
      Floats first_is_inf(kOrder, 0);
      first_is_inf.front() = kInf;
      Buffer<float> y(q, first_is_inf);
      trmv(q, upper(ones.matrix(kOrder, kOrder, layout)), y);
      trsv(q, upper(ones.matrix(kOrder, kOrder, layout)), y);
      CHECK(y.read(q) == first_is_inf);
      trsv(q, lower(ones.band_matrix(kOrder, kOrder, 0, 0, layout)), y);
      CHECK(y.read(q) == first_is_inf);
    }
  }
}

TEST_CASE("trsv divides: by a tiny pivot, a huge one and zero", "[triangular]") {
  for (const Queue& q : with_each_solver()) {
    const auto quotient = [&](float b, float pivot) {
      Buffer<float> x(q, {b});
      trsv(q, upper(filled(q, 1, 1, pivot)), x);
      return x.read(q).front();
    };
    CHECK(quotient(49, 49) == 1);
    CHECK(quotient(3e38F, 3e38F) == 1);
    CHECK(quotient(1, 0) == kInf);
    CHECK(std::isnan(quotient(0, 0)));
    if ((q.device().native().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) != 0)
      CHECK(quotient(1e-39F, 1e-39F) == 1);
  }
}

TEST_CASE("trmv and trsv return while their dependency is pending", "[triangular]") {
  for (const Queue& q : with_each_solver()) {
    constexpr std::int64_t kOrder = 600;
    const auto a = lower(filled(q, kOrder, kOrder, 1.0F));
    Buffer<float> x(q, Floats(kOrder, 1));
    Gate gate(q);
    trmv(q.after(gate.event()), a, x);
    const Event solved = trsv(q, a, x);
    CHECK(!solved.is_complete());
    gate.open();
    CHECK(x.read(q) == Floats(kOrder, 1));
  }
}

}  // namespace
}  // namespace test
