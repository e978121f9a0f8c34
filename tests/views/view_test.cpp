#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

using Ints = std::vector<int>;
constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kLeast = std::numeric_limits<std::int64_t>::min();

struct Views {
  Queue q = make_queue();
  Buffer<int> buffer{q, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
  MatrixView<int> matrix = buffer.matrix(3, 4, Layout::kRowMajor);
};

TEST_CASE_METHOD(Views, "slices name the right elements", "[view]") {
  CHECK(matrix.block(1, 2, 2, 2).read(q, Layout::kRowMajor) == Ints{6, 7, 10, 11});
  CHECK(matrix.row(1).read(q) == Ints{4, 5, 6, 7});
  CHECK(matrix.col(2).reversed().read(q) == Ints{10, 6, 2});
  CHECK(matrix.diagonal().slice(2, 2, -2).read(q) == Ints{10, 0});
  CHECK(transposed(matrix).scalar(3, 1).read(q) == 7);
  CHECK(adjoint(matrix).row(1).scalar(2).read(q) == 9);
}

TEST_CASE_METHOD(Views, "a view tells a user's kernel where it is", "[view]") {
  const MatrixView<const int> block = transposed(matrix).block(1, 2, 3, 1);
  CHECK(block.native().get() == buffer.native().get());
  CHECK(block.offset() == 9);
  CHECK(block.row_stride() == 1);
  CHECK(block.col_stride() == 4);
  CHECK(buffer.reversed().offset() == 11);
  CHECK(buffer.reversed().stride() == -1);
  CHECK_FALSE(conjugated(matrix).is_conjugated());
}

TEST_CASE_METHOD(Views, "a view keeps its memory alive", "[view]") {
  buffer = {};
  CHECK(matrix.row(2).read(q) == Ints{8, 9, 10, 11});
}

TEST_CASE_METHOD(Views, "empty views are valid, at an edge too", "[view]") {
  CHECK(matrix.block(3, 4, 0, 0).empty());
  CHECK(matrix.block(0, 4, 3, 0).row(2).empty());
  CHECK(matrix.block(3, 0, 0, 4).diagonal().empty());
  CHECK(buffer.slice(12, 0).empty());
  CHECK(buffer.matrix(0, 7, Layout::kColMajor, 5, 12).empty());
}

TEST_CASE_METHOD(Views, "a view past its buffer or its parent is refused", "[view][errors]") {
  check_error(StatusCode::kInsufficientMemoryA,
              "matrix: 3x4 with strides (4, 1) at offset 1 does not fit in a buffer of 12 elements",
              [&] { return buffer.matrix(3, 4, Layout::kRowMajor, 4, 1); });
  check_error(StatusCode::kInvalidLeadDimA,
              "matrix: the leading dimension is 2 but a column has 3 elements",
              [&] { return buffer.matrix(3, 4, Layout::kColMajor, 2); });
  check_error(StatusCode::kInvalidDimension, "matrix: the size -1x4 is negative",
              [&] { return buffer.matrix(-1, 4, Layout::kColMajor); });
  check_error(StatusCode::kInvalidValue, "matrix: 0 is not a Layout",
              [&] { return buffer.matrix(1, 1, Layout{}); });
  check_error(StatusCode::kInvalidDimension, "block: 2x2 at (0, 1) is outside a 2x2 matrix",
              [&] { return matrix.block(0, 0, 2, 2).block(0, 1, 2, 2); });
  check_error(StatusCode::kInsufficientMemoryX,
              "slice: 3 elements from 1 in steps of -1 do not fit in a vector of 4",
              [&] { return matrix.row(1).slice(1, 3, -1); });
  check_error(StatusCode::kInsufficientMemoryScalar, "scalar: index 12 is outside a vector of 12",
              [&] { return buffer.scalar(12); });
  CHECK_THROWS_AS(matrix.row(3), Error);
  CHECK_THROWS_AS(matrix.col(-1), Error);
  CHECK_THROWS_AS(matrix.scalar(0, 4), Error);
  CHECK_THROWS_AS(buffer.slice(0, -1), Error);
  CHECK_THROWS_AS(buffer.matrix(1, 1, Layout::kRowMajor, 1, -1), Error);
  CHECK_THROWS_AS(buffer.strided_matrix(2, 2, -2, 1, 1), Error);
}

TEST_CASE_METHOD(Views, "size arithmetic that overflows is refused", "[view][errors]") {
  constexpr std::int64_t kHuge = std::int64_t{1} << 32;
  check_error(StatusCode::kInvalidDimension,
              "matrix: the size 4294967296x4294967296 overflows 64 bits",
              [&] { return buffer.matrix(kHuge, kHuge, Layout::kRowMajor); });
  // Each of these would wrap round to a position inside the buffer.
  CHECK_THROWS_AS(buffer.matrix(5, 1, Layout::kRowMajor, std::int64_t{1} << 62), Error);
  CHECK_THROWS_AS(buffer.strided_matrix(2, 2, kMost, kMost, 2), Error);
  CHECK_THROWS_AS(buffer.slice(0, 3, kLeast), Error);
  CHECK_THROWS_AS(matrix.block(2, 0, kMost, 1), Error);
  CHECK(buffer.slice(3, 1, kLeast).read(q) == Ints{3});
}

TEST_CASE_METHOD(Views, "a view or queue that was moved from stays valid", "[view]") {
  buffer = {};
  std::vector<MatrixView<int>>().push_back(static_cast<MatrixView<int>&&>(matrix));
  std::vector<Queue>().push_back(static_cast<Queue&&>(q));
  CHECK(matrix.row(0).read(q) == Ints{0, 1, 2, 3});
}

}  // namespace
}  // namespace test
