#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gpus/described.hpp"
#include "solvers/matrices.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

// Each routine by LAPACK's residual ratios, on batches whose items are of different kinds.

namespace test::solvers {
namespace {

using namespace clblast;

/// One placement and one queue, for all routines and sizes.
template <class T>
class Residuals {
 public:
  Residuals(const Queue& queue, Placement placement) : q_(queue), placement_(placement) {}

  /// The next matrices have that shape, and take turns at the kinds.
  void use(Index rows, Index cols, Index count) {
    rows_ = rows;
    cols_ = cols;
    kinds_.clear();
    for (Index item = 0; item < count; ++item)
      kinds_.push_back(static_cast<Kind>(turn_++ % kKinds));
    infos_ = Buffer<Index>(q_, std::vector<Index>(kinds_.size(), -1));
  }

  void check_cholesky(bool is_lower) {
    const auto triangle = [=](const auto& matrices) {
      return is_lower ? lower(matrices) : upper(matrices);
    };
    const std::vector<HostMatrix> given = matrices(true);
    const std::vector<HostMatrix> stored = with_other_triangle(given, is_lower);
    Items<T> a(q_, stored, placement_);
    potrf(q_, triangle(a.matrices()), infos_);
    check_infos();
    const std::vector<HostMatrix> factors = a.read(q_);
    for_full_ranks([&](std::size_t i) {
      const HostMatrix u = upper_part(is_lower ? adjoint(factors[i]) : factors[i], rows_);
      check_small(adjoint(u) * u - given[i], norm(given[i]));
    });
    CHECK(keeps_other_triangle(factors, stored));
    check_solves(given, [&](const auto& b) { potrs(q_, triangle(a.matrices()), b); });
    Items<T> again(q_, stored, placement_);
    check_solves(given, [&](const auto& b) { posv(q_, triangle(again.matrices()), b, infos_); });
    check_infos();
  }

  void check_lu() {
    const Index order = std::min(rows_, cols_);
    const std::vector<HostMatrix> given = matrices();
    Items<T> a(q_, given, placement_);
    Buffer<Index> all_pivots(q_, 2 * order * std::ssize(given));
    const auto pivots = batch(all_pivots.slice(0, order, 2), std::ssize(given), 2 * order);
    getrf(q_, a.matrices(), pivots, infos_);
    check_infos();
    const std::vector<HostMatrix> factors = a.read(q_);
    for (std::size_t i = 0; i < given.size(); ++i) {
      CAPTURE(i, kinds_[i]);
      HostMatrix permuted = given[i];
      Index row = 0;
      for (const Index pivot : pivots.item(static_cast<Index>(i)).read(q_)) {
        REQUIRE((pivot >= row && pivot < rows_));
        for (Index j = 0; j < cols_; ++j) std::swap(permuted(row, j), permuted(pivot, j));
        ++row;
      }
      const HostMatrix l = unit_lower_part(factors[i], order);
      check_small(l * upper_part(factors[i], order) - permuted, norm(given[i]));
      // Pivoting compares |Re| + |Im|.
      CHECK(std::all_of(l.elements.begin(), l.elements.end(), [](Exact x) {
        return std::norm(x) <= (ComplexElement<T> ? 2.001 : 1.001);
      }));
    }
    if (rows_ != cols_) return;

    for (const Transpose op : {Transpose::kNo, Transpose::kYes, Transpose::kConjugate}) {
      std::vector<HostMatrix> systems = given;
      for (HostMatrix& one : systems) {
        if (op != Transpose::kNo) one = transpose(one, op == Transpose::kConjugate);
      }
      check_solves(systems, [&](const auto& b) { getrs(q_, op, a.matrices(), pivots, b); });
    }
    getri(q_, a.matrices(), pivots, infos_);
    check_infos();
    const std::vector<HostMatrix> inverses = a.read(q_);
    for_full_ranks([&](std::size_t i) { check_inverse(inverses[i], given[i]); });
    Items<T> again(q_, given, placement_);
    check_solves(given, [&](const auto& b) { gesv(q_, again.matrices(), pivots, b, infos_); });
    check_infos();
  }

  /// The triangles are a positive matrix's, which keeps their inverses within range.
  void check_trtri(bool is_lower) {
    const std::vector<HostMatrix> stored = with_other_triangle(matrices(true), is_lower);
    Items<T> a(q_, stored, placement_);
    trtri(q_, is_lower ? lower(a.matrices()) : upper(a.matrices()), infos_);
    check_infos();
    const std::vector<HostMatrix> inverses = a.read(q_);
    const auto part = [&](const HostMatrix& m) {
      return upper_part(is_lower ? adjoint(m) : m, rows_);
    };
    for_full_ranks([&](std::size_t i) { check_inverse(part(inverses[i]), part(stored[i])); });
    CHECK(keeps_other_triangle(inverses, stored));
  }

  void check_qr() {
    const Index order = std::min(rows_, cols_);
    const std::vector<HostMatrix> given = matrices();
    Items<T> a(q_, given, placement_);
    Items<T> tau(q_, random_items(order, 1), {Order::kScattered, false, !placement_.conjugated});
    geqrf(q_, a.matrices(), tau.vectors());
    const std::vector<HostMatrix> factors = a.read(q_);
    const std::vector<HostMatrix> taus = tau.read(q_);
    const auto q_times = [&](std::size_t i, const HostMatrix& c) {
      return times_q(factors[i], taus[i], c);
    };
    for (std::size_t i = 0; i < given.size(); ++i)
      check_small(q_times(i, upper_part(factors[i], rows_)) - given[i], norm(given[i]));

    // Q^H and Q^T are checked by what Q makes of their results.
    const std::vector<HostMatrix> c = random_items(rows_, 3);
    Items<T> left(q_, c, placement_);
    Items<T> back(q_, c, placement_);
    Items<T> right(q_, c, placement_);
    unmqr(q_, Side::kLeft, Transpose::kNo, a.matrices(), tau.vectors(), left.matrices());
    unmqr(q_, Side::kLeft, Transpose::kConjugate, a.matrices(), tau.vectors(), back.matrices());
    unmqr(q_, Side::kRight, Transpose::kYes, a.matrices(), tau.vectors(),
          transposed(right.matrices()));
    for (std::size_t i = 0; i < given.size(); ++i) {
      check_small(left.read(q_)[i] - q_times(i, c[i]), norm(c[i]));
      check_small(q_times(i, back.read(q_)[i]) - c[i], norm(c[i]));
      check_small(right.read(q_)[i] - q_times(i, c[i]), norm(c[i]));
    }
    if (rows_ < cols_) return;

    const Index fewer = order - order / 4;
    ungqr(q_, a.matrices(),
          batch(tau.vectors().item(0).slice(0, fewer), std::ssize(given),
                std::ssize(given) > 1
                    ? tau.vectors().item(1).offset() - tau.vectors().item(0).offset()
                    : 0));
    const std::vector<HostMatrix> formed = a.read(q_);
    for (std::size_t i = 0; i < given.size(); ++i) {
      check_small(
          formed[i] - times_q(factors[i], block(taus[i], 0, fewer, 1), identity(rows_, cols_)), 1);
      check_small(adjoint(formed[i]) * formed[i] - identity(cols_, cols_), 1);
    }
  }

  void check_gels() {
    const Index longer = std::max(rows_, cols_);
    std::vector<HostMatrix> given = matrices();
    for (std::size_t i = 0; i < given.size() && rows_ < cols_; ++i)
      given[i] = adjoint(test_matrix<T>(kinds_[i], cols_, rows_, random_));
    const std::vector<HostMatrix> sides = right_hand_sides(given, longer);
    Items<T> a(q_, given, placement_);
    Items<T> b(q_, sides, placement_);
    gels(q_, a.matrices(), b.matrices(), infos_);
    check_infos();
    const std::vector<HostMatrix> solutions = b.read(q_);
    for_full_ranks([&](std::size_t i) {
      const HostMatrix x = block(solutions[i], 0, cols_, sides[i].cols);
      const HostMatrix wanted = block(sides[i], 0, rows_, x.cols);
      const HostMatrix residual = given[i] * x - wanted;
      const long double size = norm(given[i]) * norm(x) + norm(wanted);
      if (rows_ >= cols_) return check_small(adjoint(given[i]) * residual, norm(given[i]) * size);
      check_small(residual, size);
      if (kinds_[i] == Kind::kRandom) check_is_least(given[i], x);
    });
  }

 private:
  static constexpr long double kThreshold = 30;  // LAPACK's.

  void check_small(const HostMatrix& residual, long double size) const {
    const auto order = static_cast<long double>(std::max({rows_, cols_, Index{1}}));
    CHECK(norm(residual) <=
          kThreshold * order * std::numeric_limits<Real<T>>::epsilon() / 2 * size);
  }

  void check_inverse(const HostMatrix& inverse, const HostMatrix& a) const {
    check_small(inverse * a - identity(rows_, rows_), norm(a) * norm(inverse));
  }

  /// The least solution lies in the span of A's rows, so nothing is left of it without its parts
  /// along those.
  void check_is_least(const HostMatrix& a, HostMatrix x) const {
    const long double size = norm(x);
    HostMatrix basis = adjoint(a);
    for (Index k = 0; k < rows_; ++k) {
      const HostMatrix v = block(basis, k, cols_, 1);
      const HostMatrix dual = HostMatrix{1, 1, {Exact(1) / (adjoint(v) * v)(0, 0)}} * adjoint(v);
      x = x - v * (dual * x);
      basis = basis - v * (dual * basis);
    }
    check_small(x, size);
  }

  std::vector<HostMatrix> matrices(bool is_positive = false) {
    std::vector<HostMatrix> items;
    for (const Kind kind : kinds_)
      items.push_back(test_matrix<T>(kind, rows_, cols_, random_, is_positive));
    return items;
  }

  std::vector<HostMatrix> random_items(Index rows, Index cols) {
    std::vector<HostMatrix> items(kinds_.size());
    for (HostMatrix& item : items) item = make_matrix<T>(rows, cols, Data::kRandom, random_);
    return items;
  }

  /// Of about the size of each matrix, so that the solutions are in range.
  std::vector<HostMatrix> right_hand_sides(const std::vector<HostMatrix>& systems, Index rows) {
    std::vector<HostMatrix> sides = random_items(rows, turn_++ % 2 == 0 ? 1 : 5);
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const long double size =
          norm(systems[i]) / static_cast<long double>(std::max<Index>(rows, 1));
      for (Exact& element : sides[i].elements) element = widened(narrowed<T>(element * size));
    }
    return sides;
  }

  /// What must not be read holds NaN.
  static std::vector<HostMatrix> with_other_triangle(std::vector<HostMatrix> items, bool is_lower) {
    for (HostMatrix& a : items) {
      a = tabulated(a.rows, a.cols, [&](Index i, Index j) {
        return i == j || (i > j) == is_lower ? a(i, j) : kNotANumber;
      });
    }
    return items;
  }

  static bool keeps_other_triangle(const std::vector<HostMatrix>& found,
                                   const std::vector<HostMatrix>& stored) {
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (std::size_t at = 0; at < found[i].elements.size(); ++at) {
        if (std::isnan(stored[i].elements[at].real()) && !std::isnan(found[i].elements[at].real()))
          return false;
      }
    }
    return true;
  }

  template <class Solve>
  void check_solves(const std::vector<HostMatrix>& systems, Solve solve) {
    const std::vector<HostMatrix> sides = right_hand_sides(systems, rows_);
    Items<T> b(q_, sides, placement_);
    solve(b.matrices());
    const std::vector<HostMatrix> x = b.read(q_);
    for_full_ranks([&](std::size_t i) {
      check_small(systems[i] * x[i] - sides[i], norm(systems[i]) * norm(x[i]));
    });
  }

  template <class Check>
  void for_full_ranks(Check check) const {
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
      CAPTURE(i, kinds_[i]);
      if (kinds_[i] != Kind::kRankDeficient) check(i);
    }
  }

  void check_infos() {
    std::vector<Index> wanted;
    for (const Kind kind : kinds_)
      wanted.push_back(
          kind == Kind::kRankDeficient && rows_ * cols_ > 0 ? zero_column(rows_, cols_) + 1 : 0);
    CHECK(infos_.read(q_) == wanted);
    infos_.write(q_, std::vector<Index>(wanted.size(), -1));
  }

  Queue q_;
  Placement placement_;
  std::mt19937 random_;
  Index rows_ = 0;
  Index cols_ = 0;
  int turn_ = 0;
  std::vector<Kind> kinds_;
  Buffer<Index> infos_;
};

struct Size {
  Index rows, cols, count;
};

template <class T>
void check_sizes(const Queue& queue, Placement placement, const std::vector<Size>& sizes) {
  Residuals<T> residuals(queue, placement);
  for (const auto& size : sizes) {
    CAPTURE(placement, size.rows, size.cols, size.count);
    residuals.use(size.rows, size.cols, size.count);
    residuals.check_lu();
    residuals.check_qr();
    residuals.check_gels();
    if (size.rows != size.cols) continue;
    residuals.check_cholesky(placement.order != Order::kRows);
    residuals.check_trtri(placement.conjugated);
  }
}

/// The device as a GPU of that family would be planned for. The products' simplest kernel compiles
/// quickest, and they have their own tests.
Queue as_gpu(const char* name) {
  const Queue queue = make_queue();
  detail::DeviceFacts facts = gpu_named(name).facts();
  facts.compute_units = 2;
  return forcing(simulating(queue, facts), direct());
}

TEMPLATE_TEST_CASE("small items of every kind are solved", "[solvers]", float, ComplexDouble) {
  check_sizes<TestType>(
      make_queue(), {Order::kRows, false, true},
      {{0, 0, 2}, {1, 1, 7}, {7, 7, 12}, {32, 32, 6}, {20, 6, 6}, {3, 8, 6}, {5, 0, 1}, {0, 5, 1}});
}

TEST_CASE("large matrices are solved", "[solvers]") {
  const Index order = is_cpu(context_of(make_queue()).facts) && !is_full_run() ? 150 : 600;
  check_sizes<double>(make_queue(), {},
                      {{order, order, 1}, {2 * order + 1, 70, 1}, {67, order, 1}});
}

TEST_CASE("a GPU's panels are right in registers and streamed", "[solvers][races]") {
  const Index order = is_simulated() ? 37 : 140;
  check_sizes<float>(as_gpu("gfx906"), {}, {{7, 7, 19}, {order, order, 3}, {290, 19, 2}});
  if (!is_simulated()) return;
  check_sizes<ComplexDouble>(as_gpu("gfx906"), {}, {{9, 9, 2}});
  check_sizes<ComplexDouble>(in_both_shapes(make_queue()).front(), {}, {{9, 9, 2}});
}

TEMPLATE_TEST_CASE("LU is right in panels whose width is no power of two", "[solvers]", float,
                   ComplexDouble) {
  const Queue queue = make_queue();
  detail::DeviceFacts facts = gpu_named("gfx906").facts();
  facts.family = detail::Family::kNvidia;
  Residuals<TestType> residuals(forcing(simulating(queue, facts), direct()), {});
  for (const Size& size : {Size{20, 20, 6}, Size{90, 90, 6}, Size{107, 107, 2}, Size{130, 41, 1}}) {
    CAPTURE(size.rows, size.cols);
    residuals.use(size.rows, size.cols, size.count);
    residuals.check_lu();
  }
}

// This hangs unless each work-group gets a thread, as with POCL_MAX_PTHREAD_COUNT=16.
TEST_CASE("panels are right in work-groups that wait for each other", "[.waiting]") {
  const Queue queue = make_queue();
  detail::DeviceFacts facts = context_of(queue).facts;
  REQUIRE(facts.compute_units >= 16);
  facts = gpu_named("gfx906").facts();
  facts.driver = detail::Driver::kNvidia;
  facts.compute_units = 6;
  Index chained_launches = 0;
  const Queue waiting =
      inspecting(forcing(simulating(queue, facts), direct()), [&](detail::Plan& plan) {
        for (const detail::Launch& launch : plan.launches)
          chained_launches += std::string_view(launch.text->name).ends_with("_panel") &&
                                      variant_of(launch).find("CHAINED=1") != std::string::npos
                                  ? 1
                                  : 0;
      });
  check_sizes<double>(waiting, {}, {{700, 37, 1}, {300, 20, 2}});
  CHECK(chained_launches > 0);
}

TEMPLATE_TEST_CASE("every type is solved in every layout and under any scratch limit",
                   "[.all_solvers]", float, double, ComplexFloat, ComplexDouble) {
  const std::array placements{Placement{Order::kColumns, true},
                              Placement{Order::kRows, false, true}, Placement{Order::kScattered}};
  std::size_t turn = index_of(detail::kFormatOf<TestType>);
  for (const Queue& queue : {make_queue(), as_gpu("gfx906")}) {
    for (const Index limit : {Index{0}, Index{256} << 20}) {
      const ScopedScratchLimit scope(limit);
      check_sizes<TestType>(
          queue, placements.at(turn++ % placements.size()),
          {{16, 16, 40}, {33, 33, 7}, {100, 100, 6}, {270, 270, 1}, {700, 41, 1}, {40, 300, 2}});
    }
  }
}

}  // namespace
}  // namespace test::solvers
