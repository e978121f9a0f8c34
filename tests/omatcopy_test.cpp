#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

template <class T>
void check_omatcopy(const Queue& queue, std::int64_t m, std::int64_t n, Placement from,
                    Placement to, Exact given_alpha) {
  INFO(m << " x " << n << ", alpha " << given_alpha << "; A " << from << "; B " << to);
  const auto alpha = narrowed<Scalar<T>>(given_alpha);
  std::mt19937 random;
  HostMatrix host = make_matrix<T>(m, n, Data::kIntegers, random);
  ReferenceResult expected{host.elements, {}};
  for (Exact& value : expected.values) value *= widened(alpha);
  if (given_alpha == Exact(0)) poison(host);
  PlacedMatrix<T> a(queue, host, from, poison<T>());
  poison(host);
  PlacedMatrix<T> b(queue, host, to, guard<T>());
  const Event done = omatcopy(queue, alpha, a.view(), b.view());
  check_result(rounding_of<T>(), b.read(queue.after(done)), expected, m, 1, Data::kIntegers);
}

TEMPLATE_TEST_CASE("omatcopy", "[omatcopy]", ALL_ELEMENT_TYPES) {
  for (const Queue& queue : in_both_shapes(make_queue())) {
    for (const auto [m, n] : {std::array<std::int64_t, 2>{0, 3}, {2, 2}, {64, 64}, {131, 70}}) {
      check_omatcopy<TestType>(queue, m, n, {Order::kRows, false, true}, {Order::kColumns},
                               {2, -1});
      check_omatcopy<TestType>(queue, m, n, {Order::kScattered}, {Order::kRows, true, true},
                               {-1, 3});
      check_omatcopy<TestType>(queue, m, n, {Order::kColumns}, {Order::kRows}, 0);
      if (is_full_run() || sizeof(TestType) == 8) {
        for (const Exact alpha : {Exact(2, -1), Exact(0)})
          check_omatcopy<TestType>(queue, m, n, {Order::kRows, true, true}, {Order::kRows, true},
                                   alpha);
      }
    }
  }
}

TEST_CASE("omatcopy of lines, of a repeated column, and in place", "[omatcopy]") {
  const Queue q = make_queue();
  check_omatcopy<float>(q, 1, 50, {Order::kColumns}, {Order::kRows}, 2);
  check_omatcopy<float>(q, 50, 1, {Order::kColumns}, {Order::kRows}, 2);

  const auto b = filled(q, 2, 2, 0.0F);
  omatcopy(q, 2, Buffer<float>(q, {1, 2}).strided_matrix(2, 2, 1, 0), b);
  omatcopy(q, 3, b, b);
  CHECK(contents(q, b) == std::vector<float>{6, 12, 6, 12});
  check_error(StatusCode::kInvalidMatrixB, "omatcopy: B is written, but overlaps A",
              [&] { return omatcopy(q, 1, transposed(b), b); });
  check_error(StatusCode::kInvalidDimension, "copy: A is 2x1 but B is 2x2",
              [&] { return copy(q, b.block(0, 0, 2, 1), b); });
}

TEST_CASE("a matrix copy converts, rounding once", "[omatcopy]") {
  const Queue q = make_queue();
  // Through float, the first would be a tie and round down.
  const Buffer<double> a(q, {2049.00000001, 2, 3, 4});
  const auto b = filled(q, 2, 2, Half(0));
  copy(q, a.matrix(2, 2, Layout::kRowMajor), b);
  CHECK(contents(q, b) == std::vector<Half>{2050, 3, 2, 4});
  copy(q, a.matrix(2, 2, Layout::kColMajor), b);
  CHECK(contents(q, b) == std::vector<Half>{2050, 2, 3, 4});
}

}  // namespace
}  // namespace test
