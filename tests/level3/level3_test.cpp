#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <tuple>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

enum class Routine { kSymm, kHemm, kSyrk, kHerk, kSyr2k, kHer2k, kGemmt, kTrmm };

/// The structured operand has `order`. `other` is the general operand's other size.
struct Level3Case {
  Routine routine = Routine::kSymm;
  std::int64_t order = 1;
  std::int64_t other = 1;
  Side side = Side::kLeft;
  Pattern pattern{Storage::kDense, Pattern::kAll, 0};
  std::array<Placement, 3> placements{};
  Exact alpha{2, -1};
  Exact beta{-3, 2};
  bool device_scalars = false;
  Data data = Data::kIntegers;

  [[nodiscard]] bool updates_triangle() const {
    return routine >= Routine::kSyrk && routine <= Routine::kGemmt;
  }
  [[nodiscard]] bool is_hermitian_update() const {
    return routine == Routine::kHerk || routine == Routine::kHer2k;
  }
};

struct HostOperands {
  HostMatrix a;
  HostMatrix b;
  HostMatrix c;
};

ReferenceResult reference(const Level3Case& work, Exact alpha, const HostOperands& host,
                          Exact beta) {
  const auto& [a, b, c] = host;
  const Routine routine = work.routine;
  if (!work.updates_triangle()) {
    Symmetry symmetry = routine == Routine::kHemm ? Symmetry::kHermitian : Symmetry::kSymmetric;
    if (routine == Routine::kTrmm) symmetry = Symmetry::kNone;
    const HostMatrix whole = expanded(a, work.pattern, symmetry);
    const HostMatrix& general = routine == Routine::kTrmm ? c : b;
    return work.side == Side::kLeft ? reference_gemm(alpha, whole, general, beta, c)
                                    : reference_gemm(alpha, general, whole, beta, c);
  }
  const bool conjugates = work.is_hermitian_update();
  const bool is_rank_2 = routine == Routine::kSyr2k || routine == Routine::kHer2k;
  const HostMatrix right = transpose(is_rank_2 || routine == Routine::kGemmt ? b : a, conjugates);
  ReferenceResult result = reference_gemm(alpha, a, right, beta, c);
  if (is_rank_2)
    add_product(result, conjugates ? std::conj(alpha) : alpha, b, transpose(a, conjugates));
  keep_stored(result, work.order, work.pattern);
  return result;
}

/// Each coefficient comes as a Scalar<T> and as a Real<T>.
template <class T, class Full, class Part>
Event call(const Queue& q, const Level3Case& work, const std::array<Full, 2>& full,
           const std::array<Part, 2>& real, PlacedMatrix<T>& a, PlacedMatrix<T>& b,
           PlacedMatrix<T>& c) {
  const auto& [alpha, beta] = full;
  switch (work.routine) {
    case Routine::kSymm:
      return symm(q, work.side, alpha, a.triangle(), b.view(), beta, c.view());
    case Routine::kHemm:
      return hemm(q, work.side, alpha, a.triangle(), b.view(), beta, c.view());
    case Routine::kSyrk:
      return syrk(q, alpha, a.view(), beta, c.triangle());
    case Routine::kHerk:
      return herk(q, real[0], a.view(), real[1], c.triangle());
    case Routine::kSyr2k:
      return syr2k(q, alpha, a.view(), b.view(), beta, c.triangle());
    case Routine::kHer2k:
      return her2k(q, alpha, a.view(), b.view(), real[1], c.triangle());
    case Routine::kGemmt:
      return gemmt(q, alpha, a.view(), transposed(b.view()), beta, c.triangle());
    default:
      return trmm(q, work.side, alpha, a.triangle(), c.view());
  }
}

template <class T>
void check_level3(const Queue& queue, const Level3Case& work) {
  const Routine routine = work.routine;
  INFO("routine " << static_cast<int>(routine) << ", order " << work.order << ", other "
                  << work.other << ", side " << static_cast<int>(work.side) << ", " << work.pattern
                  << "; alpha " << work.alpha << "; beta " << work.beta << "; A "
                  << work.placements[0] << "; B " << work.placements[1] << "; C "
                  << work.placements[2]);
  const auto alpha =
      narrowed<Scalar<T>>(routine == Routine::kHerk ? work.alpha.real() : work.alpha);
  auto beta = narrowed<Scalar<T>>(work.is_hermitian_update() ? work.beta.real() : work.beta);
  if (routine == Routine::kTrmm) beta = 0;

  std::mt19937 random(static_cast<unsigned>(work.order + 1000 * work.other));
  const auto square = [&] { return make_matrix<T>(work.order, work.order, work.data, random); };
  const auto general = [&] {
    const HostMatrix tall = make_matrix<T>(work.order, work.other, work.data, random);
    return work.updates_triangle() || work.side == Side::kLeft ? tall : transpose(tall);
  };
  HostOperands host = work.updates_triangle() ? HostOperands{general(), general(), square()}
                                              : HostOperands{square(), general(), general()};
  if (work.is_hermitian_update()) host.c = expanded(host.c, work.pattern, Symmetry::kHermitian);
  const ReferenceResult expected = reference(work, widened(alpha), host, widened(beta));

  if (routine == Routine::kHemm) poison_imaginary_diagonal(host.a);
  if (work.is_hermitian_update() && work.beta != Exact(1)) poison_imaginary_diagonal(host.c);
  if (work.alpha == Exact(0)) {
    poison(host.a);
    poison(host.b);
  }
  if ((routine == Routine::kTrmm ? work.alpha : work.beta) == Exact(0)) poison(host.c);

  PlacedMatrix<T> a(queue, host.a, work.placements[0], poison<T>(),
                    work.updates_triangle() ? Pattern{} : work.pattern);
  PlacedMatrix<T> b(queue, host.b, work.placements[1], poison<T>());
  PlacedMatrix<T> c(queue, host.c, work.placements[2], guard<T>(),
                    work.updates_triangle() ? work.pattern : Pattern{});
  const std::array full{alpha, beta};
  const std::array real{std::real(alpha), std::real(beta)};
  const Buffer device_full(queue, full);
  const Buffer device_real(queue, real);
  const Event done =
      work.device_scalars
          ? call(queue, work, std::array{device_full.scalar(0), device_full.scalar(1)},
                 std::array{device_real.scalar(0), device_real.scalar(1)}, a, b, c)
          : call(queue, work, full, real, a, b, c);
  check_result(rounding_of<T>(), c.read(queue.after(done)), expected, host.c.rows,
               work.updates_triangle() ? 2 * work.other : work.order, work.data);
}

/// All that costs no further program: triangles, sizes and coefficients.
template <class T>
void check_in_one_variant(const Queue& queue, Level3Case work) {
  for (const bool is_lower : {true, false}) {
    work.pattern = {Storage::kDense, is_lower ? Pattern::kAll : 0, is_lower ? 0 : Pattern::kAll};
    // Aligned operands keep their packets only in sizes that are multiples of four.
    const std::int64_t odd = work.placements[0].aligned ? 0 : 1;
    for (const auto [order, other] : {std::array<std::int64_t, 2>{0, 4},
                                      {4, 0},
                                      {4 - odd, 8 - odd},
                                      {68 + odd, 36 + odd},
                                      {132 - odd, 20 - odd}}) {
      work.order = order;
      work.other = other;
      work.pattern.is_unit = work.routine == Routine::kTrmm && !work.pattern.is_unit;
      work.device_scalars = !work.device_scalars;
      check_level3<T>(queue, work);
    }
    Level3Case special = work;
    special.data = Data::kRandom;
    special.beta = 0;
    check_level3<T>(queue, special);
    special.device_scalars = true;
    special.alpha = 0;
    special.beta = is_lower ? 0 : 2;
    check_level3<T>(queue, special);
  }
}

/// Each side, layout, alignment and conjugation is a program. A full run takes many, and a quick
/// one gives each pair of routine and kernel one type and one of those.
template <class T>
void check_routine_in(Routine routine) {
  constexpr detail::Format kType = detail::kFormatOf<T>;
  constexpr std::array kOrders{Order::kColumns, Order::kRows, Order::kColumns, Order::kRows,
                               Order::kScattered};
  const std::vector<Queue> queues = with_each_product_kernel(make_queue(), kType);
  const bool is_hermitian =
      routine == Routine::kHemm || routine == Routine::kHerk || routine == Routine::kHer2k;
  for (std::size_t kernel = 0; kernel < queues.size(); ++kernel) {
    const std::size_t turn = static_cast<std::size_t>(routine) + 2 * kernel;
    const bool is_own_turn = index_of(kType) == (is_hermitian ? 2 + kernel % 2 : turn % 6);
    std::mt19937 random(static_cast<unsigned>(turn * 6) + static_cast<unsigned>(index_of(kType)));
    for (int draw = 0; draw < (is_full_run() ? 3 : is_own_turn ? 1 : 0); ++draw) {
      INFO("kernel " << kernel);
      Level3Case work{.routine = routine, .side = random() % 2 == 0 ? Side::kLeft : Side::kRight};
      const bool aligned = random() % 2 == 0;
      for (Placement& placement : work.placements)
        placement = {kOrders.at(random() % kOrders.size()), aligned, random() % 2 == 0};
      check_in_one_variant<T>(queues[kernel], work);
    }
  }
}

void check_routine(Routine routine) {
  const auto in_each = [&]<class... T>(std::tuple<T...>) { (check_routine_in<T>(routine), ...); };
  in_each(std::tuple<ALL_ELEMENT_TYPES>());
}

TEST_CASE("symm", "[level 3]") { check_routine(Routine::kSymm); }
TEST_CASE("hemm", "[level 3]") { check_routine(Routine::kHemm); }
TEST_CASE("syrk", "[level 3]") { check_routine(Routine::kSyrk); }
TEST_CASE("herk", "[level 3]") { check_routine(Routine::kHerk); }
TEST_CASE("syr2k", "[level 3]") { check_routine(Routine::kSyr2k); }
TEST_CASE("her2k", "[level 3]") { check_routine(Routine::kHer2k); }
TEST_CASE("gemmt", "[level 3]") { check_routine(Routine::kGemmt); }
TEST_CASE("trmm", "[level 3]") { check_routine(Routine::kTrmm); }

TEST_CASE("symm and trmm on both sides, as planned for this device", "[level 3]") {
  for (const Routine routine : {Routine::kSymm, Routine::kTrmm}) {
    for (const Side side : {Side::kLeft, Side::kRight}) {
      check_level3<float>(make_queue(), {routine, 290, 75, side});
    }
  }
}

TEST_CASE("a wide trmm takes each tile once, in bands of several rows", "[level 3]") {
  const Queue q = forcing(make_queue(), tiled({16, 16, 16, 4, 4}));
  for (const Side side : {Side::kLeft, Side::kRight}) {
    for (const Pattern& pattern :
         {Pattern{Storage::kDense, Pattern::kAll, 0}, Pattern{Storage::kDense, 0, Pattern::kAll}}) {
      // The five rows of tiles make bands of 2 and of 4, so the last band is cut short.
      for (const std::int64_t width : {1601, 2101})
        check_level3<float>(q, {Routine::kTrmm, 77, width, side, pattern});
    }
  }
}

TEST_CASE("split sums keep to their structure", "[level 3]") {
  const Queue queue =
      with_each_product_kernel(make_queue(), detail::formats::kComplexFloat, 3).at(1);
  for (const Routine routine : {Routine::kHerk, Routine::kTrmm})
    check_in_one_variant<ComplexFloat>(queue, {routine});
}

TEST_CASE("trmm and a 16-bit syr2k go in panels under a low scratch limit", "[level 3]") {
  const ScopedScratchLimit scope(0);
  for (const Pattern& pattern :
       {Pattern{Storage::kDense, Pattern::kAll, 0}, Pattern{Storage::kDense, 0, Pattern::kAll}}) {
    check_level3<float>(make_queue(), {Routine::kTrmm, 300, 200, Side::kLeft, pattern});
    check_level3<Half>(make_queue(), {.routine = Routine::kSyr2k,
                                      .order = 150,
                                      .other = 30,
                                      .pattern = pattern,
                                      .data = Data::kRandom});
  }
}

TEST_CASE("a 16-bit syr2k copies its factors, unless they are much larger than C", "[level 3]") {
  const Queue q = make_queue();
  for (const auto [order, depth] : {std::array<std::int64_t, 2>{70, 25}, {12, 201}}) {
    CAPTURE(order, depth);
    const auto factor = filled(q, order, depth, Half(1));
    const auto c = filled(q, order, order, Half(0));
    const auto choices =
        explain(q, [&](const Queue& trial) { syr2k(trial, 1, factor, factor, 0, lower(c)); });
    CHECK((choices.front().kernel == "map") == (order > depth));

    for (const Order order_of_a : {Order::kColumns, Order::kRows}) {
      Level3Case work{.routine = Routine::kSyr2k, .order = order, .other = depth};
      work.data = Data::kRandom;
      work.placements[0].order = order_of_a;
      check_level3<Half>(q, work);
    }
  }
}

TEST_CASE("a panel of trmm does not multiply the results of another", "[level 3]") {
  const ScopedScratchLimit scope(0);
  const Queue q = make_queue();
  const auto a = filled(q, 201, 201, 1.0F);
  fill(q, 3e38F, a.col(0).slice(73, 128));
  const auto b = filled(q, 201, 96, 4.0F);
  trmm(q, Side::kLeft, 1, lower(a), b);
  CHECK(b.scalar(72, 0).read(q) == 292);
}

TEST_CASE("a herk that changes nothing keeps an imaginary diagonal", "[level 3]") {
  const Queue q = forcing(make_queue(), direct());
  const auto c = filled(q, 1, 1, ComplexFloat(1, 7));
  const Buffer<float> zero(q, {0});
  herk(q, 0, filled(q, 1, 1, ComplexFloat(1)), 1, lower(c));
  herk(q, zero.scalar(0), filled(q, 1, 1, ComplexFloat(1)), 1, lower(c));
  CHECK(contents(q, c).front() == ComplexFloat(1, 7));
}

TEMPLATE_TEST_CASE("syrk fills its triangle under every tile shape", "[level 3]", float, double,
                   ComplexDouble) {
  constexpr std::int64_t kOrder = 129;
  for (const detail::TileShape& shape : detail::tile_shapes(detail::kFormatOf<TestType>)) {
    INFO(shape.tile_m << " x " << shape.tile_n);
    const Queue q = forcing(make_queue(), tiled(shape));
    for (const bool is_lower : {true, false}) {
      const auto c = filled(q, kOrder, kOrder, TestType(0));
      syrk(q, 1, filled(q, kOrder, 1, TestType(1)), 0, is_lower ? lower(c) : upper(c));
      const auto ones = filled(q, kOrder, kOrder, TestType(1));
      CHECK((contents(q, c) == (is_lower ? lower(ones) : upper(ones)).read(q, Layout::kColMajor)));
    }
  }
}

TEST_CASE("a thin trmm that a CPU splits along k leaves no partial sum unwritten", "[level 3]") {
  constexpr std::int64_t kOrder = 4096;
  detail::DeviceFacts device = context_of(make_queue()).facts;
  device.type = DeviceType::kCpu;
  device.compute_units = 2;
  device.vector_bytes = 32;
  const Queue q = simulating(make_queue(), device).with(VendorKernels::kNone);
  const auto ones = filled(q, kOrder, kOrder, 1.0F);
  // Each call finds the other triangle's sums in scratch.
  for (const bool is_lower : {true, false, true}) {
    const auto b = filled(q, kOrder, 2, 1.0F);
    trmm(q, Side::kLeft, 1, is_lower ? lower(ones) : upper(ones), b);
    std::vector<float> counts;
    for (std::int64_t row = 0; row < kOrder; ++row)
      counts.push_back(static_cast<float>(is_lower ? row + 1 : kOrder - row));
    CHECK((b.col(1).read(q) == counts));
  }
}

}  // namespace
}  // namespace test
