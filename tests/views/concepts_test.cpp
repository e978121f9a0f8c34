#include <array>
#include <complex>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"

namespace test {
namespace {

using namespace clblast;

using FloatMatrix = MatrixView<float>;
using ConstFloatMatrix = MatrixView<const float>;
using HalfMatrix = MatrixView<Half>;
using ComplexMatrix = MatrixView<std::complex<float>>;

template <class A, class B, class C, class Alpha = int>
concept Multiplies = requires(Queue q, Alpha alpha, A a, B b, C c) { gemm(q, alpha, a, b, 0, c); };

template <class Operand, class Host>
concept WritesAsync =
    requires(Queue q, Operand operand) { operand.write_async(q, std::declval<Host>()); };

TEST_CASE("gemm takes the operands that it should, and no others", "[concepts]") {
  STATIC_REQUIRE(Multiplies<ConstFloatMatrix, FloatMatrix, FloatMatrix>);
  STATIC_REQUIRE(Multiplies<HalfMatrix, HalfMatrix, FloatMatrix, double>);
  STATIC_REQUIRE(Multiplies<HalfMatrix, HalfMatrix, HalfMatrix, Half>);
  STATIC_REQUIRE(Multiplies<ComplexMatrix, ComplexMatrix, ComplexMatrix, ScalarView<const float>>);
  STATIC_REQUIRE_FALSE(Multiplies<FloatMatrix, FloatMatrix, ConstFloatMatrix>);
  STATIC_REQUIRE(Multiplies<FloatMatrix, HalfMatrix, FloatMatrix>);
  STATIC_REQUIRE_FALSE(Multiplies<FloatMatrix, FloatMatrix, HalfMatrix>);
  STATIC_REQUIRE_FALSE(Multiplies<MatrixView<int>, MatrixView<int>, MatrixView<int>>);
  STATIC_REQUIRE_FALSE(Multiplies<VectorView<float>, FloatMatrix, FloatMatrix>);
  STATIC_REQUIRE_FALSE(Multiplies<FloatMatrix, FloatMatrix, FloatMatrix, std::complex<float>>);
  STATIC_REQUIRE_FALSE(Multiplies<FloatMatrix, FloatMatrix, FloatMatrix, ScalarView<double>>);
}

TEST_CASE("constness reaches from a buffer to its views", "[concepts]") {
  STATIC_REQUIRE(WritableVector<Buffer<float>&>);
  STATIC_REQUIRE(WritableVector<const VectorView<float>&>);
  STATIC_REQUIRE(VectorOperand<const Buffer<float>&>);
  STATIC_REQUIRE_FALSE(WritableVector<const Buffer<float>&>);
  STATIC_REQUIRE_FALSE(WritableVector<VectorView<const float>>);
  STATIC_REQUIRE_FALSE(VectorOperand<Buffer<int>>);
  STATIC_REQUIRE_FALSE(WritableMatrix<decltype(std::declval<const Buffer<float>&>().matrix(
                           1, 1, Layout::kRowMajor))>);
  STATIC_REQUIRE(std::is_same_v<decltype(FloatMatrix().as_const()), ConstFloatMatrix>);
  STATIC_REQUIRE_FALSE(WritableMatrix<decltype(as_const(std::declval<ComplexMatrix&>()))>);
  STATIC_REQUIRE_FALSE(WritableMatrix<decltype(as_const(ComplexMatrix()))>);
  STATIC_REQUIRE(std::is_same_v<decltype(as_const(std::declval<Buffer<std::complex<float>>&>())),
                                VectorView<const std::complex<float>>>);
  STATIC_REQUIRE(std::is_assignable_v<FloatMatrix&, FloatMatrix>);
  STATIC_REQUIRE_FALSE(std::is_assignable_v<FloatMatrix, FloatMatrix>);
  STATIC_REQUIRE_FALSE(std::is_constructible_v<FloatMatrix, ConstFloatMatrix>);
  STATIC_REQUIRE_FALSE(std::is_copy_constructible_v<Buffer<float>>);
}

TEST_CASE("16-bit types compute in float", "[concepts]") {
  STATIC_REQUIRE(std::is_same_v<Scalar<BFloat16>, float>);
  STATIC_REQUIRE(std::is_same_v<Real<const Half>, float>);
  STATIC_REQUIRE(std::is_same_v<Real<std::complex<double>>, double>);
}

TEST_CASE("an asynchronous write refuses a temporary", "[concepts]") {
  STATIC_REQUIRE(WritesAsync<Buffer<float>, std::vector<float>&>);
  STATIC_REQUIRE_FALSE(WritesAsync<Buffer<float>, std::vector<float>>);
  STATIC_REQUIRE(WritesAsync<VectorView<float>, std::span<float>>);
  STATIC_REQUIRE_FALSE(WritesAsync<VectorView<float>, std::array<float, 2>>);
  STATIC_REQUIRE_FALSE(WritesAsync<VectorView<const float>, std::vector<float>&>);
}

}  // namespace
}  // namespace test
