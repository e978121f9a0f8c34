#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test::gaps {
namespace {

using namespace clblast;

TEST_CASE("fill and copy take matrices and batches", "[expressions]") {
  const Queue q = make_queue();
  Buffer<float> x(q, Floats(8, 0));
  const auto a = x.matrix(2, 2, Layout::kColMajor, 3);
  fill(q, 5, a);
  CHECK(x.read(q) == Floats{5, 5, 0, 5, 5, 0, 0, 0});
  fill(q, Buffer<float>(q, {7}).scalar(0), batch(x.slice(1, 2), 2, 4));
  CHECK(x.read(q) == Floats{5, 7, 7, 5, 5, 7, 7, 0});

  Buffer<double> y(q, 8);
  copy(q, batch(x.matrix(2, 2, Layout::kRowMajor), {4, 0}),
       batch(y.matrix(2, 2, Layout::kColMajor), 2, 4));
  CHECK(y.read(q) == std::vector<double>{5, 7, 7, 0, 5, 7, 7, 5});
  copy(q, y.slice(2, 2), batch(x.slice(0, 2), 4, 2));
  CHECK(x.read(q) == Floats{7, 0, 7, 0, 7, 0, 7, 0});
}

TEST_CASE("scal, dot and nrm2 take batches, with no launch for each item", "[expressions][races]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const std::int64_t root : {0, 3, is_simulated() ? 96 : 300}) {
      const std::int64_t size = root * root;
      Buffer<float> x(q, Floats(static_cast<std::size_t>(3 * size), 1));
      const auto items = batch(x.slice(0, size), 3, size);
      scal(q, Floats{1, -2, 0x1p100F}, items);
      Buffer<float> results(q, 3);
      const auto n = static_cast<float>(size);
      dot(q, batch(x.slice(0, size), {2 * size, size, std::int64_t{0}}), items.item(0),
          results.reversed());
      CHECK(results.read(q) == Floats{n, -2 * n, 0x1p100F * n});
      const auto norms = [&](const Queue& queue) { nrm2(queue, items, results); };
      norms(q);
      CHECK(results.read(q) == Floats{std::sqrt(n), 2 * std::sqrt(n), 0x1p100F * std::sqrt(n)});
      CHECK(explain(q, norms).front().launches <= 2);
    }
  }
}

TEST_CASE("a batched dotc conjugates, and its results are checked", "[expressions]") {
  const Queue q = make_queue();
  Buffer<ComplexFloat> z(q, {{1, 2}, {0, 3}});
  Buffer<ComplexFloat> results(q, 2);
  const auto items = batch(z.slice(0, 1), 2, 1);
  dotc(q, items, items, results);
  CHECK(results.read(q) == std::vector<ComplexFloat>{5, 9});
  check_error(StatusCode::kInvalidBatchCount, "dot: x has 2 items but the result has 1",
              [&] { return dot(q, items, items, results.slice(0, 1)); });
  check_error(StatusCode::kInvalidVectorScalar, "dot: the result is written, but overlaps x",
              [&] { return dot(q, items, items, z); });
}

TEST_CASE("gather converts, and gives zeros for a row that is not there", "[expressions][races]") {
  const Queue q = make_queue();
  const Buffer<Half> table(q, Floats{1, 2, 3, 4, 5, 6});
  const Buffer<std::int64_t> indices(q, {2, -1, 0, 3, std::numeric_limits<std::int64_t>::min(), 2});
  Buffer<float> rows(q, 12);
  for (const Layout layout : {Layout::kRowMajor, Layout::kColMajor}) {
    gather(q, table.matrix(3, 2, Layout::kRowMajor), indices, rows.matrix(6, 2, layout));
    CHECK(rows.matrix(6, 2, layout).read(q, Layout::kRowMajor) ==
          Floats{5, 6, 0, 0, 1, 2, 0, 0, 0, 0, 5, 6});
  }
  check_error(StatusCode::kInvalidDimension, "gather: A is 6x1 and B is 12x1, with 6 indices; ...",
              [&] { return gather(q, table, indices, rows); });
}

TEST_CASE("in a scatter the last of equal indices wins, under any scratch limit",
          "[expressions][races]") {
  constexpr int kRows = 20'000;
  const Queue q = make_queue();
  const ScopedScratchLimit limit(0);
  for (const int count : {7, 300}) {
    Floats values(static_cast<std::size_t>(count));
    std::iota(values.begin(), values.end(), 1.0F);
    std::vector<std::int32_t> indices;
    Floats wanted(kRows, -1);
    for (const float value : values) {
      const int row = static_cast<int>(value * value) % 13 * 1999 - 1;
      indices.push_back(row);
      if (row >= 0 && row < kRows) wanted[static_cast<std::size_t>(row)] = value;
    }
    Buffer<float> target(q, Floats(kRows, -1));
    scatter(q, Buffer<float>(q, values), Buffer<std::int32_t>(q, indices), target);
    CHECK((target.read(q) == wanted));
  }
}

TEST_CASE("floats from the host are rounded into 16-bit elements", "[expressions]") {
  const Queue q = make_queue();
  Buffer<BFloat16> x(q, Floats{1, 2, 3, 4});
  x.write(q, Floats{257, 259, 3, 4});
  x.slice(2, 1).write(q, Floats{-0.5});
  x.matrix(1, 1, Layout::kRowMajor, {}, 3).write(q, Floats{9}, Layout::kRowMajor);
  CHECK(x.read(q) == std::vector{BFloat16(256), BFloat16(260), BFloat16(-0.5), BFloat16(9)});
}

}  // namespace
}  // namespace test::gaps
