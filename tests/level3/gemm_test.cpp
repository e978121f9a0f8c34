#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/cases/gemm_check.hpp"
#include "support/catch.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

// gemm as users call it, on the kernels that the planner picks.

TEST_CASE("gemm multiplies a matrix by its transpose", "[gemm]") {
  const Queue q{default_device()};
  Buffer<float> a(q, std::vector<float>{1, 2, 3, 4, 5, 6});
  Buffer<float> c(q, 4);
  const auto left = a.matrix(2, 3, Layout::kRowMajor);
  const Event done = gemm(q, 1, left, transposed(left), 0, c.matrix(2, 2, Layout::kRowMajor));
  CHECK(c.read(q) == std::vector<float>{14, 32, 32, 77});
  CHECK(done.is_complete());
}

TEMPLATE_TEST_CASE("gemm is right for every type", "[gemm]", ALL_PRODUCT_TYPES) {
  const Queue queue = make_queue();
  const auto check = [&](const GemmCase& work) {
    check_gemm<typename TestType::In, typename TestType::Out>(queue, work);
  };
  check({1, 1, 1});
  check({.m = 197, .n = 101, .k = 259});
  check({.m = 197,
         .n = 101,
         .k = 259,
         .alpha = {0.3, -1.7},
         .beta = {1.1, 0.4},
         .data = Data::kRandom});
  check({.m = 5, .n = 7, .k = 9001, .data = Data::kRandom});
  check({.m = 5, .n = 7, .k = 9001, .beta = 0});
  check({.m = 5, .n = 7, .k = 0});
  check({.m = 5, .n = 7, .k = 0, .beta = 0});
  check({.m = 5, .n = 7, .k = 3, .alpha = 0});
  check({.m = 5, .n = 7, .k = 3, .alpha = 0, .beta = 0});
  check({.m = 5, .n = 7, .k = 3, .alpha = 1, .beta = 1});
  check({0, 7, 3});
  check({5, 0, 3});
}

TEST_CASE("gemm takes every layout, transposition and conjugation", "[gemm]") {
  const Queue queue = make_queue();
  // A quick run has each layout of the three with two of the conjugations.
  for (unsigned orders = 0; orders < 8; ++orders) {
    for (unsigned conjugations = 0; conjugations < 8; ++conjugations) {
      if (!is_full_run() && conjugations != orders && conjugations != (orders + 3) % 8) continue;
      const auto placement = [&](unsigned bit) {
        return Placement{(orders & bit) != 0 ? Order::kRows : Order::kColumns, false,
                         (conjugations & bit) != 0};
      };
      check_gemm<ComplexFloat>(queue, {19, 23, 11, {placement(1), placement(2), placement(4)}});
    }
  }
}

TEST_CASE("gemm is right on skinny, deep and large shapes", "[gemm]") {
  const Queue queue = make_queue();
  check_gemm<float>(queue, {1, 3001, 67});
  check_gemm<float>(queue, {3001, 1, 67});
  check_gemm<float>(queue, {1, 1, 100001});
  check_gemm<float>(queue, {3301, 1601, 2});
  check_gemm<float>(queue, {401, 403, 601});
}

TEST_CASE("alpha = 0 and k = 0 still apply beta, and nothing else", "[gemm]") {
  const Queue q = make_queue();
  Buffer<float> c(q, {1, 2, 3, 4});
  const auto result = c.matrix(2, 2, Layout::kColMajor);
  const auto nans = filled(q, 2, 2, kNan);
  gemm(q, 0, nans, nans, 2, result);
  CHECK(c.read(q) == std::vector<float>{2, 4, 6, 8});

  // The factors have no buffer at all, and alpha times their empty sum would be NaN.
  gemm(q, kInf, filled(q, 2, 0, kNan), filled(q, 0, 2, kNan), 2, result);
  CHECK(c.read(q) == std::vector<float>{4, 8, 12, 16});

  c.scalar(0).write(q, -0.0F);
  gemm(q, 0, nans, nans, 1, result);
  CHECK(std::signbit(c.read(q)[0]));
}

TEST_CASE("Inf and NaN reach only their own row of C", "[gemm]") {
  const Queue q = make_queue();
  Buffer<float> a(q, {1, kInf, kNan, 1, 1, 1});
  const auto c = filled(q, 3, 1, 0.0F);
  gemm(q, 1, a.matrix(3, 2, Layout::kColMajor), filled(q, 2, 1, 1.0F), 0, c);
  const std::vector<float> result = contents(q, c);
  CHECK(result[0] == 2);
  CHECK(result[1] == kInf);
  CHECK(std::isnan(result[2]));
}

TEST_CASE("beta = 1 keeps a complex infinity", "[gemm]") {
  const Queue q = make_queue();
  const auto one = filled(q, 1, 1, ComplexFloat(1));
  const auto c = filled(q, 1, 1, ComplexFloat(kInf, 5));
  gemm(q, 1, one, one, 1, c);
  CHECK(contents(q, c)[0] == ComplexFloat(kInf, 5));
}

TEST_CASE("alpha and beta may be any number, or real or conjugated on the device", "[gemm]") {
  const Queue q = make_queue();
  const auto i = filled(q, 1, 1, ComplexFloat(0, 1));
  const auto c = filled(q, 1, 1, ComplexFloat(1));
  gemm(q, 2.0, i, adjoint(i), ComplexDouble(0, 1), c);
  CHECK(contents(q, c)[0] == ComplexFloat(2, 1));

  const Buffer<float> reals(q, {kNan, 3});
  gemm(q, reals.scalar(1), i, adjoint(i), conjugated(i).scalar(0, 0), c);
  CHECK(contents(q, c)[0] == ComplexFloat(4, -2));

  gemm(q, {0, 2}, i, adjoint(i), {1, 0}, c);
  CHECK(contents(q, c)[0] == ComplexFloat(4, 0));
}

TEST_CASE("16-bit products sum in float and round once", "[gemm]") {
  const Queue q = make_queue();
  // Summed in Half, ones would stop at 2048; rounded before beta, the result would be 0.
  const auto c = filled(q, 1, 1, Half(5000));
  gemm(q, 1, filled(q, 1, 5001, Half(1)), filled(q, 5001, 1, Half(1)), -1, c);
  CHECK(contents(q, c)[0] == 1);
}

TEST_CASE("operands may be blocks of one buffer, and inputs may repeat elements", "[gemm]") {
  const Queue q = make_queue();
  Buffer<float> memory(q, {1, 2, 3, 4, 5, 6, 7, 8, 9});
  const auto whole = memory.matrix(3, 3, Layout::kRowMajor);
  gemm(q, -1, whole.block(1, 0, 2, 1), whole.block(0, 1, 1, 2), 1, whole.block(1, 1, 2, 2));
  CHECK(memory.read(q) == std::vector<float>{1, 2, 3, 4, -3, -6, 7, -6, -12});

  const auto c = filled(q, 2, 2, kNan);
  gemm(q, 1, memory.strided_matrix(2, 3, 0, 1), memory.strided_matrix(3, 2, 0, 0, 1), 0, c);
  CHECK(contents(q, c) == std::vector<float>{12, 12, 12, 12});
}

TEST_CASE("one buffer may hold 16-bit factors and a float result", "[gemm]") {
  const Queue q = make_queue();
  Buffer<Half> halves(q, {0, 3, 0, 0});
  const auto a = halves.matrix(1, 1, Layout::kColMajor, 1, 1);
  const auto c = Buffer<float>(halves.native()).matrix(1, 1, Layout::kColMajor, 1, 1);
  gemm(q, 1, a, a, 0, c);
  CHECK(contents(q, c)[0] == 9);
}

}  // namespace
}  // namespace test
