#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;
using Offsets = std::vector<std::int64_t>;

constexpr Layout kColumnWise = Layout::kColMajor;
constexpr std::int64_t kItems = 6;

template <class T>
std::vector<T> integers(std::int64_t count, unsigned seed, Data data = Data::kIntegers) {
  std::mt19937 random(seed);
  std::vector<T> values;
  for (const Exact& value : make_matrix<T>(count, 1, data, random).elements)
    values.push_back(narrowed<T>(value));
  return values;
}

/// Every kind of batch of kItems, for a view of at most `size` elements at the start of a buffer
/// that has room for 8 such.
template <class View>
std::vector<Batch<View>> each_kind_of_batch(const View& first, std::int64_t size) {
  return {batch(first, kItems, size), batch(batch(first, 2, 4 * size), 3, size),
          batch(batch(first, {7 * size}).item(0), kItems, -size),
          batch(first, {3 * size, 0, 7 * size, size, 5 * size, 2 * size})};
}

/// Runs `call(kind, pick, output)` once for a whole batch of each kind, and once for each item with
/// no batch; `pick` gives the batch or the item of an input. Both must leave the same buffer.
template <class T, class MakeView, class Call>
void check_like_its_items(const Queue& queue, const std::vector<T>& old, MakeView view_of,
                          Call call) {
  const auto size = static_cast<std::int64_t>(old.size()) / 8;
  for (std::size_t kind = 0; kind < 4; ++kind) {
    INFO("kind " << kind);
    Buffer<T> together(queue, old);
    Buffer<T> apart(queue, old);
    const auto whole = [](const auto& items) { return items; };
    call(kind, whole, each_kind_of_batch(view_of(together), size)[kind]).wait();
    for (std::int64_t i = 0; i < kItems; ++i) {
      const auto one = [i]<class Operand>(const Operand& items) {
        if constexpr (requires { items.item(i); }) {
          return items.item(i);
        } else {
          return items.scalar(i);
        }
      };
      call(kind, one, each_kind_of_batch(view_of(apart), size)[kind].item(i));
    }
    const std::vector<T> result = together.read(queue);
    CHECK((result == apart.read(queue)));
    CHECK((result != old));
  }
}

TEST_CASE("the items of a batch lie where it says", "[batch]") {
  const Queue q = make_queue();
  const Buffer<float> buffer(q, 80);
  const auto batches = each_kind_of_batch(buffer.matrix(2, 3, kColumnWise, 2, 1), 10);
  const std::array<Offsets, 4> expected{{{1, 11, 21, 31, 41, 51},
                                         {1, 41, 11, 51, 21, 61},
                                         {71, 61, 51, 41, 31, 21},
                                         {31, 1, 71, 11, 51, 21}}};
  for (std::size_t kind = 0; kind < batches.size(); ++kind) {
    Offsets offsets;
    for (std::int64_t i = 0; i < batches[kind].count(); ++i)
      offsets.push_back(transposed(batches[kind]).item(i).offset());
    CHECK(offsets == expected.at(kind));
  }
  CHECK(adjoint(as_const(batches.front())).item(0).rows() == 3);
}

TEMPLATE_TEST_CASE("batched gemm", "[batch]", float, ComplexDouble, Half) {
  using T = TestType;
  constexpr std::int64_t kSize = std::int64_t{70} * 36;
  const Queue base = make_queue();
  const Buffer<T> a(base, integers<T>(8 * kSize, 1));
  const Buffer<T> b(base, integers<T>(8 * kSize, 2));
  const Buffer<Scalar<T>> alphas(base, integers<Scalar<T>>(2 * kItems, 3));
  const Buffer<Real<T>> betas(base, {0, 1, 2, -1, 0, 3});
  const auto queues =
      with_each_product_kernel(base, detail::kFormatOf<T>, ComplexElement<T> ? 2 : 1);
  for (std::size_t kernel = 0; kernel < queues.size(); ++kernel) {
    if (!is_full_run() && kernel != (ComplexElement<T> ? 2 : sizeof(T) / 4)) continue;
    const Queue& q = queues[kernel];
    check_like_its_items(
        q, integers<T>(8 * kSize, 4),
        [](Buffer<T>& c) { return c.matrix(69, 35, kColumnWise, 70); },
        [&](std::size_t kind, auto pick, const auto& c) {
          const auto as = each_kind_of_batch(a.matrix(69, 33, kColumnWise), kSize)[(kind + 1) % 4];
          const auto bs = each_kind_of_batch(b.matrix(35, 33, kColumnWise), kSize)[(kind + 2) % 4];
          if (kind == 0) return gemm(q, 2, as.item(1), pick(transposed(bs)), 1, c);
          return gemm(q, pick(alphas.slice(11, kItems, -2)), pick(as), pick(transposed(bs)),
                      pick(betas.vector()), c);
        });
  }
}

TEST_CASE("batched gemv", "[batch]") {
  constexpr std::int64_t kRows = 52;
  for (const Queue& q : in_both_shapes(make_queue())) {
    // The direct kernel, a tiled one, and one whose sums are split.
    for (const std::int64_t cols : {3, 45, 6000}) {
      const Buffer<float> a(q, integers<float>(8 * kRows * cols, 1));
      const Buffer<float> x(q, integers<float>(8 * cols, 2));
      const Buffer<float> betas(q, {0, 1, 2, -1, 0, 3});
      check_like_its_items(
          q, integers<float>(8 * kRows, 3), [](Buffer<float>& y) { return y.slice(1, kRows - 1); },
          [&](std::size_t kind, auto pick, const auto& y) {
            const auto first =
                a.matrix(kRows - 1, cols, kind % 2 == 0 ? kColumnWise : Layout::kRowMajor);
            const auto as = each_kind_of_batch(first, kRows * cols)[(kind + 1) % 4];
            const auto xs = each_kind_of_batch(x.slice(0, cols), cols)[(kind + 2) % 4];
            return gemv(q, 2, pick(as), pick(xs), pick(betas.vector()), y);
          });
    }
  }
}

TEST_CASE("batched axpy", "[batch]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const std::int64_t size : {3, 1028}) {
      const Buffer<ComplexFloat> x(q, integers<ComplexFloat>(8 * size, 1));
      const Buffer<ComplexFloat> alphas(q, integers<ComplexFloat>(kItems, 2));
      check_like_its_items(
          q, integers<ComplexFloat>(8 * size, 3), [&](auto& y) { return y.slice(0, size - 1); },
          [&](std::size_t kind, auto pick, const auto& y) {
            const auto xs = each_kind_of_batch(x.slice(0, size - 1), size)[(kind + 1) % 4];
            return axpy(q, pick(conjugated(alphas)), pick(xs), y);
          });
    }
  }
}

TEMPLATE_TEST_CASE("batched trsm", "[batch]", float, Half) {
  using T = TestType;
  for (const Queue& q : in_both_shapes(forcing(make_queue(), direct()))) {
    constexpr std::int64_t kOrder = 135;
    // Only the diagonal and the first column, so that the unknowns stay small integers.
    Buffer<T> a(q, std::vector<T>(8 * kOrder * kOrder, T(0)));
    const auto square = a.matrix(kOrder, kOrder, kColumnWise);
    const Buffer<T> column(q, integers<T>(8 * kOrder, 1));
    axpy(q, 1, batch(column.slice(0, kOrder), 8, kOrder), batch(square.col(0), 8, kOrder * kOrder));
    const Buffer<float> alphas(q, {1, 0, 2, -1, 3, 1});
    check_like_its_items(
        q, integers<T>(8 * kOrder * 5, 2),
        [](Buffer<T>& b) { return b.matrix(kOrder, 5, kColumnWise); },
        [&](std::size_t kind, auto pick, const auto& b) {
          const auto as = each_kind_of_batch(square, kOrder * kOrder)[(kind + 1) % 4];
          return trsm(q, Side::kLeft, pick(alphas.vector()), pick(unit_lower(as)), b);
        });
  }
}

TEST_CASE("a 16-bit batched trsm takes its items in panels under a low scratch limit", "[batch]") {
  constexpr std::int64_t kOrder = 129;
  constexpr std::int64_t kCount = 400;
  const ScopedScratchLimit scope(0);
  const Queue q = in_both_shapes(forcing(make_queue(), direct())).back();
  const auto a = filled(q, kOrder, kOrder, Half(0));
  fill(q, 4, a.diagonal());
  const auto b = filled(q, kOrder, kCount, Half(60'000));
  Floats alphas(kCount, 2);
  alphas.back() = 4;
  trsm(q, Side::kLeft, alphas, lower(a), batch(b.block(0, 0, kOrder, 1), kCount, kOrder));
  std::vector<Half> expected(kCount, 30'000);
  expected.back() = 60'000;
  CHECK((b.row(kOrder - 1).read(q) == expected));
}

TEST_CASE("coefficients for each item may come from the host, and a batch may be empty",
          "[batch]") {
  const Queue q = make_queue();
  const Buffer<float> x(q, {1, 2});
  Buffer<float> y(q, Floats(6, 10));
  axpy(q, Floats{1, 2, 3}, x, batch(y.slice(0, 2), 3, 2));
  CHECK(y.read(q) == Floats{11, 12, 12, 14, 13, 16});

  const auto none = batch(y.matrix(2, 2, kColumnWise), Offsets{});
  gemm(q, Floats{}, none, none, 0, none).wait();
  trsm(q, Side::kLeft, 1, lower(none), none).wait();
  gemv(q, 1, none, x, 0, batch(y.slice(0, 2), 0, 2)).wait();
  CHECK(y.read(q) == Floats{11, 12, 12, 14, 13, 16});
}

TEST_CASE("a batch is checked when it is made", "[batch][errors]") {
  const Queue q = make_queue();
  const Buffer<float> buffer(q, 12);
  const auto view = buffer.slice(2, 3);
  check_error(StatusCode::kInsufficientMemoryA,
              "batch: 4 items, 3 apart from offset 2, do not fit in a buffer of 12 elements",
              [&] { return batch(view, 4, 3); });
  check_error(StatusCode::kInsufficientMemoryA, "batch: 2 items, -3 apart...",
              [&] { return batch(view, 2, -3); });
  check_error(StatusCode::kInsufficientMemoryA, "batch: 2 items, 5 apart...",
              [&] { return batch(batch(view, 2, 3), 2, 5); });
  check_error(StatusCode::kInsufficientMemoryA,
              "batch: the item at offset 8 from 2 does not fit in a buffer of 12 elements",
              [&] { return batch(view, {-2, 7, 8}); });
  check_error(StatusCode::kInvalidBatchCount, "batch: -1 is not a number of items",
              [&] { return batch(view, -1, 3); });
  check_error(StatusCode::kInvalidValue, "batch: only a strided batch nests, and only once",
              [&] { return batch(batch(view, {0, 1}), 1, 0); });
  check_error(StatusCode::kInvalidValue, "batch: the view must not be a band or packed",
              [&] { return batch(buffer.packed_matrix(2, Triangle::kLower, kColumnWise), 2, 3); });
  check_error(StatusCode::kInvalidBatchCount, "item: index 2 is outside a batch of 2",
              [&] { return batch(view, 2, 3).item(2); });
}

TEST_CASE("outputs that coincide, and counts that differ, are refused", "[batch][errors]") {
  const Queue q = make_queue();
  const auto a = filled(q, 2, 2, 1.0F);
  Buffer<float> buffer(q, Floats(16, 5));
  const auto c = buffer.matrix(2, 2, kColumnWise);
  for (const auto& items : {batch(c, 2, 0), batch(c, 2, 3), batch(c, {8, 0, 8}),
                            batch(c, {0, 8, 2}), batch(batch(c, 2, 4), 2, 4)}) {
    check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but items of its batch overlap",
                [&] { return gemm(q, 1, a, a, 0, items); });
  }
  check_error(StatusCode::kInvalidBatchCount, "gemm: A has 3 items but C has 1",
              [&] { return gemm(q, 1, batch(a, 3, 0), a, 0, c); });
  check_error(StatusCode::kInvalidBatchCount, "gemm: beta has 3 items but C has 2",
              [&] { return gemm(q, 1, a, a, Floats{1, 2, 3}, batch(c, 2, 4)); });
  check_error(StatusCode::kInvalidVectorY, "axpy: y is written, but overlaps x",
              [&] { return axpy(q, 1, c.col(0), batch(c.col(0), 4, 2)); });
  CHECK(buffer.read(q) == Floats(16, 5));

  // One view, whose items differ, is both input and output.
  gemm(q, 1, batch(c, {0, 4}), a, 0, batch(c, std::vector<std::size_t>{12, 8}));
  CHECK(buffer.slice(7, 2).read(q) == Floats{5, 10});
}

}  // namespace
}  // namespace test
