#include <cstdint>
#include <vector>

#include "storage/weights.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test::storage {
namespace {

template <class A, class B, class C, class Alpha = int>
concept Multiplies = requires(Queue q, A a, B b, C c, Alpha alpha) { gemm(q, alpha, a, b, 0, c); };

template <class A, class B>
concept Copies = requires(Queue q, A a, B b) { copy(q, a, b); };

template <class T>
concept Solves = requires(Queue q, MatrixView<T> a, Buffer<T> x) { trsv(q, lower(a), x); };

TEST_CASE("storage formats are no elements, and only some routines take them", "[storage]") {
  using Bytes = MatrixView<std::int8_t>;
  using Floats = MatrixView<float>;
  STATIC_REQUIRE(StorageFormat<std::int8_t>);
  STATIC_REQUIRE_FALSE(Element<Float8E4M3>);
  STATIC_REQUIRE(Solves<float>);
  STATIC_REQUIRE_FALSE(Solves<std::int8_t>);
  STATIC_REQUIRE(Multiplies<Bytes, Bytes, MatrixView<std::int32_t>>);
  STATIC_REQUIRE_FALSE(Multiplies<Bytes, Bytes, MatrixView<std::int32_t>, float>);
  STATIC_REQUIRE_FALSE(Multiplies<Scaled<Bytes>, Bytes, MatrixView<std::int32_t>>);
  STATIC_REQUIRE_FALSE(Multiplies<Bytes, MatrixView<double>, Floats>);
  STATIC_REQUIRE_FALSE(Multiplies<Bytes, Bytes, Bytes>);
  STATIC_REQUIRE(Copies<Floats, QuantizedView<BlockQ4_0>>);
  STATIC_REQUIRE_FALSE(Copies<Floats, QuantizedView<const BlockQ4_0>>);
  STATIC_REQUIRE_FALSE(Copies<Floats, QuantizedView<BlockQ4_K>>);
}

TEST_CASE("sizes that do not suit the blocks or the scales are refused", "[storage][errors]") {
  using enum StatusCode;
  const Queue q = make_queue();
  Buffer<BlockQ4_0> blocks(q, 6);
  check_error(kInvalidDimension,
              "quantized: a 4x48 matrix of q4_0 needs whole blocks of 32 weights in each row",
              [&] { return quantized(blocks, 4, 48); });
  check_error(kInvalidDimension, "quantized: a 2x64 matrix of q4_0 has 4 blocks, and not 6",
              [&] { return quantized(blocks, 2, 64); });
  check_error(kInvalidValue, "quantized: the blocks must follow each other...",
              [&] { return quantized(blocks.slice(0, 3, 2), 3, 32); });
  const auto w = quantized(blocks, 3, 64);
  check_error(kInvalidDimension,
              "block: 1x32 at (0, 16) cuts through the blocks, which have 32 weights of a row",
              [&] { return w.block(0, 16, 1, 32); });
  check_error(kInsufficientMemoryA,
              "batch: 3 items, 2 apart from offset 2, do not fit in a buffer of 6 elements",
              [&] { return batch(w.block(1, 0, 1, 64), 3, 2); });

  Buffer<float> floats(q, 600);
  const auto a = Buffer<std::int8_t>(q, 600).matrix(2, 300, Layout::kRowMajor);
  check_error(kInvalidDimension, "col_scaled: the matrix has 300 columns but there are 2 scales",
              [&] { return col_scaled(a, floats.slice(0, 2)); });
  check_error(kInvalidDimension,
              "block_scaled: the matrix has 300 columns, so the scales must have 1, 3 or 300, and "
              "not 2",
              [&] { return block_scaled(a, floats.matrix(2, 2, Layout::kRowMajor)); });
  check_error(kInvalidVectorY, "gemv: y is written, but overlaps the array of scales", [&] {
    return gemv(q, 1, row_scaled(a, floats.slice(0, 2)), a.row(0), 0, floats.slice(1, 2));
  });
  check_error(kInvalidDimension, "gemv: A is 3x64 but x is 65x1",
              [&] { return gemv(q, 1, w, floats.slice(0, 65), 0, floats.slice(100, 3)); });

  const auto row = Buffer<std::int8_t>(q, 1 << 17).matrix(1, 1 << 17, Layout::kRowMajor);
  check_error(kInvalidDimension,
              "gemm: a sum of 131072 products of int8 could overflow 32 bits; the most is 131071",
              [&] { return gemm(q, 1, row, transposed(row), 0, filled(q, 1, 1, 0.0F)); });
}

TEST_CASE("blocks overlap an output by their bytes", "[storage][errors]") {
  const Queue q = make_queue();
  Buffer<float> floats(q, std::vector<float>(153, 0));
  Buffer<BlockQ4_0> blocks(floats.native());
  const auto w = quantized(blocks.slice(0, 2), 2, 32);
  const auto x = floats.slice(100, 32);
  gemv(q, 1, w, x, 0, floats.slice(9, 2)).wait();
  check_error(StatusCode::kInvalidVectorY, "gemv: y is written, but overlaps A",
              [&] { return gemv(q, 1, w, x, 0, floats.slice(8, 2)); });
}

}  // namespace
}  // namespace test::storage
