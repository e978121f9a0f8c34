#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test::fused_functions {
namespace {

using namespace clblast;

/// Two items of C = f(A B + C, G, s, t), which takes each kind of input and each part of the
/// position.
template <class T>
void check_product(const Queue& q, Order order, std::int64_t m, std::int64_t n, std::int64_t k) {
  std::mt19937 random;
  const HostMatrix a = make_matrix<T>(m, k, Data::kSigns, random);
  const HostMatrix b = make_matrix<T>(k, 2 * n, Data::kSigns, random);
  const HostMatrix c = make_matrix<T>(m, 2 * n, Data::kSigns, random);
  const HostMatrix gate = make_matrix<T>(m, 2 * n, Data::kSigns, random);
  const HostMatrix shift = make_matrix<T>(m, 1, Data::kIntegers, random);
  ReferenceResult expected = reference_gemm(1, a, b, 1, c);
  for (std::size_t at = 0; at < expected.values.size(); ++at) {
    const std::int64_t i = static_cast<std::int64_t>(at) % m;
    const std::int64_t j = static_cast<std::int64_t>(at) / m;
    const std::int64_t offset = (i + 2 * (j % n)) % 7 - j / n;
    expected.values[at] = expected.values[at] * gate(i, j) + shift(i, 0) * Exact(j < n ? 2 : 3) +
                          static_cast<long double>(offset);
  }

  using S = Scalar<T>;
  PlacedMatrix<T> on_a(q, a, {Order::kColumns}, poison<T>());
  PlacedMatrix<T> on_b(q, b, {Order::kColumns}, poison<T>());
  PlacedMatrix<S> on_c(q, c, {order}, guard<S>());
  PlacedMatrix<T> on_gate(q, gate, {Order::kScattered, false, true}, poison<T>());
  PlacedMatrix<S> on_shift(q, shift, {Order::kRows}, poison<S>());
  const auto halves = [&](const auto& whole) {
    return batch(whole.block(0, 0, whole.rows(), n), 2, n * whole.col_stride());
  };
  const auto function = [](auto x, auto g, auto s, auto t) {
    return x * g + s * t + ((row_index(x) + 2 * col_index(x)) % 7 - item_index(x));
  };
  gemm(q, 1, on_a.view(), halves(on_b.view()), 1,
       fused(halves(on_c.view()), function, halves(on_gate.view()), per_row(on_shift.view().col(0)),
             per_item(Buffer<S>(q, {S(2), S(3)}))));
  check_result(rounding_of<T, S>(), on_c.read(q), expected, m, k, Data::kIntegers);
}

TEST_CASE("each product kernel applies a fused function", "[expressions][races]") {
  const std::vector<Queue> queues = with_each_product_kernel(make_queue(), detail::formats::kFloat);
  for (std::size_t i = 0; i < queues.size(); ++i)
    check_product<float>(queues[i], i % 2 == 0 ? Order::kRows : Order::kColumns, 37, 21, 9);
  check_product<ComplexFloat>(forcing(make_queue(), direct(3)), Order::kRows, 9, 5, 30);
}

TEST_CASE("a fused function keeps its place in thin products and in panels", "[expressions]") {
  for (const Queue& q : in_both_shapes(make_queue()))
    check_product<float>(q, Order::kRows, 1, 70, 40);
  for (const Queue& q : with_each_tensor_shape(make_queue(), detail::formats::kHalf)) {
    const ScopedScratchLimit limit(1 << 20);
    check_product<Half>(q, Order::kRows, 601, 533, 555);
  }
}

TEST_CASE("gemv takes an epilogue", "[expressions][races]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    const auto ones = filled(q, 40, 600, 1.0F);
    Buffer<float> y(q, Floats(40, 1));
    const Buffer<Half> gate(q, Floats(40, 0.5));
    const auto function = [](auto v, auto g) { return v * g + col_index(v); };
    for (const float alpha : {0.0F, 1.0F}) {
      y.write(q, Floats(40, 2));
      gemv(q, alpha, ones, ones.row(0), 1, fused(y, function, gate));
      CHECK(y.scalar(39).read(q) == 300 * alpha + 1 + 39);
    }
  }
}

TEST_CASE("SiLU and GELU's tanh form are activations", "[expressions]") {
  const Queue q = make_queue();
  const auto one = filled(q, 1, 1, 1.0F);
  Buffer<float> y(q, 1);
  const Buffer<float> bias(q, {-2});
  gemv(q, 1, one, one.col(0), 0, fused(y, row_bias(bias), Activation::kSilu));
  CHECK(std::abs(y.read(q)[0] + 0.26894142) < 1e-7);
  gemv(q, 2, one, one.col(0), 0, fused(y, Activation::kGeluTanh));
  CHECK(std::abs(y.read(q)[0] - 1.9545977) < 5e-7);
}

TEST_CASE("a fused function is checked against its product", "[expressions][errors]") {
  const Queue q = make_queue();
  const auto a = filled(q, 2, 2, 1.0F);
  const auto c = filled(q, 2, 2, 1.0F);
  const auto times = [](auto x, auto y) { return x * y; };
  check_error(StatusCode::kInvalidValue,
              "gemm: a fused function sees one element, so it cannot reduce a row",
              [&] { return gemm(q, 1, a, a, 0, fused(c, [](auto x) { return row_sum(x); })); });
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but overlaps input 1",
              [&] { return gemm(q, 1, a, a, 0, fused(c, times, c)); });
  check_error(StatusCode::kInvalidDimension, "gemv: input 1 has 3 elements but y has 2", [&] {
    return gemv(q, 1, a, a.col(0), 0, fused(c.col(0), times, Buffer<float>(q, 3)));
  });
}

}  // namespace
}  // namespace test::fused_functions
