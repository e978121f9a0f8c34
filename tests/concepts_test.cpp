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

using Floats = MatrixView<float>;
using ConstFloats = MatrixView<const float>;
using Halves = MatrixView<Half>;
using Complexes = MatrixView<std::complex<float>>;

template <class A, class B, class C, class Alpha = int>
concept Multiplies = requires(Queue q, Alpha alpha, A a, B b, C c) {
  gemm(q, alpha, a, b, 0, c);
};

template <class Operand, class Host>
concept WritesAsync = requires(Queue q, Operand operand) {
  operand.write_async(q, std::declval<Host>());
};

TEST_CASE("gemm takes the operands that it should, and no others", "[concepts]") {
  STATIC_REQUIRE(Multiplies<ConstFloats, Floats, Floats>);
  STATIC_REQUIRE(Multiplies<Halves, Halves, Floats, double>);
  STATIC_REQUIRE(Multiplies<Halves, Halves, Halves, Half>);
  STATIC_REQUIRE(Multiplies<Complexes, Complexes, Complexes, ScalarView<const float>>);
  STATIC_REQUIRE_FALSE(Multiplies<Floats, Floats, ConstFloats>);
  STATIC_REQUIRE_FALSE(Multiplies<Floats, Halves, Floats>);
  STATIC_REQUIRE_FALSE(Multiplies<Floats, Floats, Halves>);
  STATIC_REQUIRE_FALSE(Multiplies<MatrixView<int>, MatrixView<int>, MatrixView<int>>);
  STATIC_REQUIRE_FALSE(Multiplies<VectorView<float>, Floats, Floats>);
  STATIC_REQUIRE_FALSE(Multiplies<Floats, Floats, Floats, std::complex<float>>);
  STATIC_REQUIRE_FALSE(Multiplies<Floats, Floats, Floats, ScalarView<double>>);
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
  STATIC_REQUIRE(std::is_same_v<decltype(Floats().as_const()), ConstFloats>);
  STATIC_REQUIRE_FALSE(WritableMatrix<decltype(as_const(std::declval<Complexes&>()))>);
  STATIC_REQUIRE_FALSE(WritableMatrix<decltype(as_const(Complexes()))>);
  STATIC_REQUIRE(std::is_same_v<decltype(as_const(std::declval<Buffer<std::complex<float>>&>())),
                                VectorView<const std::complex<float>>>);
  STATIC_REQUIRE(std::is_assignable_v<Floats&, Floats>);
  STATIC_REQUIRE_FALSE(std::is_assignable_v<Floats, Floats>);
  STATIC_REQUIRE_FALSE(std::is_constructible_v<Floats, ConstFloats>);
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
