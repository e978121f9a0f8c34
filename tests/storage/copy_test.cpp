#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "storage/weights.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test::storage {
namespace {

template <class T>
std::vector<float> by_rows(const Queue& queue, const MatrixView<T>& matrix) {
  const std::vector<T> elements = matrix.read(queue, Layout::kRowMajor);
  return {elements.begin(), elements.end()};
}

template <class T = float>
MatrixView<T> new_matrix(const Queue& queue, Index rows, Index cols, Layout layout) {
  return Buffer<T>(queue, rows * cols).matrix(rows, cols, layout);
}

TEMPLATE_TEST_CASE("copy and gather decode blocks exactly", "[storage][races]", BlockQ8_0,
                   BlockQ4_0, BlockMXFP4, BlockQ4_K, BlockQ6_K) {
  constexpr Index kBlock = TestType::kWeights;
  const Queue q = make_queue();
  const auto w = random_operand<TestType>(q, 5, 3 * kBlock);
  const auto whole = new_matrix(q, 5, 3 * kBlock, Layout::kRowMajor);
  copy(q, w.view, whole);
  CHECK(by_rows(q, whole) == w.values.all);

  const auto part = new_matrix(q, 2 * kBlock, 3, Layout::kRowMajor);
  copy(q, transposed(w.view.block(1, kBlock, 3, 2 * kBlock)), part);
  CHECK(by_rows(q, transposed(part)) == w.values.block(1, kBlock, 3, 2 * kBlock).all);

  const auto rows = new_matrix(q, 2, 3 * kBlock, Layout::kColMajor);
  gather(q, w.view, Buffer<std::int32_t>(q, {4, 5}), rows);
  std::vector<float> wanted = w.values.block(4, 0, 1, 3 * kBlock).all;
  wanted.resize(6 * kBlock);
  CHECK(by_rows(q, rows) == wanted);
}

TEST_CASE("a batch of blocks is strided or listed in blocks", "[storage]") {
  const Queue q = make_queue();
  const auto w = random_operand<BlockQ4_0>(q, 6, 64);
  const auto first = w.view.block(0, 0, 2, 64);
  const auto all = new_matrix(q, 6, 64, Layout::kRowMajor);
  const auto items = batch(all.block(0, 0, 2, 64), 3, 128);
  copy(q, batch(first, 3, 4), items);
  CHECK(by_rows(q, all) == w.values.all);

  const auto listed = batch(first, {8, 2, 0});
  copy(q, listed, items);
  CHECK(by_rows(q, items.item(1)) == w.values.block(1, 0, 2, 64).all);
  copy(q, listed.item(0), items.item(1));
  CHECK(by_rows(q, items.item(1)) == w.values.block(4, 0, 2, 64).all);
}

TEMPLATE_TEST_CASE("an encoded weight is within a step of the given one", "[storage][races]",
                   BlockQ8_0, BlockQ4_0) {
  const Queue q = make_queue();
  const auto given = transposed(random_operand<Half>(q, 64, 3));
  Buffer<TestType> blocks(q, 6);
  copy(q, given.view, quantized(blocks, 3, 64));
  const std::vector<TestType> encoded = blocks.read(q);
  // Q4_0 reaches 8 steps on the side of the largest weight, and only 7 on the other.
  const float error = std::is_same_v<TestType, BlockQ8_0> ? 0.57F / 127 : 1.01F / 8;
  for (Index i = 0; i < 192; ++i) {
    const std::vector<float> block = given.values.block(i / 64, i % 64 / 32 * 32, 1, 32).all;
    const auto [least, most] = std::minmax_element(block.begin(), block.end());
    CHECK(std::abs(weight_of(encoded.at(static_cast<std::size_t>(i / 32)), i % 32) -
                   given.values.at(i / 64, i % 64)) <= error * std::max(-*least, *most));
  }

  // Zeros stay, and a block with a NaN or an infinity has no finite weight.
  std::vector<float> special(192, 0);
  special[40] = std::numeric_limits<float>::quiet_NaN();
  special[95] = std::numeric_limits<float>::infinity();
  copy(q, Buffer<float>(q, special).matrix(3, 64, Layout::kRowMajor), quantized(blocks, 3, 64));
  const std::vector<TestType> found = blocks.read(q);
  for (Index i = 0; i < 32; ++i) {
    CHECK(weight_of(found[0], i) == 0);
    CHECK(!std::isfinite(weight_of(found[1], i)));
    CHECK(!std::isfinite(weight_of(found[2], i)));
  }
}

TEMPLATE_TEST_CASE("the device converts 8-bit floats as the host does", "[storage][races]",
                   Float8E4M3, Float8E5M2) {
  const Queue q = make_queue();
  std::vector<TestType> all;
  all.reserve(256);
  for (int bits = 0; bits < 256; ++bits)
    all.push_back(TestType::from_bits(static_cast<std::uint8_t>(bits)));
  Buffer<float> decoded(q, 256);
  copy(q, Buffer<TestType>(q, all), decoded);
  std::vector<float> numbers = decoded.read(q);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const float wanted = all[i];
    CHECK((std::isnan(wanted) ? std::isnan(numbers[i])
                              : std::bit_cast<int>(numbers[i]) == std::bit_cast<int>(wanted)));
    // The tie with the next number, and its neighbours.
    const float tie = (wanted + all[(i + 1) % 256]) / 2;
    numbers.insert(numbers.end(), {tie, std::nextafter(tie, 0.0F), std::nextafter(tie, 2 * tie)});
  }
  numbers.insert(numbers.end(), {1e30F, -1e30F, 1e-30F, -std::numeric_limits<float>::infinity()});
  Buffer<TestType> encoded(q, numbers.size());
  copy(q, Buffer<float>(q, numbers), encoded);
  const std::vector<TestType> found = encoded.read(q);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    CAPTURE(numbers[i]);
    CHECK(found[i].bits() == TestType(numbers[i]).bits());
  }
}

TEST_CASE("bytes round to nearest with ties to even, and saturate", "[storage][races]") {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  STATIC_REQUIRE(Float8E4M3(17) == 16);
  STATIC_REQUIRE(Float8E4M3(19) == 20);
  STATIC_REQUIRE(Float8E4M3(300) == 288);
  STATIC_REQUIRE(Float8E4M3(-1e9) == -448);
  STATIC_REQUIRE(Float8E4M3(0x1.8p-9) == 0x1p-8F);
  STATIC_REQUIRE(Float8E4M3(kInfinity).bits() == 0x7f);
  STATIC_REQUIRE(Float8E5M2(1e9) == 57344);
  STATIC_REQUIRE(Float8E5M2(-kInfinity) == -kInfinity);

  const Queue q = make_queue();
  Buffer<std::int8_t> bytes(q, 6);
  copy(q, Buffer<float>(q, {0.5F, 1.5F, -2.6F, 200, -kInfinity, std::nanf("")}), bytes);
  CHECK(bytes.read(q) == std::vector<std::int8_t>{0, 2, -3, 127, -128, 0});
}

TEST_CASE("copy applies scales", "[storage][races]") {
  const Queue q = make_queue();
  const auto a = with_scales(q, random_operand<Float8E4M3>(q, 3, 260), 1, 128);
  const auto b = new_matrix(q, 260, 3, Layout::kRowMajor);
  copy(q, transposed(a.view), b);
  CHECK(by_rows(q, transposed(b)) == a.values.all);
}

}  // namespace
}  // namespace test::storage
