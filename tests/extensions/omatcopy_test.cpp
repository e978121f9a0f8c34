#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/plans.hpp"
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
  check_error(StatusCode::kInvalidDimension, "copy: A is 2x1 but B is 2x2",
              [&] { return copy(q, b.block(0, 0, 2, 1), b); });
}

TEMPLATE_TEST_CASE("omatcopy transposes a square matrix in place", "[omatcopy]", float,
                   ComplexDouble) {
  for (const Queue& q : in_both_shapes(make_queue())) {
    // One tile, and an even and an odd number of them.
    for (const std::int64_t order : {2, 31, 64, 65, 150}) {
      CAPTURE(order);
      std::mt19937 random;
      const HostMatrix host = make_matrix<TestType>(order, order, Data::kIntegers, random);
      ReferenceResult expected;
      for (std::int64_t i = 0; i < order * order; ++i)
        expected.values.push_back(Exact(2) * std::conj(host(i / order, i % order)));
      const Placement placement{order % 2 == 0 ? Order::kColumns : Order::kRows};
      PlacedMatrix<TestType> a(q, host, placement, guard<TestType>());
      omatcopy(q, 2, adjoint(a.view()), a.view());
      check_result(rounding_of<TestType>(), a.read(q), expected, order, 1, Data::kIntegers);
    }
  }
}

TEST_CASE("only a square matrix is transposed in place, and only onto itself", "[omatcopy]") {
  const Queue q = make_queue();
  Buffer<float> a(q, {1, 2, 3, 4, 5, 6});
  const auto square = a.matrix(2, 2, Layout::kColMajor);
  copy(q, transposed(square), square);
  CHECK(a.read(q) == std::vector<float>{1, 3, 2, 4, 5, 6});
  check_error(StatusCode::kInvalidMatrixB, "omatcopy: B is written, but overlaps A", [&] {
    return omatcopy(q, 1, transposed(square), a.matrix(2, 2, Layout::kColMajor, 2, 1));
  });
  check_error(StatusCode::kInvalidMatrixB, "omatcopy: B is written, but overlaps A", [&] {
    return omatcopy(q, 1, a.matrix(2, 3, Layout::kRowMajor), a.matrix(2, 3, Layout::kColMajor));
  });
}

TEST_CASE("omatcopy of a thin matrix fills its tiles", "[omatcopy]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const std::int64_t thin : {2, 3, 17, 32}) {
      for (const Order from : {Order::kColumns, Order::kRows}) {
        check_omatcopy<float>(q, thin, 9001, {from}, {Order::kColumns}, 2);
        check_omatcopy<float>(q, 9001, thin, {from}, {Order::kColumns}, 2);
      }
    }
  }

  // It takes about as many work-groups as a square matrix of that size.
  const auto groups = [](Index rows, Index cols, bool transposes) {
    const Matrix a{.rows = rows,
                   .cols = cols,
                   .row_stride = transposes ? cols : 1,
                   .col_stride = transposes ? 1 : rows + 1,
                   .format = formats::kFloat};
    const MatrixCopyProblem problem{.alpha = {1.0}, .a = a, .b = column_major(rows, cols)};
    return group_count(plan_of(plan_matrix_copy, problem, large_gpu()));
  };
  const Index square = groups(4472, 4472, true);
  CHECK(groups(2, 10'000'000, true) <= square);
  CHECK(groups(10'000'000, 2, true) <= square);
  CHECK(groups(2, 10'000'000, false) <= square);
}

TEST_CASE("copy takes any type that a buffer holds", "[omatcopy]") {
  const Queue q = make_queue();
  const std::vector<std::int64_t> numbers{-1, 0x7ff0'0000'0000'0001, 1, 0x7f80'0001'7f80'0001};
  const Buffer<std::int64_t> x(q, numbers);
  Buffer<std::int64_t> y(q, 4);
  copy(q, x, y);
  CHECK(y.read(q) == numbers);
  copy(q, x.matrix(2, 2, Layout::kRowMajor), y.matrix(2, 2, Layout::kColMajor));
  CHECK(y.read(q) == std::vector{numbers[0], numbers[2], numbers[1], numbers[3]});
  copy(q, y.matrix(2, 2, Layout::kRowMajor), y.matrix(2, 2, Layout::kColMajor));
  CHECK(y.read(q) == numbers);

  using Pixel = std::array<std::uint8_t, 3>;
  Buffer<Pixel> pixels(q, {Pixel{1, 2, 3}, Pixel{4, 5, 6}, Pixel{}, Pixel{}});
  copy(q, pixels.slice(0, 2).reversed(), pixels.slice(2, 2));
  CHECK(pixels.slice(2, 2).read(q) == std::vector{Pixel{4, 5, 6}, Pixel{1, 2, 3}});

  check_error(StatusCode::kInvalidDimension, "copy: x has 4 elements but y has 3",
              [&] { return copy(q, x, y.slice(0, 3)); });
  check_error(StatusCode::kInvalidVectorY, "copy: y is written, but overlaps x",
              [&] { return copy(q, y.reversed(), y); });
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
