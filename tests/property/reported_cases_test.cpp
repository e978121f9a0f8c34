#include <cmath>
#include <limits>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

// Small inputs on which users of other BLAS libraries got wrong answers. Those that are not here
// stand with their routine's tests.

namespace test {
namespace {

using namespace clblast;

TEST_CASE("an empty inner size still applies beta", "[reported]") {
  const Queue q = make_queue();
  Buffer<float> c(q, {1, 2, 3, 4});
  gemm(q, 1, filled(q, 2, 0, kNan), filled(q, 0, 2, kNan), 2, c.matrix(2, 2, Layout::kColMajor));
  CHECK(c.read(q) == Floats{2, 4, 6, 8});
}

TEST_CASE("an empty vector has a dot product and a norm of 0", "[reported]") {
  const Queue q = make_queue();
  const Buffer<float> empty(q, 0);
  Buffer<float> results(q, {kNan, kNan});
  dot(q, empty, empty, results.scalar(0));
  nrm2(q, empty, results.scalar(1));
  CHECK(results.read(q) == Floats{0, 0});
}

TEST_CASE("iamax gives the first of a tie, and the first NaN", "[reported]") {
  const Queue q = make_queue();
  CHECK(iamax(q, Buffer<float>(q, {1, 5, 5, 2})).get() == 1);
  CHECK(iamax(q, Buffer<float>(q, {0, kNan, 2})).get() == 1);
  CHECK(iamax(q, Buffer<float>(q, {1, kInf, kNan})).get() == 2);
}

TEST_CASE("nrm2 takes numbers whose squares are out of range", "[reported]") {
  const Queue q = make_queue();
  const auto error = [&](const Floats& x, float norm) {
    return std::abs(nrm2(q, Buffer<float>(q, x)).get() - norm) / norm;
  };
  CHECK(error({1e20F}, 1e20F) <= std::numeric_limits<float>::epsilon());
  CHECK(error({3e-30F, 4e-30F}, 5e-30F) <= std::numeric_limits<float>::epsilon());
}

TEST_CASE("axpy takes one element with a stride of zero", "[reported]") {
  const Queue q = make_queue();
  Buffer<float> y(q, {10, 20, 30});
  axpy(q, 2, Buffer<float>(q, Floats{1}).slice(0, 3, 0), y);
  CHECK(y.read(q) == Floats{12, 22, 32});
}

TEST_CASE("a half-precision alpha of 1 is 1.0, and not the bit pattern 1", "[reported]") {
  const Queue q = make_queue();
  const Buffer<Half> x(q, {Half(1), Half(2)});
  Buffer<Half> y(q, {Half(10), Half(20)});
  axpy(q, 1, x, y);
  axpy(q, Half(1), x, y);
  CHECK(y.read(q) == std::vector{Half(12), Half(24)});
}

}  // namespace
}  // namespace test
