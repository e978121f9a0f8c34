// Math::kInt8, which lets a CPU round the activations that multiply blocks.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "storage/weights.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test::storage {
namespace {

// A smaller matrix does not repay the rounding.
constexpr Index kRows = 515;
constexpr Index kDepth = 2048;

Queue rounding_queue() { return in_both_shapes(make_queue()).front().with(Math::kInt8); }

/// Each row as docs/numerics.md says that it is rounded.
Values rounded(const Values& x) {
  return Values::of(x.rows, x.cols, [&](Index row, Index col) {
    float largest = 0;
    for (Index i = 0; i < 32; ++i)
      largest = std::max(largest, std::abs(x.at(row, col / 32 * 32 + i)));
    return largest == 0 ? 0 : std::rint(x.at(row, col) / largest * 127) * (largest / 127);
  });
}

/// Checks y = x W^T. The tolerance is far below the effect of rounding x, so it tells whether x
/// was.
void check_sums(const std::vector<float>& y, const Values& x, const Values& w) {
  REQUIRE(std::ssize(y) == x.rows * w.rows);
  Index wrong = 0;
  for (Index i = 0; i < std::ssize(y); ++i) {
    double sum = 0;
    double magnitude = 0;
    for (Index k = 0; k < w.cols; ++k) {
      const double term = double{x.at(i / w.rows, k)} * w.at(i % w.rows, k);
      sum += term;
      magnitude += std::abs(term);
    }
    if (!(std::abs(y[static_cast<std::size_t>(i)] - sum) <= 4e-6 * magnitude)) ++wrong;
  }
  CHECK(wrong == 0);
}

template <class T, class View>
void check_rounded(const Queue& q, const Operand<MatrixView<T>>& x, const Operand<View>& w) {
  Buffer<float> y(q, x.values.rows * kRows);
  gemm(q, 1, x.view, transposed(w.view), 0, y.matrix(x.values.rows, kRows, Layout::kRowMajor));
  check_sums(y.read(q), rounded(x.values), w.values);
}

TEMPLATE_TEST_CASE("blocks multiply activations that are rounded to 8 bits", "[storage]", BlockQ8_0,
                   BlockQ4_0, BlockMXFP4, BlockQ4_K, BlockQ6_K) {
  const Queue q = rounding_queue();
  const Index k = kDepth + TestType::kWeights;
  const auto w = random_operand<TestType>(q, kRows, k);
  check_rounded(q, random_operand<float>(q, 1, k), w);
  if (std::is_same_v<TestType, BlockQ4_0> || is_full_run())
    check_rounded(q, transposed(random_operand<Half>(q, k, 6)), w);
}

TEST_CASE("rounded activations multiply without the chip's own instructions", "[storage][races]") {
  const Queue q = rounding_queue().with(VendorKernels::kNone);
  check_rounded(q, random_operand<float>(q, 1, kDepth),
                random_operand<BlockQ4_K>(q, kRows, kDepth));
  if (is_simulated()) return;
  check_rounded(q, random_operand<float>(q, 1, kDepth),
                random_operand<BlockQ6_K>(q, kRows, kDepth));
}

TEST_CASE("each item of a batch has its own rounded activations", "[storage]") {
  constexpr Index kItems = 25;
  const Queue q = rounding_queue();
  const auto w = random_operand<BlockQ4_0>(q, kRows, kDepth);
  const auto x = random_operand<float>(q, kItems, kDepth);
  Buffer<float> y(q, kItems * kRows);
  const ScopedScratchLimit limit(64 << 10);  // It holds only some of the items.
  gemv(q, 1, w.view, batch(x.view.row(0), kItems, kDepth), 0,
       batch(y.slice(0, kRows), kItems, kRows));
  check_sums(y.read(q), rounded(x.values), w.values);
}

TEST_CASE("rounded activations may be huge or tiny, and a NaN spoils only its own sums",
          "[storage]") {
  const Queue q = rounding_queue();
  const auto w = random_operand<BlockQ4_0>(q, kRows, kDepth);
  const Values random = random_operand<float>(q, 1, kDepth).values;
  const std::vector<float> sizes{1e-30F, 1e33F, 0, 1, 1};
  Values x = Values::of(5, kDepth, [&](Index row, Index col) {
    return sizes.at(static_cast<std::size_t>(row)) * random.at(0, col);
  });
  x.all.at(3 * kDepth + 77) = std::numeric_limits<float>::quiet_NaN();
  x.all.at(4 * kDepth + 99) = std::numeric_limits<float>::infinity();
  Buffer<float> y(q, x.rows * kRows);
  gemm(q, 1, Buffer<float>(q, x.all).matrix(x.rows, kDepth, Layout::kRowMajor), transposed(w.view),
       0, y.matrix(x.rows, kRows, Layout::kRowMajor));
  check_sums(y.slice(0, 3 * kRows).read(q), rounded(x.block(0, 0, 3, kDepth)), w.values);
  CHECK(std::ranges::all_of(y.slice(3 * kRows, 2 * kRows).read(q),
                            [](float sum) { return std::isnan(sum); }));
}

TEST_CASE("activations stay as they are where rounding is not permitted or gains nothing",
          "[storage]") {
  const Queue q = rounding_queue();
  const auto w = random_operand<BlockQ4_0>(q, kRows, kDepth);
  const auto x = random_operand<float>(q, 1, kDepth);
  const auto check_unrounded = [&](const Queue& queue, Index rows) {
    Buffer<float> y(q, rows);
    gemv(queue, 1, w.view.block(0, 0, rows, kDepth), x.view.row(0), 0, y);
    check_sums(y.read(q), x.values, w.values.block(0, 0, rows, kDepth));
  };
  check_unrounded(q.with(Math::kDefault), kRows);
  check_unrounded(q, kRows / 2);
  check_unrounded(in_both_shapes(make_queue()).back().with(Math::kInt8), kRows);

  Buffer<float> y(q, kRows);
  grouped_gemm(q, 1, x.view, Buffer<std::int64_t>(q, {0, 1}), batch(transposed(w.view), 1, 0), 0,
               y.matrix(1, kRows, Layout::kRowMajor));
  check_sums(y.read(q), x.values, w.values);

  const ScopedScratchLimit limit(32 << 10);
  check_unrounded(q, kRows);
}

}  // namespace
}  // namespace test::storage
