#include <cstdint>
#include <limits>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/plans.hpp"
#include "support/queues.hpp"

namespace test::solver_errors {
namespace {

using namespace clblast;
using Integers = std::vector<std::int64_t>;

TEST_CASE("a solver takes a vector, and returns its info or leaves it on the device", "[solvers]") {
  const Queue q = make_queue();
  Buffer<float> a(q, {4, 2, 2, 5});
  Buffer<float> b(q, {8, 12});
  const auto square = a.matrix(2, 2, Layout::kColMajor);
  CHECK(potrf(q, lower(square)).get() == 0);
  potrs(q, lower(square), b);
  CHECK(b.read(q) == Floats{1, 2});

  a.write(q, {0, 2, 1, 3});
  b.write(q, {2, 8});
  Buffer<std::int64_t> pivots(q, 2);
  Buffer<std::int64_t> infos(q, {9});
  getrf(q, square, pivots, infos.scalar(0));
  getrs(q, square, pivots, b);
  CHECK(pivots.read(q) == Integers{1, 1});
  CHECK(infos.read(q) == Integers{0});
  CHECK(b.read(q) == Floats{1, 2});

  a.write(q, {0, 2, 7, 0});
  CHECK(trtri(q, unit_lower(square)).get() == 0);
  CHECK(a.read(q) == Floats{0, -2, 7, 0});
}

TEST_CASE("NaN, Inf and wild pivots keep a solver within its operands", "[solvers][races]") {
  constexpr std::int64_t kOrder = 9;
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const float special : {poison<float>(), std::numeric_limits<float>::infinity()}) {
      const auto a = filled(q, kOrder, kOrder, special);
      Buffer<std::int64_t> pivots(q, kOrder);
      getrf(q, a, pivots).event().wait();
      for (const std::int64_t pivot : pivots.read(q)) CHECK((pivot >= 0 && pivot < kOrder));
      CHECK(potrf(q, lower(filled(q, kOrder, kOrder, special))).get() == (special > 0 ? 2 : 1));
    }
    Buffer<float> b(q, {3, 4});
    const Buffer<std::int64_t> wild(q, {-1, std::numeric_limits<std::int64_t>::max()});
    getrs(q, Buffer<float>(q, {1, 0, 0, 1}).matrix(2, 2, Layout::kColMajor), wild, b);
    CHECK(b.read(q) == Floats{3, 4});
  }
}

TEST_CASE("small items take one launch, and no plan exceeds its scratch", "[solvers]") {
  for (Target target : {cpu(2), large_gpu(), nvidia_gpu(90)}) {
    for (int routine = 0; routine < static_cast<int>(Solver::kFindZero); ++routine) {
      for (const Format type : std::vector<Format>{formats::kFloat, formats::kComplexDouble}) {
        const auto plan_for = [&](Index order, Index count) {
          SolverProblem problem{
              static_cast<Solver>(routine),       column_major(order, order, type),
              column_major(order, 1, kOpaque<8>), column_major(order, 1, type),
              column_major(order, 2, type),       column_major(1, 1, kOpaque<8>)};
          if (problem.routine <= Solver::kPosv || problem.routine == Solver::kTrtri)
            problem.a = triangle_of("", problem.a, Triangle::kLower, false);
          problem.edit_operands(
              [=](auto&... operand) { ((operand.batch = {1, count, 2 * order * order}), ...); });
          return plan_of(plan_solver, problem, target);
        };
        CAPTURE(routine, name_of(type), target.device.compute_capability);
        target.scratch_bytes = 256 * kMebibyte;
        CHECK(plan_for(32, 5000).launches.size() == 1);
        target.scratch_bytes = kMebibyte;
        CHECK(plan_for(1500, 1).scratch_bytes <= kMebibyte);
        CHECK(plan_for(90, 300).scratch_bytes <= kMebibyte);
      }
    }
  }
}

TEST_CASE("operands that do not fit a solver are refused, with nothing written",
          "[solvers][errors]") {
  const Queue q = make_queue();
  const auto a = filled(q, 3, 3, 1.0F);
  const auto wide = filled(q, 2, 3, 1.0F);
  Buffer<float> b(q, Floats(2, 1));
  Buffer<std::int64_t> pivots(q, Integers(3, 0));
  using enum StatusCode;
  check_error(kInvalidDimension, "posv: A is 3x3 but B is 2x1; it needs 3 rows",
              [&] { return posv(q, lower(a), b); });
  check_error(kInvalidDimension, "gels: A is 2x3 but B is 2x1; it needs 3 rows",
              [&] { return gels(q, wide, b); });
  check_error(kInvalidDimension, "getrf: A is 2x3 but there are 3 pivots, not 2",
              [&] { return getrf(q, wide, pivots); });
  check_error(kInvalidDimension, "getri: A is 2x3, which is not square",
              [&] { return getri(q, wide, pivots); });
  check_error(kInvalidDimension, "geqrf: A is 3x3 but tau has 2 elements, not 3",
              [&] { return geqrf(q, a, b); });
  check_error(kInvalidDimension, "ungqr: A is 2x3, but Q has no more columns than rows",
              [&] { return orgqr(q, wide, b); });
  check_error(kInvalidDimension, "unmqr: A is 2x3 but C is 3x3; it needs 2 columns",
              [&] { return ormqr(q, Side::kRight, Transpose::kYes, wide, b, a); });
  check_error(kInvalidMatrixA, "potrf: A must not have a unit diagonal",
              [&] { return potrf(q, unit_lower(a)); });
  check_error(kInvalidMatrixB, "getrs: B is written, but overlaps A",
              [&] { return getrs(q, a, pivots, a.col(0)); });
  check_error(kInvalidVectorX, "getrf: pivots is written, but overlaps info",
              [&] { return getrf(q, a, pivots, pivots.scalar(1)); });
  check_error(kInvalidBatchCount, "potrf: info has 3 items but A has 1",
              [&] { return potrf(q, lower(a), pivots); });
  check_error(kInvalidBatchCount, "geqrf: tau has 1 items but A has 3",
              [&] { return geqrf(q, batch(a.block(0, 0, 3, 1), 3, 3), b.slice(0, 1)); });
  check_error(kInvalidValue, "getrs: 0 is not a Transpose",
              [&] { return getrs(q, Transpose{}, a, pivots, b); });
  CHECK(contents(q, a) == Floats(9, 1));
  CHECK(b.read(q) == Floats(2, 1));
}

}  // namespace
}  // namespace test::solver_errors
