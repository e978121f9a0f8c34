#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "support/cases/triangles.hpp"
#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

constexpr Pattern kLower{Storage::kDense, Pattern::kAll, 0};
constexpr Pattern kUpper{Storage::kDense, 0, Pattern::kAll};

/// Both shapes of the solver. A quick run leaves their products to the direct kernel, which is the
/// quickest to compile.
std::vector<Queue> with_each_leaf_kernel() {
  return in_both_shapes(is_full_run() ? make_queue() : forcing(make_queue(), direct()));
}

struct SolveCase {
  std::int64_t order = 1;
  std::int64_t other = 1;
  Side side = Side::kLeft;
  Pattern pattern = kLower;
  Placement a{};
  Placement b{};
  bool device_scalar = false;
};

/// Solves for a known X of signs. B is A X / alpha, and alpha is a unit or twice one.
template <class T>
void check_trsm(const Queue& queue, const SolveCase& work) {
  INFO("order " << work.order << ", other " << work.other << ", side "
                << static_cast<int>(work.side) << ", " << work.pattern << "; A " << work.a << "; B "
                << work.b);
  const bool on_left = work.side == Side::kLeft;
  const auto alpha = narrowed<Scalar<T>>(ComplexElement<T> ? Exact(0, 2) : Exact(-2));
  std::mt19937 random(static_cast<unsigned>(work.order));
  const HostMatrix host_a = exact_triangle<T>(work.order, random);
  const HostMatrix x = make_matrix<T>(on_left ? work.order : work.other,
                                      on_left ? work.other : work.order, Data::kSigns, random);
  const HostMatrix whole = expanded(host_a, work.pattern);
  const HostMatrix host_b{
      x.rows, x.cols,
      reference_gemm(Exact(1) / widened(alpha), on_left ? whole : x, on_left ? x : whole, 0, x)
          .values};

  PlacedMatrix<T> a(queue, host_a, work.a, poison<T>(), work.pattern);
  PlacedMatrix<T> b(queue, host_b, work.b, guard<T>());
  const Buffer<Scalar<T>> scalar(queue, {alpha});
  const Event done = work.device_scalar
                         ? trsm(queue, work.side, scalar.scalar(0), a.triangle(), b.view())
                         : trsm(queue, work.side, alpha, a.triangle(), b.view());
  check_result(rounding_of<T>(), b.read(queue.after(done)), {x.elements, {}}, x.rows, work.order,
               Data::kSigns);
}

TEMPLATE_TEST_CASE("trsm", "[trsm]", ALL_ELEMENT_TYPES) {
  constexpr std::array kOrders{Order::kColumns, Order::kRows, Order::kScattered};
  std::mt19937 random(static_cast<unsigned>(index_of(detail::kFormatOf<TestType>)));
  for (const Queue& queue : with_each_leaf_kernel()) {
    for (const Side side : {Side::kLeft, Side::kRight}) {
      for (Pattern pattern : {kLower, kUpper}) {
        // A leaf takes any placement in one program, but the products between leaves do not.
        for (const std::int64_t order : {0, 33, 40, 61, 290}) {
          const auto placement = [&] {
            if (order == 290 && !is_full_run())
              return Placement{side == Side::kLeft ? Order::kColumns : Order::kRows, false, true};
            return Placement{kOrders.at(random() % kOrders.size()), false, random() % 2 == 0};
          };
          pattern.is_unit = random() % 2 == 0;
          check_trsm<TestType>(queue, {order, order == 40 ? 2 : 37, side, pattern, placement(),
                                       placement(), random() % 2 == 0});
        }
      }
    }
  }
}

TEST_CASE("trsm with this device's own products, and under a low scratch limit", "[trsm]") {
  check_trsm<float>(make_queue(), {700, 50});
  const ScopedScratchLimit scope(0);
  check_trsm<Half>(make_queue(), {150, 200, Side::kLeft, kUpper});
}

TEMPLATE_TEST_CASE("trsm has substitution's backward error", "[trsm]", float, double,
                   ComplexFloat) {
  constexpr std::int64_t kOrder = 290;
  std::mt19937 random;
  const HostMatrix host_a =
      ill_conditioned_triangle<TestType>(kOrder, sizeof(Real<TestType>) == 4 ? 1e6 : 1e14, random);
  const Placement placement{Order::kColumns, false, true};
  for (const Queue& queue : with_each_leaf_kernel()) {
    for (const Pattern& pattern : {kLower, kUpper}) {
      const HostMatrix whole = expanded(host_a, pattern);
      const HostMatrix host_b = ordinary_right_hand_sides<TestType>(whole, 9, random);
      PlacedMatrix<TestType> a(queue, host_a, placement, poison<TestType>(), pattern);
      PlacedMatrix<TestType> x(queue, host_b, placement, guard<TestType>());
      trsm(queue, Side::kLeft, 1, a.triangle(), x.view());
      check_backward_error(rounding_of<TestType>(), whole,
                           {kOrder, host_b.cols, x.read(queue).elements}, host_b);
    }
  }
}

TEST_CASE("trsm divides, and hides no zero pivot", "[trsm]") {
  for (const Queue& q : with_each_leaf_kernel()) {
    const auto quotient = [&](float b, float pivot) {
      const auto x = filled(q, 1, 1, b);
      trsm(q, Side::kLeft, 1, lower(filled(q, 1, 1, pivot)), x);
      return contents(q, x).front();
    };
    CHECK(quotient(1, 0) == kInf);
    CHECK(quotient(49, 49) == 1);
    if ((q.device().native().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) != 0)
      CHECK(quotient(1e-39F, 1e-39F) == 1);
  }
}

TEST_CASE("in trsm an Inf meets no structural zero, and alpha = 0 hides everything", "[trsm]") {
  constexpr std::int64_t kOrder = 200;
  for (const Queue& q : with_each_leaf_kernel()) {
    const auto b = filled(q, kOrder, 3, 0.0F);
    b.scalar(kOrder - 1, 1).write(q, kInf);
    const Floats before = contents(q, b);
    trsm(q, Side::kLeft, 1, lower(filled(q, kOrder, kOrder, 1.0F)), b);
    CHECK(contents(q, b) == before);

    const Buffer<float> zero(q, {0});
    trsm(q, Side::kLeft, zero.scalar(0), upper(filled(q, kOrder, kOrder, poison<float>())), b);
    CHECK(contents(q, b) == Floats(before.size(), 0));
  }
}

TEST_CASE("trmm and trsm return while their dependency is pending", "[trsm]") {
  constexpr std::int64_t kOrder = 300;
  const Queue q = make_queue();
  const auto a = lower(filled(q, kOrder, kOrder, 1.0F));
  const auto b = filled(q, kOrder, 5, 1.0F);
  Gate gate(q);
  trmm(q.after(gate.event()), Side::kLeft, 1, a, b);
  const Event solved = trsm(q, Side::kLeft, 1, a, b);
  CHECK(!solved.is_complete());
  gate.open();
  CHECK(contents(q, b) == Floats(kOrder * 5, 1));
}

}  // namespace
}  // namespace test
