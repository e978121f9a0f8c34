#include <complex>
#include <vector>

#include "support/catch.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

template <class A, class X, class Y>
concept CanSymv = requires(Queue q, A a, X x, Y y) { symv(q, 1, a, x, 0, y); };

template <class Alpha, class A>
concept CanHer =
    requires(Queue q, Alpha alpha, VectorView<ElementOf<A>> x, A a) { her(q, alpha, x, a); };

static_assert(CanSymv<TriangleView<const float>, Buffer<float>, VectorView<float>>);
static_assert(!CanSymv<MatrixView<float>, Buffer<float>, VectorView<float>>);
static_assert(!CanSymv<TriangleView<float>, Buffer<double>, VectorView<float>>);
static_assert(!CanSymv<TriangleView<float>, Buffer<float>, VectorView<const float>>);
static_assert(CanHer<float, TriangleView<std::complex<float>>>);
static_assert(!CanHer<std::complex<float>, TriangleView<std::complex<float>>>);
static_assert(!CanHer<float, TriangleView<const float>>);

struct Level2Operands {
  Queue q = make_queue();
  Buffer<float> a{q, Floats(9, 1)};
  MatrixView<float> square = a.matrix(3, 3, Layout::kColMajor);
  Buffer<float> two{q, {1, 2}};
  Buffer<float> three{q, {1, 2, 3}};
};

TEST_CASE_METHOD(Level2Operands, "level 2 names the operand of the wrong size", "[errors]") {
  const auto wide = square.block(0, 0, 2, 3);
  constexpr StatusCode kCode = StatusCode::kInvalidDimension;
  check_error(kCode, "gemv: A is 2x3 but x has 2 elements",
              [&] { return gemv(q, 1, wide, two, 0, three); });
  check_error(kCode, "hemv: A is 3x3 but y has 2 elements",
              [&] { return hemv(q, 1, upper(square), three, 0, two); });
  check_error(kCode, "ger: A is 2x3 but y has 2 elements",
              [&] { return ger(q, 1, two, two, wide); });
  check_error(kCode, "trsv: A is 3x3 but x has 2 elements",
              [&] { return trsv(q, lower(square), two); });
  CHECK(two.read(q) == Floats{1, 2});
  CHECK(a.read(q) == Floats(9, 1));
}

TEST_CASE_METHOD(Level2Operands, "level 2 refuses what a routine cannot mean", "[errors]") {
  constexpr StatusCode kBadA = StatusCode::kInvalidMatrixA;
  check_error(kBadA, "symv: A must not have a unit diagonal",
              [&] { return symv(q, 1, unit_upper(square), square.col(0), 0, three); });
  check_error(kBadA, "syr: A must not be a band", [&] {
    return syr(q, 1, three, lower(a.band_matrix(3, 3, 1, 0, Layout::kColMajor)));
  });
  check_error(kBadA, "ger: A is written, but overlaps x",
              [&] { return ger(q, 1, square.col(1), three, square); });
  check_error(StatusCode::kInvalidVectorY, "gemv: y is written, but overlaps x",
              [&] { return gemv(q, 1, square, three, 0, three); });
  check_error(StatusCode::kInvalidVectorX,
              "trmv: x is written, but its strides (0, 1) repeat elements",
              [&] { return trmv(q, upper(square), three.slice(0, 3, 0)); });
}

TEST_CASE_METHOD(Level2Operands, "shifted vectors and scalars within an output are refused",
                 "[errors]") {
  check_error(StatusCode::kInvalidVectorY, "axpy: y is written, but overlaps x",
              [&] { return axpy(q, 1, a.slice(0, 4), a.slice(3, 4)); });
  check_error(StatusCode::kInvalidVectorX, "rscl: x is written, but overlaps alpha",
              [&] { return rscl(q, three.scalar(1), three); });
  rscl(q, three.scalar(1), three.slice(0, 2, 2));
  CHECK(three.read(q) == Floats{0.5, 2, 1.5});
}

TEST_CASE("no routine takes an element of its output as alpha or beta", "[errors]") {
  const Queue q = make_queue();
  const auto in = filled(q, 2, 2, 1.0F);
  const auto out = filled(q, 2, 2, 3.0F);
  const auto own = out.scalar(1, 1);
  check_error(StatusCode::kInvalidVectorY, "rot: y is written, but overlaps c",
              [&] { return rot(q, in.col(0), out.col(1), own, 0); });
  check_error(StatusCode::kInvalidVectorY, "gemv: y is written, but overlaps beta",
              [&] { return gemv(q, 1, in, in.col(0), own, out.col(1)); });
  check_error(StatusCode::kInvalidMatrixA, "ger: A is written, but overlaps alpha",
              [&] { return ger(q, own, in.col(0), in.col(1), out); });
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but overlaps alpha",
              [&] { return gemm(q, own, in, in, 0, out); });
  check_error(StatusCode::kInvalidMatrixB, "trsm: B is written, but overlaps alpha",
              [&] { return trsm(q, Side::kLeft, own, lower(in), out); });
  check_error(StatusCode::kInvalidMatrixB, "omatcopy: B is written, but overlaps alpha",
              [&] { return omatcopy(q, own, in, out); });

  gemv(q, own, in, in.col(0), own, out.col(0));
  scal(q, own, out.col(1).slice(1, 1));
  CHECK(out.col(0).read(q) == Floats{15, 15});
  CHECK(out.col(1).read(q) == Floats{3, 9});
}

TEST_CASE("batches from one first item are the same view only with the same strides", "[errors]") {
  const Queue q = make_queue();
  Buffer<float> all(q, {1, 2, 3, 4, 5, 6, 7});
  const auto first = all.slice(0, 1);
  check_error(StatusCode::kInvalidVectorY, "axpy: y is written, but overlaps x",
              [&] { return axpy(q, 1, batch(first, 4, 1), batch(first, 4, 2)); });
  axpy(q, 1, batch(first, 4, 1), batch(batch(first, 2, 1), 2, 2));
  CHECK(all.read(q) == Floats{2, 4, 6, 8, 5, 6, 7});
}

TEST_CASE_METHOD(Level2Operands, "a vector may lie in the half of a matrix that is not stored",
                 "[errors]") {
  const auto corner = square.block(0, 0, 2, 2);
  // The first row holds the unit diagonal's place and the upper triangle.
  trmv(q, unit_lower(corner), corner.row(0));
  CHECK(corner.row(0).read(q) == Floats{1, 2});
}

}  // namespace
}  // namespace test
