#include <algorithm>
#include <cstddef>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/internals.hpp"
#include "support/queues.hpp"

// Each planner is called by an outer one, which keeps data in scratch and has taken a window of the
// batch. The result must be that of the planner called alone, on each item of the window.

namespace test::nesting {
namespace {

using namespace clblast;
using namespace clblast::detail;

constexpr Index kItems = 5;
constexpr Span kOuterWindow{1, 4};
constexpr Span kInnerWindow{1, 2};  // So items 2 and 3.
constexpr Index kKeptFloats = 5000;

/// Three batches of rows x cols matrices. A planner may take any part of them.
struct Operands {
  Matrix a;
  Matrix b;
  Matrix c;

  void edit_operands(auto edit) { edit(a, b, c); }
};

struct Case {
  const char* name;
  Index rows;
  Index cols;
  bool takes_scratch;  ///< On a CPU or on a GPU, if not on both.
  Planner<Operands> planner;
};

Matrix column(const Matrix& matrix) { return cols_of(matrix, {0, 1}); }
Matrix scalar(const Matrix& matrix, Index row) { return part(matrix, {row, 1}, {0, 1}); }
Matrix square(const Matrix& matrix) { return cols_of(matrix, {0, matrix.rows}); }
Matrix unit_lower(const Matrix& matrix) {
  return triangle_of("", square(matrix), Triangle::kLower, true);
}

/// Its first bytes, as 64-bit integers. Small positive floats make pivots that lie outside a
/// matrix.
Matrix as_pivots(Matrix matrix) {
  matrix.offset /= 2;
  matrix.batch.inner_stride /= 2;
  matrix.format = kOpaque<8>;
  return part(matrix, {0, 4}, {0, 1});
}

/// They run in float.
std::vector<Case> cases_in_float() {
  static constexpr Convolution kGeometry{.image = {4, 4}, .kernel = {2, 2}};
  using P = PlanBuilder;
  using O = const Operands&;
  return {
      {"axpby", 40, 1, false,
       [](P p, O o) {
         plan_map(p, {.operation = MapOperation::kAxpby,
                      .alpha = {2.0},
                      .beta = {1.0},
                      .x = o.a,
                      .u = o.c});
       }},
      {"swap", 40, 1, false,
       [](P p, O o) { plan_map(p, {.operation = MapOperation::kSwap, .u = o.b, .v = o.c}); }},
      {"rotg", 4, 1, false,
       [](P p, O o) {
         plan_rotg(p, {{scalar(o.c, 0), scalar(o.c, 1), scalar(o.c, 2), scalar(o.c, 3)}});
       }},
      {"rotmg", 5, 1, false,
       [](P p, O o) {
         plan_rotmg(p, {{scalar(o.b, 0), scalar(o.b, 1), scalar(o.b, 2), scalar(o.b, 3)}, o.c});
       }},
      {"dot", 70000, 1, true,
       [](P p, O o) { plan_reduce(p, {Reduction::kDot, o.a, o.b, scalar(o.c, 1)}); }},
      {"omatcopy", 40, 40, false,
       [](P p, O o) { plan_matrix_copy(p, {{2.0}, transpose(o.a), o.c}); }},
      {"copy of bits", 6, 5, false, [](P p, O o) { plan_bit_copy(p, {{}, o.a, o.c}); }},
      {"laswp", 8, 8, false, [](P p, O o) { plan_swap_rows(p, {o.c, as_pivots(o.a)}); }},
      {"im2col", 16, 9, false,
       [](P p, O o) { plan_patch_copy(p, {true, &kGeometry, column(o.a), rows_of(o.c, {0, 4})}); }},
      {"ger", 20, 20, false,
       [](P p, O o) {
         plan_rank_update(p, {1, Symmetry::kNone, {1.0}, column(o.a), column(o.b), o.c});
       }},
      {"symv", 300, 300, true,
       [](P p, O o) {
         plan_matvec(p, {{1.0},
                         triangle_of("", o.a, Triangle::kLower, false),
                         Symmetry::kSymmetric,
                         column(o.b),
                         {1.0},
                         column(o.c)});
       }},
      {"trmv", 60, 60, true, [](P p, O o) { plan_trmv(p, {{}, unit_lower(o.a), column(o.c)}); }},
      {"trsv", 600, 600, false, [](P p, O o) { plan_trsv(p, {{}, unit_lower(o.a), column(o.c)}); }},
      {"gemm", 8, 9000, true,
       [](P p, O o) { plan_gemm(p, {{1.0}, o.a, transpose(o.b), {1.0}, square(o.c)}); }},
      {"gemm with scales", 40, 40, true,
       [](P p, O o) {
         plan_storage_product(p, {{{1.0}, o.a, o.b, {1.0}, o.c}, {column(o.b), 0}, {o.a, 0, 0}});
       }},
      {"trmm", 40, 40, true, [](P p, O o) { plan_trmm(p, {{1.0}, unit_lower(o.a), o.c}); }},
  };
}

/// They run in Half, whose partial sums need scratch.
std::vector<Case> cases_in_half() {
  using P = PlanBuilder;
  using O = const Operands&;
  return {
      {"syr2k", 40, 40, true,
       [](P p, O o) {
         plan_syr2k(
             p, {{1.0}, o.a, transpose(o.b), {1.0}, triangle_of("", o.c, Triangle::kLower, false)});
       }},
      {"trsm", 130, 130, true, [](P p, O o) { plan_trsm(p, {{1.0}, unit_lower(o.a), o.c}); }},
  };
}

struct Nested {
  Planner<Operands> inner;
  Operands operands;
  Matrix kept;  ///< It gets what the outer planner kept in scratch.
};

void plan_outer(PlanBuilder plan, const Nested& nested) {
  const Matrix kept = plan.reserve(formats::kFloat, kKeptFloats);
  plan_map(plan, {.operation = MapOperation::kFill, .alpha = {77.0}, .u = kept});
  nested.inner(plan, items_of(items_of(nested.operands, kOuterWindow), kInnerWindow));
  plan_map(plan, {.x = kept, .u = nested.kept});
}

/// A sign in one element of every `spacing`, and else zeros, so that even a solution is made of
/// small integers, whatever the order of its sums. Each 8 bytes, read as a pivot, are 0 or far
/// outside the matrix.
template <class T>
std::vector<T> sparse_signs(Index count, Index spacing) {
  std::mt19937 random;
  std::vector<T> values(static_cast<std::size_t>(count), T(0.0F));
  for (T& value : values) {
    if (static_cast<Index>(random()) % spacing == 0) value = T(random() % 2 == 0 ? 1.0F : -1.0F);
  }
  return values;
}

/// Whether it took scratch of its own.
template <class T>
bool check_nested(const Queue& queue, const Case& which) {
  const Index size = which.rows * which.cols;
  const Index spacing = std::max<Index>(std::min(which.rows, which.cols) / 4, 2);
  const std::vector<T> values = sparse_signs<T>(3 * kItems * size, spacing);
  const auto operands_in = [&](Buffer<T>& buffer) {
    const auto operand = [&](Index first) {
      return describe(
          batch(buffer.matrix(which.rows, which.cols, Layout::kColMajor, {}, first * kItems * size),
                kItems, size));
    };
    return Operands{operand(0), operand(1), operand(2)};
  };
  const RoutineCall call{which.name, kFormatOf<T>};

  Buffer<T> alone(queue, values);
  const Operands all = operands_in(alone);
  for (const Index item : {2, 3}) {
    run(call, Internals::of(queue), which.planner,
        {item_of(all.a, item), item_of(all.b, item), item_of(all.c, item)});
  }

  Buffer<T> nested(queue, values);
  Buffer<float> kept(queue, kKeptFloats);
  Index scratch_bytes = 0;
  const Queue watched = inspecting(queue, [&](Plan& plan) { scratch_bytes = plan.scratch_bytes; });
  run(call, Internals::of(watched), plan_outer,
      {which.planner, operands_in(nested), describe(kept)});

  CHECK((alone.read(queue) != values));
  CHECK((nested.read(queue) == alone.read(queue)));
  CHECK((kept.read(queue) == std::vector(kKeptFloats, 77.0F)));
  return scratch_bytes > 4 * kKeptFloats;
}

template <class T>
void check_all(const std::vector<Case>& cases) {
  for (const Case& which : cases) {
    CAPTURE(which.name);
    bool took_scratch = false;
    for (const Queue& queue : in_both_shapes(make_queue()))
      took_scratch = check_nested<T>(queue, which) || took_scratch;
    if (which.takes_scratch) CHECK(took_scratch);
  }
}

TEST_CASE("a nested planner keeps out of the outer one's scratch and batch window", "[nesting]") {
  check_all<float>(cases_in_float());
}

TEST_CASE("a nested planner that cuts its batch to fit scratch keeps to the outer window",
          "[nesting]") {
  const ScopedScratchLimit limit(4 * kKeptFloats + (72 << 10));
  check_all<Half>(cases_in_half());
}

TEST_CASE("scratch is free again when a planner returns, and a failed attempt leaves nothing",
          "[nesting]") {
  const Target target{.device = {}, .scratch_bytes = 3 * kScratchAlignment};
  Plan plan;
  PlanBuilder outer(plan, target);
  CHECK(outer.reserve(formats::kFloat, 1).offset == 0);
  const auto inner = [](PlanBuilder builder) {
    return builder.reserve(formats::kDouble, 1).offset;
  };
  CHECK(inner(outer) == kScratchAlignment / 8);
  CHECK(inner(outer) == kScratchAlignment / 8);

  CHECK(!outer.attempt(kDirectBackend, "", [](PlanBuilder builder) {
    plan_map(builder,
             {.operation = MapOperation::kFill, .u = builder.reserve(formats::kFloat, 2000)});
    return false;
  }));
  CHECK(plan.launches.empty());
  CHECK(plan.scratch_bytes == kScratchAlignment + 8);
  CHECK_THROWS_AS(outer.reserve(kOpaque<1>, 2 * kScratchAlignment + 1), Error);
}

}  // namespace
}  // namespace test::nesting
