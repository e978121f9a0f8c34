#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

struct EpilogueCase {
  Activation activation = Activation::kNone;
  Placement c{};
  std::int64_t k = 20;
};

long double activated(Activation activation, long double x) {
  if (activation == Activation::kGelu) return x * std::erfc(-x / std::sqrt(2.0L)) / 2;
  return activation == Activation::kRelu && x < 0 ? 0 : x;
}

/// With a bias of each kind. The sums are exact, so only the activation and the store round.
template <class In, class Out = In, class BiasType = Out>
void check_fused(const Queue& queue, const EpilogueCase& work) {
  constexpr std::int64_t kRows = 68;
  constexpr std::int64_t kCols = 36;
  constexpr long double kAlpha = 0.125;
  for (const bool is_per_row : {true, false}) {
    std::mt19937 random;
    const HostMatrix host_a = make_matrix<In>(kRows, work.k, Data::kIntegers, random);
    const HostMatrix host_b = make_matrix<In>(work.k, kCols, Data::kIntegers, random);
    const HostMatrix host_c = make_matrix<Out>(kRows, kCols, Data::kIntegers, random);
    const HostMatrix host_bias =
        make_matrix<BiasType>(is_per_row ? kRows : kCols, 1, Data::kIntegers, random);
    ReferenceResult expected = reference_gemm(kAlpha, host_a, host_b, 1, host_c);
    for (std::size_t i = 0; i < expected.values.size(); ++i) {
      Exact& value = expected.values[i];
      value += host_bias.elements[is_per_row ? i % kRows : i / kRows];
      // OpenCL allows erfc 16 ulp. Rounding its argument x moves it by another x^2.
      expected.magnitudes[i] = 1 + std::norm(value) / 8;
      value.real(activated(work.activation, value.real()));
      expected.magnitudes[i] *= std::abs(value) + 1e-30L;
    }

    PlacedMatrix<In> a(queue, host_a, {Order::kColumns, true}, poison<In>());
    PlacedMatrix<In> b(queue, host_b, {Order::kColumns, true}, poison<In>());
    PlacedMatrix<Out> c(queue, host_c, work.c, guard<Out>());
    PlacedMatrix<BiasType> bias(queue, host_bias, {Order::kScattered, false, true},
                                poison<BiasType>());
    const auto values = bias.view().col(0);
    gemm(queue, kAlpha, a.view(), b.view(), 1,
         fused(c.view(), is_per_row ? row_bias(values) : col_bias(values), work.activation));
    check_result(rounding_of<In, Out>(), c.read(queue), expected, kRows, 32,
                 work.activation == Activation::kGelu ? Data::kRandom : Data::kIntegers);
  }
}

template <class T>
Queue with_kernel(std::size_t kernel, std::int64_t slices = 1) {
  return with_each_product_kernel(make_queue(), detail::kFormatOf<T>, slices).at(kernel);
}

TEST_CASE("each kernel applies a bias and an activation", "[epilogue]") {
  for (std::size_t i = 0; i < (is_full_run() ? 3U : 1U); ++i) {
    check_fused<float>(with_kernel<float>(i), {Activation::kRelu, {Order::kRows}});
    check_fused<Half, Half, float>(with_kernel<Half>((i + 1) % 3),
                                   {Activation::kGelu, {Order::kColumns, true}});
    check_fused<BFloat16, float, BFloat16>(with_kernel<BFloat16>((i + 2) % 3), {Activation::kRelu});
    check_fused<double>(with_kernel<double>((i + 2) % 3), {Activation::kGelu});
    check_fused<ComplexFloat>(with_kernel<ComplexFloat>((i + 2) % 3),
                              {.c = {Order::kScattered, false, true}});
  }
}

TEST_CASE("a split sum and an empty one get the epilogue once", "[epilogue]") {
  check_fused<Half>(with_kernel<Half>(2, 3), {Activation::kGelu});
  check_fused<Half>(make_queue(), {.activation = Activation::kGelu, .k = 0});
}

TEST_CASE("the epilogue comes before the one rounding, and keeps special values", "[epilogue]") {
  const Queue q = forcing(make_queue(), direct());
  // 300 * 300 is beyond Half's range, but the bias brings it back.
  const auto big = filled(q, 1, 1, Half(300));
  const auto c = filled(q, 1, 1, Half(0));
  gemm(q, 1, big, big, 0, fused(c, row_bias(Buffer<float>(q, {-89'999}))));
  CHECK(contents(q, c).front() == 1);

  constexpr float kInf = std::numeric_limits<float>::infinity();
  for (const Activation activation : {Activation::kRelu, Activation::kGelu}) {
    Buffer<float> values(q, {-kInf, kInf, poison<float>(), -100});
    const auto items = batch(values.matrix(2, 1, Layout::kColMajor), 2, 2);
    gemm(q, 0, filled(q, 2, 1, 0.0F), filled(q, 1, 1, 0.0F), 1, fused(items, activation));
    const Floats result = values.read(q);
    CHECK(Floats{result[0], result[1], result[3]} == Floats{0, kInf, 0});
    CHECK(std::isnan(result[2]));
  }
}

TEST_CASE("an epilogue is checked against its output", "[epilogue][errors]") {
  const Queue q = make_queue();
  const auto a = filled(q, 2, 2, 1.0F);
  const auto c = filled(q, 2, 2, 1.0F);
  check_error(StatusCode::kInvalidDimension, "gemm: the bias has 3 elements, not 2",
              [&] { return gemm(q, 1, a, a, 0, fused(c, col_bias(Buffer<float>(q, 3)))); });
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but overlaps the bias",
              [&] { return gemm(q, 1, a, a, 0, fused(c, row_bias(c.col(1)))); });
  check_error(StatusCode::kInvalidValue, "gemm: 5 is not an Activation",
              [&] { return gemm(q, 1, a, a, 0, fused(c, static_cast<Activation>(5))); });
  const auto z = filled(q, 2, 2, ComplexFloat(1));
  check_error(StatusCode::kInvalidValue, "gemm: a complex output takes no activation", [&] {
    return gemm(q, 1, z, z, 0, fused(filled(q, 2, 2, ComplexFloat(1)), Activation::kRelu));
  });
}

}  // namespace
}  // namespace test
