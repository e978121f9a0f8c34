// Sums of many equal terms, whose rounding errors do not cancel.

#include <algorithm>
#include <cmath>
#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "support/catch.hpp"
#include "support/queues.hpp"
#include "support/steering.hpp"

namespace test {
namespace {

using namespace clblast;

constexpr std::int64_t kLongSum = 10'000'000;

template <class T>
Buffer<T> equal_terms(const Queue& q, std::int64_t count, float value) {
  return Buffer<T>(q, std::vector<T>(static_cast<std::size_t>(count), T(value)));
}

template <class Number>
void check_within_1e4(Number actual, double exact) {
  CHECK(std::abs(static_cast<double>(std::real(actual)) / exact - 1) < 1e-4);
}

/// Whether a GPU runs the kernels for a CPU. With no scratch to split a long sum, one work-item
/// would then take minutes.
bool is_core_on_gpu(const Queue& q) {
  return target_of(detail::Internals::of(q)).device.type == DeviceType::kCpu &&
         q.device().type() != DeviceType::kCpu;
}

/// Calls `check` for each shape of the kernels, with ample scratch and with none.
template <class Check>
void for_each_way_to_sum(Check check) {
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const std::int64_t limit : {scratch_limit(), std::int64_t{0}}) {
      if (limit == 0 && is_core_on_gpu(q)) continue;
      CAPTURE(target_of(detail::Internals::of(q)).device.type, limit);
      const ScopedScratchLimit scoped(limit);
      check(q);
    }
  }
}

TEST_CASE("reductions of 10^7 equal terms are within 1e-4", "[long_sums]") {
  const Queue plain = make_queue();
  const Buffer<float> x = equal_terms<float>(plain, kLongSum, 0.1F);
  const double term = 0.1F;
  for_each_way_to_sum([&](const Queue& q) {
    check_within_1e4(dot(q, x, x).get(), kLongSum * term * term);
    check_within_1e4(asum(q, x).get(), kLongSum * term);
    check_within_1e4(nrm2(q, x).get(), std::sqrt(kLongSum) * term);
  });
}

TEMPLATE_TEST_CASE("gemv's rows of 10^7 equal terms are within 1e-4", "[long_sums]", float, Half,
                   std::complex<float>) {
  using T = TestType;
  const Queue plain = make_queue();
  const Buffer<T> a = equal_terms<T>(plain, 2 * kLongSum, 0.1F);
  const Buffer<T> x = equal_terms<T>(plain, kLongSum, 1);
  const double exact = kLongSum * static_cast<double>(std::real(Scalar<T>(T(0.1F))));
  for_each_way_to_sum([&](const Queue& q) {
    const auto check = [&](const auto& matrix) {
      CAPTURE(matrix.rows(), matrix.row_stride(), matrix.col_stride());
      Buffer<Scalar<T>> y(q, matrix.rows());
      gemv(q, 1, matrix, x, 0, y);
      for (const Scalar<T> sum : y.read(q)) check_within_1e4(sum, exact);
    };
    for (const Layout layout : {Layout::kRowMajor, Layout::kColMajor}) {
      check(a.matrix(2, kLongSum, layout));
      if (std::same_as<T, float>) check(a.matrix(1, kLongSum, layout));
    }
    if (!std::same_as<T, float>) return;
    check(a.band_matrix(1, kLongSum, 0, kLongSum - 1, Layout::kRowMajor));
    // More rows in the same memory, so that whole blocks are summed and not only edges.
    check(a.strided_matrix(9, kLongSum, 8, 1));
    check(a.strided_matrix(17, kLongSum, 1, 1));
  });
}

TEST_CASE("gemv counts past 2^25", "[long_sums]") {
  const Queue q = make_queue();
  constexpr std::int64_t kCount = 40'000'000;
  const Buffer<float> ones = equal_terms<float>(q, 2 * kCount, 1);
  Buffer<float> y(q, 2);
  gemv(q, 1, ones.matrix(2, kCount, Layout::kRowMajor), ones.slice(0, kCount), 0, y);
  CHECK(y.read(q) == std::vector<float>(2, kCount));
}

TEST_CASE("gemv folds the partial sums of thousands of cores", "[long_sums]") {
  const Queue plain = make_queue();
  detail::DeviceFacts device = context_of(plain).facts;
  device.type = DeviceType::kCpu;
  device.compute_units = 5000;
  const Queue q = simulating(plain, device);
  // Each core's sum is about 2,000, which vanishes if it is added to the first term.
  constexpr float kFirstTerm = 0x1p36F;
  constexpr std::int64_t kRows = 17;
  const Buffer<float> ones = equal_terms<float>(q, kLongSum + kRows, 1);
  Buffer<float> x = equal_terms<float>(q, kLongSum, 1);
  x.scalar(0).write(q, kFirstTerm);
  Buffer<float> y(q, kRows);
  gemv(q, 1, ones.strided_matrix(kRows, kLongSum, 1, 1), x, 0, y);
  for (const float sum : y.read(q)) CHECK(sum - kFirstTerm > 0.75F * kLongSum);
}

// No memory holds a triangle of order 10^7. In these tests a row begins with 2^24 instead, and goes
// on with ones. An accumulator that takes more than one run of them loses them all.
constexpr std::int64_t kWideTriangle = 12'000;
constexpr float kLargeTerm = 0x1p24F;
constexpr float kMostLostTerms = 2100;

TEST_CASE("symv and trmv fold their long rows", "[long_sums]") {
  const Queue plain = make_queue();
  const Buffer<float> ones = equal_terms<float>(plain, 2 * kWideTriangle, 1);
  const auto square = ones.strided_matrix(kWideTriangle, kWideTriangle, 1, 1);
  for_each_way_to_sum([&](const Queue& q) {
    Buffer<float> x = equal_terms<float>(q, kWideTriangle, 1);
    x.scalar(0).write(q, kLargeTerm);
    Buffer<float> y(q, kWideTriangle);
    const auto check_row = [&](const Buffer<float>& sums, std::int64_t row) {
      CHECK(sums.scalar(row).read(q) - kLargeTerm > kWideTriangle - kMostLostTerms);
    };
    symv(q, 1, lower(square), x, 0, y);
    check_row(y, 0);
    check_row(y, kWideTriangle - 1);
    trmv(q, lower(square), x);
    check_row(x, kWideTriangle - 1);
  });
}

TEST_CASE("trsv folds its long rows", "[long_sums]") {
  // In a 16-bit type one work-group solves the whole triangle. This one has ones on the diagonals
  // from kHalf down, so the last unknown is its right-hand side less the first kHalf of the others.
  // Those are ones, and then a large term that cancels the right-hand side.
  constexpr std::int64_t kHalf = 17'000;
  constexpr std::int64_t kOrder = 2 * kHalf;
  std::vector<BFloat16> diagonals(2 * kOrder, 0);
  std::fill_n(diagonals.end() - kHalf, kHalf, 1);
  std::vector<BFloat16> b(kOrder, 1);
  b[kHalf - 1] = b.back() = 2 * kLargeTerm;
  for (const Queue& q : in_both_shapes(make_queue())) {
    if (is_core_on_gpu(q)) continue;
    Buffer<BFloat16> x(q, b);
    trsv(q, unit_lower(Buffer(q, diagonals).strided_matrix(kOrder, kOrder, 1, -1, kOrder)), x);
    CHECK(std::abs(x.scalar(kOrder - 1).read(q) + kHalf) < 0.01F * kHalf);
  }
}

TEST_CASE("an infinite term stays infinite across folds", "[long_sums]") {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  constexpr std::int64_t kCount = 3'000'000;
  const Queue plain = make_queue();
  const Buffer<float> ones = equal_terms<float>(plain, 2 * kCount, 1);
  Buffer<float> x = equal_terms<float>(plain, kCount, 1);
  x.scalar(3).write(plain, kInfinity);
  for_each_way_to_sum([&](const Queue& q) {
    CHECK(asum(q, x).get() == kInfinity);
    CHECK(nrm2(q, x).get() == kInfinity);
    for (const Layout layout : {Layout::kRowMajor, Layout::kColMajor}) {
      Buffer<float> y(q, 2);
      gemv(q, 1, ones.matrix(2, kCount, layout), x, 0, y);
      CHECK(y.read(q) == std::vector<float>(2, kInfinity));
    }
  });
}

}  // namespace
}  // namespace test
