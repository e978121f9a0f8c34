#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "storage/weights.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

// Products whose bounds or offsets only the device knows.

namespace test::storage {
namespace {

using Indices = std::vector<std::int64_t>;

/// Small integers, whose products are exact in every type.
std::vector<float> integers(Index count, Index seed) {
  std::vector<float> values;
  for (Index i = seed; i < seed + count; ++i)
    values.push_back(static_cast<float>(i * i % 251 % 3 - 1));
  return values;
}

template <class T>
MatrixView<T> uploaded(const Queue& q, const Values& values, Layout layout) {
  const Values stored =
      layout == Layout::kRowMajor
          ? values
          : Values::of(values.cols, values.rows, [&](Index i, Index j) { return values.at(j, i); });
  return Buffer<T>(q, std::vector<T>(stored.all.begin(), stored.all.end()))
      .matrix(values.rows, values.cols, layout);
}

/// Checks C = 2 A B - C, where `experts` has each group's transposed B below the last one's.
template <class T>
void check_groups(const Queue& q, const Indices& bounds, Index rows, const auto& experts,
                  const Values& weights, Layout layout) {
  const Index n = weights.rows / (std::ssize(bounds) - 1);
  const Index k = weights.cols;
  CAPTURE(rows, n, k, layout);
  const Values x{rows, k, integers(rows * k, 5)};
  Values wanted{rows, n, integers(rows * n, 9)};
  const auto a = uploaded<T>(q, x, layout);
  const auto c = uploaded<T>(q, wanted, layout);
  const Buffer<std::int64_t> on_device(q, bounds);
  const auto call = [&](const Queue& queue) {
    return grouped_gemm(queue, 2, a, on_device, transposed(experts), -1, c);
  };
  CHECK(launch_count(q, call) == 1);
  call(q);
  for (std::size_t g = 0; g + 1 < bounds.size(); ++g) {
    for (Index at = bounds[g] * n; at < bounds[g + 1] * n; ++at) {
      float sum = 0;
      for (Index l = 0; l < k; ++l)
        sum += x.at(at / n, l) * weights.at(static_cast<Index>(g) * n + at % n, l);
      float& element = wanted.all[static_cast<std::size_t>(at)];
      element = 2 * sum - element;
    }
  }
  CHECK(c.read(q, Layout::kRowMajor) == std::vector<T>(wanted.all.begin(), wanted.all.end()));
}

template <class T>
void check_groups(const Queue& q, const Indices& bounds, Index rows, Index n, Index k,
                  Layout layout = Layout::kRowMajor) {
  const Index groups = std::ssize(bounds) - 1;
  const Values weights{groups * n, k, integers(groups * n * k, 1)};
  const auto all = uploaded<T>(q, weights, Layout::kRowMajor);
  check_groups<T>(q, bounds, rows, batch(all.block(0, 0, n, k), groups, n * k), weights, layout);
}

TEST_CASE("each group of rows takes its own factor, and other rows stay", "[grouped][races]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    check_groups<float>(q, {2, 3, 3, 37, 37, 41}, 43, 9, 7);
    if (is_simulated()) continue;
    check_groups<float>(q, {0, 130, 131, 400, 400, 517}, 517, 33, 45, Layout::kColMajor);
    check_groups<Half>(q, {0, 1, 300, 300, 428, 429, 700}, 700, 520, 136);
    check_groups<float>(q, {0, 0, 1, 3}, 3, 70, 64);
    check_groups<float>(q, {1, 4, 6}, 7, 5, 0);
  }
}

TEST_CASE("groups take quantised experts", "[grouped]") {
  constexpr Index kGroups = 4;
  constexpr Index kOutputs = 40;
  constexpr Index kInputs = 96;
  // Each block's largest weight makes its step 1.
  Values weights{kGroups * kOutputs, kInputs, integers(kGroups * kOutputs * kInputs, 1)};
  for (std::size_t i = 0; i < weights.all.size(); i += 32) weights.all[i] = -8;
  for (const Queue& q : in_both_shapes(make_queue())) {
    Buffer<BlockQ4_0> blocks(q, weights.all.size() / 32);
    const auto all = quantized(blocks, weights.rows, kInputs);
    copy(q, uploaded<float>(q, weights, Layout::kRowMajor), all);
    const auto experts =
        batch(all.block(0, 0, kOutputs, kInputs), kGroups, kOutputs * kInputs / 32);
    check_groups<Half>(q, {0, 3, 3, 50, 61}, 61, experts, weights, Layout::kRowMajor);
  }
}

TEST_CASE("bad bounds touch nothing outside the output", "[grouped][races]") {
  constexpr std::int64_t kHuge = std::numeric_limits<std::int64_t>::max();
  for (const Queue& q : in_both_shapes(make_queue())) {
    const auto a = filled(q, 43, 7, 1.0F);
    const auto experts = batch(filled(q, 7, 27, 1.0F).block(0, 0, 7, 9), 3, 63);
    for (const Indices& bounds : {Indices{-kHuge, kHuge, -5, 1000}, Indices{40, 20, 30, 0}}) {
      Buffer<float> all(q, std::vector<float>(std::size_t{45} * 9, -1));
      const auto c = all.matrix(45, 9, Layout::kRowMajor).block(1, 0, 43, 9);
      // Such groups may overlap, and would race for the same rows.
      if (is_simulated() && bounds[0] < 0) continue;
      grouped_gemm(q, 1, a, Buffer<std::int64_t>(q, bounds), experts, 0, c);
      const std::vector<float> found = all.read(q);
      CHECK(std::count(found.begin(), found.begin() + 9, -1.0F) == 9);
      CHECK(std::count(found.end() - 9, found.end(), -1.0F) == 9);
    }
  }
}

TEST_CASE("grouped_gemm refuses what does not fit", "[grouped]") {
  const Queue q = make_queue();
  const auto a = filled(q, 6, 2, 1.0F);
  const auto b = filled(q, 2, 9, 1.0F).block(0, 0, 2, 3);
  const auto c = filled(q, 6, 3, 1.0F);
  const Buffer<std::int64_t> bounds(q, {0, 2, 6});
  check_error(StatusCode::kInvalidDimension,
              "grouped_gemm: the vector of bounds has 3 elements, not 4",
              [&] { return grouped_gemm(q, 1, a, bounds, batch(b, 3, 6), 0, c); });
  check_error(StatusCode::kInvalidMatrixB,
              "grouped_gemm: B must be a strided batch, and not nested",
              [&] { return grouped_gemm(q, 1, a, bounds, batch(b, {0, 6}), 0, c); });
  check_error(StatusCode::kInvalidDimension, "grouped_gemm: A is 6x3 but B is 2x3",
              [&] { return grouped_gemm(q, 1, c, bounds, batch(b, 2, 6), 0, c); });
}

TEST_CASE("a batch reads its offsets on the device when each call runs", "[grouped][races]") {
  const Queue q = make_queue();
  Buffer<float> rows(q, {1, 2, 3, 4, 5, 6, 7, 8});
  Buffer<std::int64_t> chosen(q, {99, 2, -1, 0});
  const auto picked = batch(rows.slice(2, 2), chosen.slice(1, 3), 2);
  Buffer<float> out(q, 6);
  const auto outs = batch(out.slice(0, 2), 3, 2);
  transform(q, [](auto x) { return 2 * x; }, picked, outs);
  CHECK(out.read(q) == std::vector<float>{14, 16, 2, 4, 6, 8});

  // An offset that would leave the buffer counts as the nearest that does not.
  chosen.write(q, std::vector<std::int64_t>{0, 1, std::numeric_limits<std::int64_t>::min(), 3});
  axpy(q, -1, picked, outs);
  CHECK(out.read(q) == std::vector<float>{9, 10, 1, 2, -1, 0});
  gemv(q, 1, out.matrix(2, 2, Layout::kRowMajor), batch(out.slice(4, 2), 3, 0), 0, picked);
  CHECK(rows.read(q) == std::vector<float>{-9, -1, 3, 4, -9, -1, -9, -1});

  check_error(StatusCode::kInvalidValue, "batch: the unit is 0, and not positive",
              [&] { return batch(rows.slice(0, 2), chosen, 0); });
  check_error(StatusCode::kInvalidValue,
              "batch: offsets on the device must have a stride of 1, and not 2",
              [&] { return batch(rows.slice(0, 2), chosen.slice(0, 2, 2)); });
}

TEST_CASE("a batch of one item reads its offset too", "[grouped]") {
  const Queue q = make_queue();
  const Buffer<std::int64_t> second(q, Indices{1});
  Buffer<float> weights(q, {10, 100});
  Buffer<float> y(q, {0, 0});
  const auto chosen = batch(weights.matrix(1, 1, Layout::kRowMajor), second);
  gemv(q, 1, chosen, weights.slice(0, 1), 0, y.slice(0, 1));
  axpy(q, 2, weights.slice(0, 1), batch(y.slice(0, 1), second));
  CHECK(y.read(q) == std::vector<float>{1000, 20});
  trsm(q, Side::kLeft, 1, lower(chosen), batch(y.matrix(1, 1, Layout::kRowMajor), 1, 0));
  Buffer<std::int64_t> info(q, 1);
  potrf(q, lower(chosen), info);
  CHECK(y.read(q)[0] == 10);
  CHECK(weights.read(q) == std::vector<float>{10, 10});
}

TEST_CASE("the device chooses the experts of a batch, in any format", "[grouped]") {
  constexpr Index kSide = 64;
  const Queue q = make_queue();
  const Buffer<std::int64_t> chosen(q, {2, 0});
  const auto check = [&](const auto& all, Index unit, Index tokens) {
    const auto x = random_operand<Half>(q, tokens, kSide).view;
    const auto first = all.block(0, 0, kSide, kSide);
    Buffer<float> found(q, 2 * tokens * kSide);
    Buffer<float> wanted(q, found.size());
    const auto items = [&](Buffer<float>& y) {
      return batch(y.matrix(tokens, kSide, Layout::kRowMajor), 2, tokens * kSide);
    };
    gemm(q, 1, x, transposed(batch(first, chosen, unit)), 0, items(found));
    gemm(q, 1, x, transposed(batch(first, {2 * unit, 0})), 0, items(wanted));
    CHECK(found.read(q) == wanted.read(q));
  };
  for (const Index tokens : {1, 80}) {
    check(random_operand<Half>(q, 3 * kSide, kSide).view, kSide * kSide, tokens);
    check(random_operand<BlockQ8_0>(q, 3 * kSide, kSide).view, kSide * kSide / 32, tokens);
  }
}

}  // namespace
}  // namespace test::storage
