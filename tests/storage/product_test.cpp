#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "storage/integers.hpp"
#include "storage/weights.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test::storage {
namespace {

constexpr double kRoundoff = 0x1p-24;

/// What docs/quantization.md allows a matrix unit's sum of 128 products of FP8.
constexpr double kFloat8SumRoundoff = 0x1p-10;

/// Checks C = 2 A B - C within the bound of docs/quantization.md. `factor_roundoff` is that of the
/// type which a decoded factor may be rounded to.
template <class Out = float, class A, class B>
void check_product(const Queue& queue, const Operand<A>& a, const Operand<B>& b, bool by_rows,
                   double factor_roundoff = kRoundoff) {
  const Index m = a.values.rows;
  const Index n = b.values.cols;
  const Index k = a.values.cols;
  CAPTURE(m, n, k, by_rows);
  const auto c = by_rows ? random_operand<Out>(queue, m, n, 3)
                         : transposed(random_operand<Out>(queue, n, m, 3));
  gemm(queue, 2, a.view, b.view, -1, c.view);
  const std::vector<Out> found = c.view.read(queue, Layout::kRowMajor);
  Index wrong = 0;
  // Of a large product it takes a sample, whose step is prime.
  for (Index i = 0; i < m * n; i += m * n > 100'000 ? 211 : 1) {
    double sum = -c.values.at(i / n, i % n);
    double magnitude = std::abs(sum);
    for (Index l = 0; l < k; ++l) {
      const double term = 2.0 * a.values.at(i / n, l) * b.values.at(l, i % n);
      sum += term;
      magnitude += std::abs(term);
    }
    const double allowed = (factor_roundoff + static_cast<double>(k + 4) * kRoundoff) * magnitude +
                           std::abs(sum) * std::numeric_limits<Out>::epsilon() / 2;
    if (!(std::abs(found[static_cast<std::size_t>(i)] - sum) <= allowed)) ++wrong;
  }
  CHECK(wrong == 0);
}

/// Oclgrind only has time for the smaller number.
Index size_of(Index usual, Index simulated) { return is_simulated() ? simulated : usual; }

TEMPLATE_TEST_CASE("blocks multiply a few columns", "[storage][races]", BlockQ8_0, BlockQ4_0,
                   BlockMXFP4, BlockQ4_K, BlockQ6_K) {
  for (const Queue& q : in_both_shapes(make_queue())) {
    const Index k = size_of(1280, 256) + TestType::kWeights;
    const auto w = random_operand<TestType>(q, size_of(37, 5), k);
    check_product(q, w, transposed(random_operand<float>(q, 1, k)), false);
    if (std::is_same_v<TestType, BlockQ4_0> || is_full_run()) {
      check_product<Half>(q, random_operand<Half>(q, 6, k), transposed(w), true);
      check_product(q, w, random_operand<BFloat16>(q, k, 3), true);
    }
  }
}

// NVIDIA's GPUs have a kernel of their own for these, with a shape for each number of rows.
TEMPLATE_TEST_CASE("a few rows of 16-bit activations multiply blocks", "[storage]", BlockQ8_0,
                   BlockQ4_0, BlockMXFP4, BlockQ4_K, BlockQ6_K) {
  const Queue q = make_queue();
  const bool on_gpu = q.device().type() == DeviceType::kGpu;
  const Index k = (on_gpu ? 9216 : 512) + TestType::kWeights;
  const auto all = random_operand<TestType>(q, 76, k);
  // The rows start at odd places in their packets, and end before the matrix does.
  const Index skipped = TestType::kWeights;
  const Operand<QuantizedView<TestType>> w{all.view.block(1, skipped, 75, k - skipped),
                                           all.values.block(1, skipped, 75, k - skipped)};
  check_product(q, random_operand<Half>(q, 1, k - skipped), transposed(w), true);
  if (!on_gpu) return;
  check_product<Half>(q, random_operand<Half>(q, 13, k), transposed(all), true);
  check_product<BFloat16>(q, all, transposed(random_operand<BFloat16>(q, 5, k)), true);
  check_product(q, random_operand<Half>(q, 50, k), transposed(all), false, 0x1p-11);
}

TEST_CASE("8-bit factors fill the tiles of a matrix unit, with every kind of scale", "[storage]") {
  const Queue q = make_queue();
  if (q.device().type() != DeviceType::kGpu) return;
  for (const auto [m, n, k] : {std::array<Index, 3>{136, 72, 400},
                               {1400, 1288, 272},
                               {3000, 2824, 144},
                               {40, 48, 20'000}}) {
    const auto a = random_operand<Float8E4M3>(q, m, k);
    const auto b = transposed(random_operand<Float8E4M3>(q, n, k, 2));
    check_product(q, a, transposed(random_operand<Float8E5M2>(q, n, k)), false, kFloat8SumRoundoff);
    check_product<BFloat16>(q, with_scales(q, a, 1, k), with_scales(q, b, k, 1), true,
                            kFloat8SumRoundoff);
    check_product<Half>(q, with_scales(q, a, 1, 128), with_scales(q, b, 128, 128), m % 16 == 8,
                        kFloat8SumRoundoff);
    const auto bytes = with_scales(q, random_operand<std::int8_t>(q, m, k), 1, k);
    const auto others = with_scales(q, transposed(random_operand<std::int8_t>(q, n, k, 2)), k, 1);
    check_product<BFloat16>(q, bytes, others, true);
    check_product(q.with(VendorKernels::kUnpatched), bytes, others, false);
  }
}

TEST_CASE("blocks multiply many columns, in panels that scratch holds", "[storage]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    const auto w = random_operand<BlockQ4_K>(q, 70, 512);
    check_product(q, random_operand<Half>(q, 33, 512), transposed(w), true, 0x1p-11);
    const ScopedScratchLimit limit(0);
    check_product(q, w, random_operand<float>(q, 512, 21), false);
    // The blocks run down the columns, so the panels cut through them.
    check_product(q, transposed(w), random_operand<float>(q, 70, 21), false);
    check_product(q, w, transposed(random_operand<BlockQ8_0>(q, 19, 512)), false);
  }
}

TEST_CASE("16-bit weights multiply floats, and 8-bit floats each other", "[storage][races]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    const Index k = size_of(1100, 40);
    const auto weights = random_operand<Half>(q, size_of(37, 18), k);
    check_product(q, weights, transposed(random_operand<float>(q, 1, k)), false);
    if (is_simulated()) continue;
    check_product(q, random_operand<float>(q, 40, k), transposed(weights), true);
    const auto a = random_operand<Float8E4M3>(q, 35, k);
    check_product<BFloat16>(q, a, transposed(random_operand<Float8E5M2>(q, 41, k)), false,
                            kFloat8SumRoundoff);
  }
}

TEST_CASE("scales of rows, columns and blocks apply to either factor", "[storage][races]") {
  const Queue q = make_queue();
  const Index m = size_of(150, 3);
  const Index k = size_of(1100, 130);
  const Index n = size_of(140, 2);
  const auto a = random_operand<Float8E4M3>(q, m, k);
  const auto b = transposed(random_operand<Float8E4M3>(q, n, k));
  check_product(q, with_scales(q, a, 1, k), with_scales(q, b, k, 1), true, kFloat8SumRoundoff);
  check_product(q, with_scales(q, a, 1, 128), with_scales(q, b, 128, 128), false,
                kFloat8SumRoundoff);
  const auto bytes = random_operand<std::int8_t>(q, m, k);
  const auto other_bytes = transposed(random_operand<std::int8_t>(q, n, k, 2));
  const ScopedScratchLimit limit(0);
  check_product(q, with_scales(q, bytes, 128, k), with_scales(q, other_bytes, k, 1), true);
  check_product(q, with_scales(q, bytes, m, 1), with_scales(q, other_bytes, k, n), false);
}

TEST_CASE("int8 sums are exact, up to the most terms", "[storage][races]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    check_integers(q, size_of(35, 2), size_of(36, 3), size_of(2500, 20));
    check_integers(q.with(VendorKernels::kNone), size_of(33, 2), size_of(70, 3), size_of(1301, 19),
                   /*b_runs_along_k=*/false);
    const ScopedScratchLimit limit(0);
    check_integers(q, 5, 3, 20);
  }
  if (is_simulated()) return;
  if (const Queue q = make_queue(); q.device().type() == DeviceType::kGpu) {
    for (const VendorKernels allowed : {VendorKernels::kAll, VendorKernels::kUnpatched}) {
      check_integers(q.with(allowed), 2824, 3000, 144);
      check_integers(q.with(allowed), 1288, 1400, 273, /*b_runs_along_k=*/false);
      check_integers(q.with(allowed), 40, 48, 40'000);
      check_integers(q.with(allowed), 700, 3, 3000);
    }
  }

  const Queue q = make_queue();
  constexpr Index kMost = 131'071;
  std::vector<std::int8_t> extremes(2 * kMost, -128);
  std::fill(extremes.begin() + kMost, extremes.end(), 127);
  const auto a = Buffer<std::int8_t>(q, extremes).matrix(2, kMost, Layout::kRowMajor);
  Buffer<std::int32_t> y(q, 2);
  gemv(q, 1, a, a.row(1), 0, y);
  CHECK(y.read(q) == std::vector<std::int32_t>{-kMost * 128 * 127, kMost * 127 * 127});
  gemv(q, 1, a, a.row(0), 0, y);
  CHECK(y.read(q)[0] == kMost * 128 * 128);
}

TEST_CASE("a batch of int8 that must be copied takes no launch for each item", "[storage]") {
  constexpr Index kItems = 50;
  const Queue q = make_queue();
  std::vector<std::int8_t> bytes;
  std::vector<std::int32_t> wanted;
  for (std::int8_t i = 0; i < kItems; ++i) {
    bytes.insert(bytes.end(), {i, 2, -3, 4});
    wanted.insert(wanted.end(), {i * i - 6, 2 * i + 8, -3 * i - 12, 10});
  }
  const auto a = batch(Buffer<std::int8_t>(q, bytes).matrix(2, 2, Layout::kRowMajor), kItems, 4);
  Buffer<std::int32_t> c(q, 4 * kItems);
  const auto call = [&](const Queue& queue) {
    return gemm(queue, 1, a, a, 0, batch(c.matrix(2, 2, Layout::kRowMajor), kItems, 4));
  };
  CHECK(launch_count(q, call) == 3);
  call(q);
  CHECK(c.read(q) == wanted);
}

TEST_CASE("products of storage formats take batches and epilogues", "[storage]") {
  const Queue q = make_queue();
  Buffer<std::int8_t> bytes(q, {1, 2, 3, 4, -5, -6, 7, 8});
  const Buffer<float> scales(q, {1, 0.5F, 2, 4});
  const auto items = batch(bytes.matrix(2, 2, Layout::kRowMajor), 2, 4);
  Buffer<Half> c(q, 8);
  gemm(q, 1, row_scaled(items, batch(scales.slice(0, 2), 2, 2)),
       col_scaled(transposed(items.item(0)), scales.slice(2, 2)), 0,
       fused(batch(c.matrix(2, 2, Layout::kRowMajor), 2, 4), Activation::kRelu));
  CHECK(c.read(q) == std::vector<Half>{10, 44, 11, 50, 0, 0, 184, 848});

  Buffer<float> weights(q, std::vector<float>(128, 127));
  scal(q, -2, weights.slice(64, 64));
  Buffer<BlockQ8_0> blocks(q, 4);
  const auto w = quantized(blocks, 4, 32);
  copy(q, weights.matrix(4, 32, Layout::kRowMajor), w);
  const Buffer<float> x(q, std::vector<float>(32, 1));
  Buffer<float> y(q, 4);
  const auto add_index = [](auto sum) { return sum + row_index(sum); };
  gemv(q, 1, batch(w.block(0, 0, 2, 32), 2, 2), x, 0, fused(batch(y.slice(0, 2), 2, 2), add_index));
  CHECK(y.read(q) == std::vector<float>{4064, 4065, -8128, -8127});
}

TEST_CASE("a long row of blocks is summed as accurately as one of floats", "[storage]") {
  constexpr Index kLength = 10'000'000;
  for (const Queue& q : in_both_shapes(make_queue())) {
    Buffer<float> x(q, kLength);
    Buffer<BlockQ8_0> blocks(q, kLength / 32);
    Buffer<float> y(q, 1);
    fill(q, 127, x);
    copy(q, x.matrix(1, kLength, Layout::kRowMajor), quantized(blocks, 1, kLength));
    fill(q, 0.1F, x);
    gemv(q, 1, quantized(blocks, 1, kLength), x, 0, y);
    CHECK(std::abs(y.read(q)[0] / 1.27e8 - 1) < 1e-4);
  }
}

}  // namespace
}  // namespace test::storage
