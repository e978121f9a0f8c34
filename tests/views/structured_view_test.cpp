#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "support/catch.hpp"
#include "support/floats.hpp"
#include "support/placed_matrix.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

constexpr Layout kByColumns = Layout::kColMajor;
constexpr Layout kByRows = Layout::kRowMajor;

struct Counting {
  static Floats from_one(std::size_t count) {
    Floats values(count);
    std::iota(values.begin(), values.end(), 1.0F);
    return values;
  }

  Queue q = make_queue();
  Buffer<float> buffer{q, from_one(12)};
};

TEST_CASE_METHOD(Counting, "a triangle is named as its view is given", "[view]") {
  const auto a = buffer.matrix(3, 3, kByColumns);
  CHECK(upper(a).read(q, kByRows) == Floats{1, 4, 7, 0, 5, 8, 0, 0, 9});
  CHECK(upper(transposed(a)).read(q, kByRows) == Floats{1, 2, 3, 0, 5, 6, 0, 0, 9});
  CHECK(transposed(unit_upper(a)).read(q, kByRows) == Floats{1, 0, 0, 4, 1, 0, 7, 8, 1});
  CHECK(transposed(upper(a)).triangle() == Triangle::kLower);
  CHECK(upper(unit_upper(a)).has_unit_diagonal());
  CHECK(as_const(lower(a)).bandwidth() == 2);

  unit_lower(a).write(q, Floats(9, 0), kByRows);
  CHECK(buffer.read(q) == Floats{1, 0, 0, 4, 5, 0, 7, 8, 9, 10, 11, 12});
}

TEST_CASE_METHOD(Counting, "a band moves as BLAS's array in either layout", "[view]") {
  // [2 5 .; 3 6 9; . 7 10], with a row of padding.
  const BandView<float> band = buffer.band_matrix(3, 3, 1, 1, kByColumns, 4);
  CHECK(band.read(q, kByColumns) == Floats{0, 2, 3, 5, 6, 7, 9, 10, 0});
  CHECK(band.read(q, kByRows) == Floats{0, 2, 5, 3, 6, 9, 7, 10, 0});
  CHECK(upper(band).read(q, kByColumns) == Floats{0, 2, 5, 6, 9, 10});
  CHECK(band.offset() + 2 * band.row_stride() + band.col_stride() == 6);
  CHECK(transposed(buffer.band_matrix(2, 3, 0, 2, kByRows)).below() == 2);

  band.write(q, Floats(9, 0), kByRows);
  CHECK(buffer.read(q) == Floats{1, 0, 0, 4, 0, 0, 0, 8, 0, 0, 11, 12});
}

TEST_CASE_METHOD(Counting, "a packed triangle moves as BLAS's array in either layout", "[view]") {
  const TriangleView<float> up = buffer.packed_matrix(3, Triangle::kUpper, kByColumns, 1);
  CHECK(up.read(q, kByColumns) == Floats{2, 3, 4, 5, 6, 7});
  CHECK(up.read(q, kByRows) == Floats{2, 3, 5, 4, 6, 7});
  CHECK(unit_upper(up).read(q, kByColumns) == Floats{1, 3, 1, 5, 6, 1});
  const auto low = buffer.packed_matrix(4, Triangle::kLower, kByColumns);
  CHECK(low.read(q, kByRows) == Floats{1, 2, 5, 3, 6, 8, 4, 7, 9, 10});

  low.write(q, from_one(10), kByRows);
  CHECK(buffer.read(q) == Floats{1, 2, 4, 7, 3, 5, 8, 6, 9, 10, 11, 12});
}

TEST_CASE("a conjugated unit triangle reads with ones", "[view]") {
  const Queue q = make_queue();
  const auto a = filled(q, 2, 2, ComplexDouble(2, 3));
  CHECK(adjoint(unit_upper(a)).read(q, kByColumns) == std::vector<ComplexDouble>{1, {2, -3}, 0, 1});
}

TEST_CASE_METHOD(Counting, "bands and triangles are checked when made", "[view]") {
  CHECK(buffer.band_matrix(0, 9, 5, 5, kByColumns, std::nullopt, 12).empty());
  CHECK(buffer.packed_matrix(0, Triangle::kLower, kByRows, 12).read(q, kByRows).empty());

  check_error(StatusCode::kInvalidDimension, "upper: the matrix is 2x3, which is not square",
              [&] { return upper(buffer.matrix(2, 3, kByRows)); });
  check_error(StatusCode::kInvalidValue, "lower: the view holds only the upper triangle",
              [&] { return lower(buffer.packed_matrix(2, Triangle::kUpper, kByRows)); });
  check_error(StatusCode::kInvalidValue, "packed_matrix: 7 is not a Triangle",
              [&] { return buffer.packed_matrix(2, static_cast<Triangle>(7), kByRows); });
  check_error(
      StatusCode::kInsufficientMemoryA,
      "packed_matrix: a triangle of order 4 at offset 3 does not fit in a buffer of 12 elements",
      [&] { return buffer.packed_matrix(4, Triangle::kUpper, kByRows, 3); });
  check_error(
      StatusCode::kInsufficientMemoryA, "packed_matrix: a triangle of order 4294967296...",
      [&] { return buffer.packed_matrix(std::int64_t{1} << 32, Triangle::kUpper, kByRows); });
  check_error(StatusCode::kInvalidDimension,
              "band_matrix: 3x3 with -1 and 0 diagonals is not a size",
              [&] { return buffer.band_matrix(3, 3, -1, 0, kByRows); });
  check_error(StatusCode::kInvalidLeadDimA,
              "band_matrix: the leading dimension is 2 but the band has 3 diagonals",
              [&] { return buffer.band_matrix(3, 3, 1, 1, kByRows, 2); });
  check_error(StatusCode::kInsufficientMemoryA,
              "band_matrix: the band takes 7 elements from offset 6, which do not fit in a buffer "
              "of 12",
              [&] { return buffer.band_matrix(5, 2, 1, 1, kByRows, 3, 6); });
}

TEST_CASE("a band's array may end with its last element", "[view]") {
  const Queue q = make_queue();
  const Buffer<float> a(q, {1, 2, 3, 4});
  Buffer<float> y(q, 4);
  gemv(q, 1, a.band_matrix(4, 2, 0, 1, Layout::kRowMajor, 2), Buffer<float>(q, {1, 1}), 0, y);
  CHECK(y.read(q) == std::vector<float>{3, 3, 0, 0});

  for (std::int64_t shape = 0; shape < std::int64_t{4} * 4 * 6 * 6; ++shape) {
    const std::int64_t rows = shape % 4 + 1;
    const std::int64_t cols = shape / 4 % 4 + 1;
    const std::int64_t below = shape / 16 % 6;
    const std::int64_t above = shape / 96;
    const std::int64_t pitch = below + above + 2;
    std::int64_t last = 0;
    for (std::int64_t j = 0; j < cols; ++j) {
      for (std::int64_t i = 0; i < rows; ++i) {
        if (i - j <= below && j - i <= above) last = above + i - j + j * pitch;
      }
    }
    CAPTURE(rows, cols, below, above);
    const Buffer<float> exact(q, last + 1);
    CHECK(exact.band_matrix(rows, cols, below, above, Layout::kColMajor, pitch).rows() == rows);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): by rows, the array holds the transpose.
    CHECK(exact.band_matrix(cols, rows, above, below, Layout::kRowMajor, pitch).cols() == rows);
    CHECK_THROWS_AS(exact.band_matrix(rows, cols, below, above, Layout::kColMajor, pitch, 1),
                    Error);
  }
}

}  // namespace
}  // namespace test
