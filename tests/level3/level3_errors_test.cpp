#include <complex>
#include <vector>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;
using ComplexMatrix = MatrixView<std::complex<float>>;

template <class Alpha, class C>
concept CanHerk = requires(Queue q, Alpha alpha, ComplexMatrix a, C c) { herk(q, alpha, a, 0, c); };

template <class Alpha, class C>
concept CanGemm =
    requires(Queue q, Alpha alpha, ComplexMatrix a, C c) { gemm(q, alpha, a, a, 0, c); };

static_assert(CanHerk<float, TriangleView<std::complex<float>>>);
static_assert(!CanHerk<std::complex<float>, TriangleView<std::complex<float>>>);
static_assert(!CanHerk<float, ComplexMatrix>);
static_assert(CanGemm<std::vector<float>, Fused<Batch<ComplexMatrix>>>);
static_assert(!CanGemm<std::vector<float>, ComplexMatrix>);
static_assert(!CanGemm<std::vector<double>, Batch<ComplexMatrix>>);
static_assert(!CanGemm<float, Batch<MatrixView<const std::complex<float>>>>);

struct Level3Operands {
  Queue q = make_queue();
  MatrixView<float> square = filled(q, 3, 3, 1.0F);
  MatrixView<float> tall = filled(q, 3, 2, 1.0F);
  MatrixView<float> wide = filled(q, 2, 3, 1.0F);
};

TEST_CASE_METHOD(Level3Operands, "level 3 names the operands whose sizes differ", "[errors]") {
  constexpr StatusCode kCode = StatusCode::kInvalidDimension;
  check_error(kCode, "symm: A is 3x3 but B is 2x3",
              [&] { return symm(q, Side::kLeft, 1, upper(square), wide, 0, tall); });
  check_error(kCode, "hemm: B A is 2x3 but C is 3x2",
              [&] { return hemm(q, Side::kRight, 1, upper(square), wide, 0, tall); });
  check_error(kCode, "syrk: the product is 2x2 but C is 3x3",
              [&] { return syrk(q, 1, wide, 0, lower(square)); });
  check_error(kCode, "her2k: A is 3x2 but B is 2x3",
              [&] { return her2k(q, 1, tall, wide, 0, lower(square)); });
  check_error(kCode, "trsm: A, on the right, is 3x3 but B is 3x2",
              [&] { return trsm(q, Side::kRight, 1, lower(square), tall); });
  CHECK(contents(q, tall) == std::vector<float>(6, 1));
}

TEST_CASE_METHOD(Level3Operands, "level 3 refuses what a routine cannot mean", "[errors]") {
  const auto packed = Buffer<float>(q, 6).packed_matrix(3, Triangle::kLower, Layout::kColMajor);
  check_error(StatusCode::kInvalidMatrixA, "trmm: A must not be a band or packed",
              [&] { return trmm(q, Side::kLeft, 1, packed, tall); });
  check_error(StatusCode::kInvalidMatrixC, "syrk: C must not be a band or packed",
              [&] { return syrk(q, 1, tall, 0, packed); });
  check_error(StatusCode::kInvalidMatrixC, "gemmt: C must not have a unit diagonal",
              [&] { return gemmt(q, 1, tall, wide, 0, unit_lower(square)); });
  check_error(StatusCode::kInvalidMatrixB, "trsm: B is written, but overlaps A",
              [&] { return trsm(q, Side::kLeft, 1, lower(square), square); });
  check_error(StatusCode::kInvalidValue, "trsm: 0 is not a Side",
              [&] { return trsm(q, Side{}, 1, lower(square), tall); });
}

}  // namespace
}  // namespace test
