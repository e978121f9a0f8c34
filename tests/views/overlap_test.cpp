#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;
using detail::Index;
using detail::Matrix;

/// Draws small operands of every kind in one allocation.
class OperandDraws {
 public:
  Matrix any() {
    Matrix matrix = between(0, 2) == 0 ? structured() : batched(dense());
    matrix.memory =
        &handles_.emplace_back(detail::MemoryFacts{.location = {nullptr, between(0, 1) * 16}});
    const std::array<detail::Format, 3> sizes{detail::kOpaque<2>, detail::kOpaque<4>,
                                              detail::kOpaque<8>};
    matrix.format = sizes.at(static_cast<std::size_t>(between(0, 2)));
    return matrix;
  }

  Index between(Index low, Index high) { return std::uniform_int_distribution(low, high)(random_); }

 private:
  Matrix dense() {
    return {.offset = between(0, 30),
            .rows = between(0, 5),
            .cols = between(0, 4),
            .row_stride = between(-3, 3),
            .col_stride = between(-7, 7)};
  }

  Matrix structured() {
    const Layout layout = between(0, 1) == 0 ? Layout::kRowMajor : Layout::kColMajor;
    const Triangle triangle = between(0, 1) == 0 ? Triangle::kUpper : Triangle::kLower;
    const Index order = between(1, 6);
    const Index kind = between(0, 3);
    Matrix matrix = dense();
    matrix.rows = matrix.cols = order;
    if (kind == 1)
      matrix = detail::packed_matrix(nullptr, 999, order, triangle, layout, between(0, 20));
    if (kind >= 2) {
      matrix =
          detail::band_matrix(nullptr, 999, order, kind == 2 ? order : between(1, 6), between(0, 2),
                              between(0, 2), layout, between(5, 6), between(0, 20));
    }
    return kind == 3 ? matrix : detail::triangle_of("", matrix, triangle, between(0, 1) == 0);
  }

  Matrix batched(Matrix first) {
    const Index kind = between(0, 3);
    if (kind == 1 || kind == 2) {
      first.batch = {1, between(0, 3), between(-9, 9), kind == 2 ? between(1, 3) : 1,
                     between(-20, 20)};
    }
    if (kind == 3) {
      detail::OffsetList& list = lists_.emplace_back();
      list.in_order = list.ascending = {0, between(-20, 20), between(-20, 20)};
      std::sort(list.ascending.begin(), list.ascending.end());
      list.items_overlap = detail::OverlapSearch().finds_overlap_among(first, list.ascending);
      first.batch = {.levels = 1, .inner_count = 3, .is_listed = true, .list = &list};
    }
    return first;
  }

  std::mt19937 random_;
  std::deque<detail::MemoryFacts> handles_;
  std::deque<detail::OffsetList> lists_;
};

/// The bytes of the elements that one item stores, counted one by one.
std::multiset<Index> bytes_of_item(const Matrix& matrix, Index item) {
  const detail::Structure& structure = matrix.structure;
  std::multiset<Index> bytes;
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j < matrix.cols; ++j) {
      if (i - j > structure.below || j - i > structure.above) continue;
      if (i == j && structure.unit_diagonal) continue;
      const Index position =
          matrix.offset + item_offset(matrix.batch, item) + i * matrix.row_stride +
          j * matrix.col_stride +
          (structure.row_growth * i * (i + 1) + structure.col_growth * j * (j + 1)) / 2;
      for (Index byte = 0; byte < element_bytes(matrix); ++byte)
        bytes.insert(matrix.memory->location.first_byte + position * element_bytes(matrix) + byte);
    }
  }
  return bytes;
}

bool items_share_a_byte(const Matrix& a, Index a_item, const Matrix& b, Index b_item) {
  const std::multiset<Index> in_a = bytes_of_item(a, a_item);
  const std::multiset<Index> in_b = bytes_of_item(b, b_item);
  return std::any_of(in_b.begin(), in_b.end(), [&](Index byte) { return in_a.contains(byte); });
}

TEST_CASE("overlap checks agree with counting bytes", "[overlap]") {
  OperandDraws draws;
  int overlaps = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    CAPTURE(trial);
    const Matrix a = draws.any();
    const Matrix b = draws.any();
    bool overlap = false;
    bool items_overlap = false;
    for (Index i = 0; i < item_count(a.batch); ++i) {
      for (Index j = 0; j < item_count(b.batch); ++j)
        overlap = overlap || items_share_a_byte(a, i, b, j);
      for (Index j = 0; j < i; ++j) items_overlap = items_overlap || items_share_a_byte(a, i, a, j);
    }
    overlaps += overlap ? 1 : 0;
    REQUIRE(detail::known_to_overlap(a, b) == overlap);
    REQUIRE(detail::items_known_to_overlap(a) == items_overlap);
    if (!is_general(a) || item_count(a.batch) == 0) continue;
    const std::multiset<Index> bytes = bytes_of_item(a, 0);
    REQUIRE(detail::repeats_elements(a) ==
            (std::adjacent_find(bytes.begin(), bytes.end()) != bytes.end()));
  }
  CHECK(overlaps > 2000);
  CHECK(overlaps < 18000);
}

TEST_CASE("the overlap of large operands without gaps is found to the byte", "[overlap]") {
  constexpr Index kOrder = 1'000'003;
  const auto packed = detail::packed_matrix(&detail::kNoMemory, detail::kMaxIndex, kOrder,
                                            Triangle::kLower, Layout::kColMajor, 0);
  const Matrix items{.rows = 1009,
                     .cols = 1013,
                     .row_stride = 1013,
                     .col_stride = 1,
                     .batch = {2, 5003, Index{1009} * 1013, 7, Index{1009} * 1013 * 5003}};
  for (const auto& [whole, size] : {std::pair{packed, kOrder * (kOrder + 1) / 2},
                                    std::pair{items, Index{1009} * 1013 * 5003 * 7}}) {
    const auto reversed_from = [](Index last) {
      return Matrix{.offset = last + 99'999, .rows = 100'000, .cols = 1, .row_stride = -1};
    };
    CHECK(detail::known_to_overlap(whole, reversed_from(size - 1)));
    CHECK(detail::known_to_overlap(reversed_from(size / 3), whole));
    CHECK(!detail::known_to_overlap(whole, reversed_from(size)));
  }
}

/// One buffer, and other handles to its bytes.
struct SharedBytes {
  static constexpr std::int64_t kPage = 1024;  // Floats; a multiple of any device's alignment.

  Queue q = make_queue();
  Buffer<float> all{q, ramp()};

  static std::vector<float> ramp() {
    std::vector<float> values(3 * kPage);
    std::iota(values.begin(), values.end(), 0.0F);
    return values;
  }

  template <class T = float>
  Buffer<T> pages(std::size_t first, std::size_t count) {
    const cl_buffer_region region{first * kPage * sizeof(float), count * kPage * sizeof(float)};
    return Buffer<T>(all.native().createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region));
  }
};

TEST_CASE_METHOD(SharedBytes, "reversed views that overlap are refused", "[overlap]") {
  const auto x = all.slice(0, 4);
  check_error(StatusCode::kInvalidVectorY, "copy: y is written, but overlaps x",
              [&] { return copy(q, x.reversed(), x); });
  check_error(StatusCode::kInvalidVectorX, "swap: x is written, but overlaps y",
              [&] { return swap(q, all.slice(3, 4).reversed(), x); });
  check_error(StatusCode::kInvalidVectorY, "gemv: y is written, but overlaps x",
              [&] { return gemv(q, 1, filled(q, 4, 4, 1.0F), x, 0, x.reversed()); });
  CHECK(all.read(q) == ramp());

  copy(q, all.slice(0, 2, 2).reversed(), all.slice(1, 2, 2));
  CHECK(x.read(q) == std::vector<float>{0, 2, 2, 0});
}

TEST_CASE_METHOD(SharedBytes, "overlaps are found through sub-buffers and types", "[overlap]") {
  const auto square = [](auto buffer, std::int64_t offset = 0) {
    return buffer.matrix(2, 2, Layout::kColMajor, 2, offset);
  };
  const auto other = filled(q, 2, 2, 1.0F);
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but overlaps A", [&] {
    return gemm(q, 1, square(pages(0, 2), kPage), other, 0, square(pages(1, 2)));
  });
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but overlaps B", [&] {
    return gemm(q, 1, filled(q, 2, 2, Half(1)), square(pages<Half>(1, 1), 7), 0,
                square(pages(1, 1)));
  });
  check_error(StatusCode::kInvalidVectorY, "copy: y is written, but overlaps x",
              [&] { return copy(q, pages<Half>(1, 1), pages<BFloat16>(1, 1).vector()); });
  check_error(StatusCode::kInvalidVectorX, "scal: x is written, but overlaps alpha",
              [&] { return scal(q, all.scalar(kPage + 1), pages<Half>(1, 1).slice(0, 3)); });
  check_error(StatusCode::kInvalidMatrixA, "laswp: A is written, but overlaps pivots",
              [&] { return laswp(q, square(pages(0, 1)), pages<std::int64_t>(0, 1).slice(1, 2)); });
  CHECK(all.read(q) == ramp());

  // The bytes just after those of the output.
  copy(q, pages<Half>(0, 1).slice(4, 2), all.slice(0, 2));
  CHECK(all.slice(0, 2).read(q) == std::vector<float>{0, 2});
}

TEST_CASE_METHOD(SharedBytes, "the same view through another handle is the very same",
                 "[overlap]") {
  axpy(q, 1, all.slice(kPage, 2), pages(1, 1).slice(0, 2));
  CHECK(all.slice(kPage, 2).read(q) == std::vector<float>{2 * kPage, 2 * kPage + 2});

  const auto mirrored = transposed(all.matrix(2, 2, Layout::kColMajor, 2, 2 * kPage));
  copy(q, mirrored, pages(2, 1).matrix(2, 2, Layout::kColMajor));
  CHECK(all.slice(2 * kPage + 1, 2).read(q) == std::vector<float>{2 * kPage + 2, 2 * kPage + 1});
}

TEST_CASE("buffers over one host array overlap as the array does", "[overlap]") {
  const Queue q = make_queue();
  std::vector<float> host(8, 1);
  const auto over = [&](std::size_t first) {
    return Buffer<float>(
        cl::Buffer(q.context(), CL_MEM_USE_HOST_PTR, 4 * sizeof(float), &host[first]));
  };
  check_error(StatusCode::kInvalidVectorY, "axpy: y is written, but overlaps x",
              [&] { return axpy(q, 1, over(3), over(0).vector()); });
  Buffer<float> y = over(0);
  axpy(q, 1, over(4), y);
  CHECK(y.read(q) == std::vector<float>(4, 2));
}

TEST_CASE_METHOD(SharedBytes, "overlaps are found in any item of a batch", "[overlap]") {
  const auto x = all.slice(0, 4);
  const auto refuses = [&](const char* cause, const auto& from, const auto& to) {
    check_error(StatusCode::kInvalidVectorY, std::string("axpy: y is written, but ") + cause,
                [&] { return axpy(q, 1, from, to); });
  };
  refuses("overlaps x", all.slice(11, 4), batch(x, 3, 4));
  refuses("overlaps x", batch(all.slice(100, 4), {0, 50, -90}), batch(x, 3, 4));
  refuses("overlaps x", batch(x, {0, 8, 4}), batch(x, {0, 4, 8}));
  refuses("items of its batch overlap", all.slice(100, 4), batch(batch(x, 2, 8), 3, 5));
  refuses("items of its batch overlap", all.slice(100, 2), batch(all.slice(0, 2, 7), {0, 1, 7}));
  check_error(StatusCode::kInvalidVectorY, "axpy: y is written, but overlaps alpha",
              [&] { return axpy(q, all.slice(11, 3), all.slice(100, 4), batch(x, 3, 4)); });
  CHECK(all.read(q) == ramp());

  // The same items, however they are described.
  axpy(q, 1, batch(x, {0, 4, 8, 12}), batch(batch(x, 2, 4), 2, 8));
  CHECK(all.slice(14, 3).read(q) == std::vector<float>{28, 30, 16});
}

TEST_CASE("one overlap is found among thousands of listed items that interleave", "[overlap]") {
  const Queue q = make_queue();
  constexpr std::int64_t kRows = 6000;
  const auto row = filled(q, kRows, 4, 1.0F).row(0);
  std::vector<std::int64_t> even;
  std::vector<std::int64_t> odd;
  for (std::int64_t i = 0; i < kRows; i += 2) {
    even.push_back(i);
    odd.push_back(i + 1);
  }
  axpy(q, 1, batch(row, odd), batch(row, even));
  CHECK(row.read(q) == std::vector<float>(4, 2));

  odd.back() = even.back();
  check_error(StatusCode::kInvalidVectorY, "axpy: y is written, but overlaps x",
              [&] { return axpy(q, 1, batch(row, odd), batch(row, even)); });
  // The last item is the one before it, moved by a column.
  even.back() = even.at(even.size() - 2) + kRows;
  check_error(StatusCode::kInvalidVectorY, "axpy: y is written, but items of its batch overlap",
              [&] { return axpy(q, 1, Buffer<float>(q, 3), batch(row.slice(0, 3), even)); });
}

TEST_CASE_METHOD(SharedBytes, "a rotation's scalars must keep clear of its outputs", "[overlap]") {
  check_error(StatusCode::kInvalidVectorScalar, "rotg: s is written, but overlaps c",
              [&] { return rotg(q, all.scalar(0), all.scalar(1), all.scalar(2), all.scalar(2)); });
  check_error(StatusCode::kInvalidVectorScalar, "rotmg: param is written, but overlaps x1", [&] {
    return rotmg(q, all.scalar(0), all.scalar(1), all.scalar(4), all.scalar(9), all.slice(3, 5));
  });
  check_error(StatusCode::kInvalidVectorY, "rotm: y is written, but overlaps param",
              [&] { return rotm(q, all.slice(0, 4), all.slice(4, 4), all.slice(7, 5)); });
}

TEST_CASE_METHOD(SharedBytes, "a reduction may store its result in its own input", "[overlap]") {
  sum(q, all, all.scalar(5));
  CHECK(all.scalar(5).read(q) == 1.5F * kPage * (3 * kPage - 1));
}

}  // namespace
}  // namespace test
