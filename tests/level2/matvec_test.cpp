#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <type_traits>
#include <vector>

#include "support/cases/level2_cases.hpp"
#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

struct MatvecCase {
  std::int64_t m = 1;
  std::int64_t n = 1;
  Level2Placements placements{};
  Pattern pattern{};
  Symmetry symmetry = Symmetry::kNone;
  Exact alpha{2, -1};
  Exact beta{-3, 2};
  bool device_scalars = false;
  Data data = Data::kIntegers;
};

template <class In, class Out = In>
void check_matvec(const Queue& queue, const MatvecCase& work) {
  INFO(work.m << " x " << work.n << ", " << work.pattern << ", symmetry "
              << static_cast<int>(work.symmetry) << "; alpha " << work.alpha << "; beta "
              << work.beta);
  const auto alpha = narrowed<Scalar<In>>(work.alpha);
  const auto beta = narrowed<Scalar<In>>(work.beta);
  std::mt19937 random(static_cast<unsigned>(work.m + 1000 * work.n));
  HostMatrix host_a = make_matrix<In>(work.m, work.n, work.data, random);
  HostMatrix host_x = make_matrix<In>(work.n, 1, work.data, random);
  HostMatrix host_y = make_matrix<Out>(work.m, 1, work.data, random);
  const ReferenceResult expected = reference_gemm(
      widened(alpha), expanded(host_a, work.pattern, work.symmetry), host_x, widened(beta), host_y);
  if (work.symmetry == Symmetry::kHermitian) poison_imaginary_diagonal(host_a);
  if (work.alpha == Exact(0)) {
    poison(host_a);
    poison(host_x);
  }
  if (work.beta == Exact(0)) poison(host_y);

  PlacedMatrix<In> a(queue, host_a, work.placements.a, poison<In>(), work.pattern);
  PlacedMatrix<In> x(queue, host_x, work.placements.x, poison<In>());
  PlacedMatrix<Out> y(queue, host_y, work.placements.y, guard<Out>());
  const auto call = [&](const auto& given_alpha, const auto& given_beta) {
    const auto in = x.view().col(0);
    const auto out = y.view().col(0);
    if constexpr (std::is_same_v<In, Out>) {
      if (work.symmetry == Symmetry::kSymmetric)
        return symv(queue, given_alpha, a.triangle(), in, given_beta, out);
      if (work.symmetry == Symmetry::kHermitian)
        return hemv(queue, given_alpha, a.triangle(), in, given_beta, out);
    }
    if (work.pattern.storage == Storage::kBand)
      return gemv(queue, given_alpha, a.band(), in, given_beta, out);
    return gemv(queue, given_alpha, a.view(), in, given_beta, out);
  };
  const Buffer<Scalar<In>> scalars(queue, {poison<Scalar<In>>(), beta, alpha});
  const Event done =
      work.device_scalars ? call(scalars.scalar(2), scalars.scalar(1)) : call(alpha, beta);
  check_result(rounding_of<In, Out>(), y.read(queue.after(done)), expected, work.m, work.n,
               work.data);
}

TEMPLATE_TEST_CASE("gemv", "[matvec]", ALL_ELEMENT_TYPES) {
  for_level2_placements<TestType>([](const Queue& queue, const Level2Placements& placements) {
    const std::vector<std::array<std::int64_t, 2>> sizes{
        {0, 5}, {5, 0}, {1, 1}, {3, 70}, {70, 3}, {64, 64}, {131, 77}, {1100, 37}, {19, 5000}};
    for (const auto [m, n] : sizes) check_matvec<TestType>(queue, {m, n, placements});
    check_matvec<TestType>(queue,
                           {.m = 150, .n = 333, .placements = placements, .data = Data::kRandom});
  });
}

TEMPLATE_TEST_CASE("gemv from 16 bits to float", "[matvec]", Half, BFloat16) {
  for (const Queue& queue : in_both_shapes(make_queue())) {
    const Order order = std::is_same_v<TestType, Half> ? Order::kColumns : Order::kRows;
    check_matvec<TestType, float>(
        queue, {.m = 70, .n = 333, .placements = {{order}}, .data = Data::kRandom});
  }
}

TEMPLATE_TEST_CASE("gemv on a band", "[matvec]", float, ComplexFloat) {
  for_level2_placements<TestType>([](const Queue& queue, const Level2Placements& placements) {
    const std::vector<std::array<std::int64_t, 2>> widths{
        {0, 0}, {1, 2}, {0, 44}, {70, 33}, {400, 400}};
    for (const auto [below, above] : widths) {
      const Pattern band{Storage::kBand, below, above};
      for (const auto [m, n] :
           {std::array<std::int64_t, 2>{0, 3}, {300, 45}, {45, 300}, {211, 190}})
        check_matvec<TestType>(queue, {m, n, placements, band});
    }
  });
}

TEMPLATE_TEST_CASE("symv and hemv", "[matvec]", ALL_ELEMENT_TYPES) {
  for_level2_placements<TestType>([](const Queue& queue, const Level2Placements& placements) {
    for (const Pattern& pattern : triangle_patterns({0, 3, 50})) {
      for (const std::int64_t n : {0, 1, 6, 97})
        check_matvec<TestType>(queue, {n, n, placements, pattern, Symmetry::kSymmetric});
      for (const std::int64_t n : {5, 270})
        check_matvec<TestType>(queue, {n, n, placements, pattern, Symmetry::kHermitian});
    }
  });
}

TEMPLATE_TEST_CASE("a zero coefficient hides its operands in level 2", "[matvec]", float,
                   ComplexFloat) {
  for (const Queue& queue : in_both_shapes(make_queue())) {
    for (const bool on_device : {false, true}) {
      for (const auto [alpha, beta] :
           {std::array<Exact, 2>{0, 0}, {0, 1}, {0, 2}, {2, 0}, {2, 1}}) {
        MatvecCase work{
            .m = 90, .n = 90, .alpha = alpha, .beta = beta, .device_scalars = on_device};
        check_matvec<TestType>(queue, work);
        work.pattern = {Storage::kPacked, Pattern::kAll, 0};
        work.symmetry = Symmetry::kHermitian;
        check_matvec<TestType>(queue, work);
      }
    }
  }
}

TEST_CASE("gemv with beta = 0 does not read NaN or Inf from y", "[matvec]") {
  const Queue q = make_queue();
  const Buffer<float> a(q, {1, 3, 2, 4});
  Buffer<float> y(q, {kNan, kInf});
  gemv(q, 1, a.matrix(2, 2, Layout::kColMajor), Buffer<float>(q, {1, 1}), 0, y);
  CHECK(y.read(q) == Floats{3, 7});
}

TEST_CASE("an Inf in x reaches only the rows whose band has its column", "[matvec]") {
  constexpr std::int64_t kOrder = 200;
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const std::int64_t width : {2, 44}) {
      for (const Layout layout : {Layout::kColMajor, Layout::kRowMajor}) {
        const Buffer<float> ones(q, Floats(kOrder * 100, 1));
        const auto band = ones.band_matrix(kOrder, kOrder, width, width, layout);
        Buffer<float> x(q, Floats(kOrder, 0));
        Buffer<float> y(q, kOrder);
        x.scalar(101).write(q, kInf);
        Floats expected(kOrder, 0);
        for (std::int64_t i = 101 - width; i <= 101 + width; ++i)
          expected[static_cast<std::size_t>(i)] = kInf;
        gemv(q, 1, band, x, 0, y);
        CHECK(y.read(q) == expected);
        symv(q, 1, lower(band), x, 0, y);
        CHECK(y.read(q) == expected);
      }
    }
  }
}

// Sizes with several tiles each way, too large for a dense matrix on the host.
TEST_CASE("long bands and triangles under any scratch limit", "[matvec]") {
  constexpr std::int64_t kOrder = 9001;
  Floats host_x(kOrder);
  for (std::size_t i = 0; i < host_x.size(); ++i) host_x[i] = static_cast<float>(i * i % 7) - 2;
  const auto window_sums = [&](std::int64_t below, std::int64_t above) {
    Floats sums(kOrder);
    for (std::int64_t i = 0; i < kOrder; ++i) {
      sums[static_cast<std::size_t>(i)] =
          std::accumulate(host_x.begin() + std::max<std::int64_t>(i - below, 0),
                          host_x.begin() + std::min(i + above + 1, kOrder), 0.0F);
    }
    return sums;
  };
  for (const Queue& q : in_both_shapes(make_queue())) {
    const Buffer<float> ones(q, Floats(kOrder * 901, 1));
    const Buffer<float> x(q, host_x);
    Buffer<float> y(q, kOrder);
    for (const std::int64_t limit :
         {std::int64_t{0}, 4 * kOrder, 12 * kOrder, 50 * kOrder, scratch_limit()}) {
      const ScopedScratchLimit scope(limit);
      for (const Layout layout : {Layout::kColMajor, Layout::kRowMajor}) {
        INFO("limit " << limit << ", layout " << static_cast<int>(layout));
        const auto band = ones.band_matrix(kOrder, kOrder, 600, 300, layout);
        gemv(q, 1, band, x, 0, y);
        CHECK((y.read(q) == window_sums(600, 300)));
        symv(q, 1, upper(band), x, 0, y);
        CHECK((y.read(q) == window_sums(300, 300)));
        CHECK(context_of(q).scratch.bytes() <= limit);
      }
    }
  }
}

TEST_CASE("a long sum is split, and gives the same bits every time", "[matvec]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const Order order : {Order::kColumns, Order::kRows}) {
      check_matvec<float>(q, {8, 70001, {{order}}});
    }
    std::mt19937 random;
    PlacedMatrix<float> a(q, make_matrix<float>(40, 20000, Data::kRandom, random), {}, 0);
    Buffer<float> y(q, 40);
    gemv(q, 1, a.view(), a.view().row(0), 0, y);
    const Floats first = y.read(q);
    gemv(q, 1, a.view(), a.view().row(0), 0, y);
    CHECK(y.read(q) == first);
  }
}

}  // namespace
}  // namespace test
