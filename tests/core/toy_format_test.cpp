#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <clblast/detail/api/with_element.hpp>

#include "support/catch.hpp"
#include "support/internals.hpp"
#include "support/queues.hpp"

// Two formats that the library has never heard of, added as docs/architecture.md describes.

namespace test::toy_format {

using clblast::detail::FormatRow;
using clblast::detail::kernels::Piece;

/// A fixed-point number of 8 bits, which counts quarters.
struct Quarters {
  std::int8_t count;
};

inline constexpr Piece kQuartersCode{"quarters_format", {}, R"cl(
INLINE scalar DECODE(char count) { return count * 0.25f; }
INLINE char ENCODE(scalar x) { return convert_char_sat_rte(4 * x); }
)cl"};

inline constexpr FormatRow kQuarters{.name = "quarters",
                                     .bits = 8,
                                     .accumulator = &clblast::detail::formats::kFloat,
                                     .loaded_type = "char",
                                     .code = &kQuartersCode};

/// Sixteen small integers that share a scale.
struct ScaledBlock {
  float scale;
  std::array<std::int8_t, 16> counts;
};

inline constexpr Piece kScaledCode{"scaled_format", {&clblast::detail::kernels::kBlockFields}, R"cl(
INLINE weight_run UNPACK(block_bytes block, int g, int first) {
  const float scale = as_float(vload4(0, block));
  return (weight_run){CODES_AT(block + 4 + first) ^ 128 * EACH_CODE, scale, 0, 128, 1, false};
}
)cl"};

inline constexpr FormatRow kScaled =
    clblast::detail::formats::block_format<sizeof(ScaledBlock)>("scaled", 16, kScaledCode);

}  // namespace test::toy_format

/// This lets the typed API take it.
template <>
struct clblast::detail::ElementTraits<test::toy_format::Quarters>
    : ElementDescription<test::toy_format::kQuarters, float, float> {};

namespace test::toy_format {
namespace {

using namespace clblast;

constexpr std::int64_t kM = 72;
constexpr std::int64_t kN = 20;
constexpr std::int64_t kK = 48;

std::int8_t small_integer(std::size_t index) {
  return static_cast<std::int8_t>(index * index % 7 - 3);
}

/// Of a row-major A and a column-major B. Every sum is exact.
std::vector<float> product_of(const std::vector<float>& a, const std::vector<float>& b) {
  std::vector<float> c(kM * kN);
  for (std::size_t at = 0; at < c.size(); ++at) {
    for (std::size_t k = 0; k < kK; ++k) c[at] += a[at % kM * kK + k] * b[at / kM * kK + k];
  }
  return c;
}

/// The queue as it is, and with each portable kernel forced.
std::vector<Queue> queues_to_try() {
  const Queue queue(default_device());
  std::vector<Queue> queues = with_each_product_kernel(queue, detail::formats::kFloat);
  queues.push_back(queue);
  return queues;
}

TEST_CASE("gemm and copy take a new format of single elements", "[formats]") {
  std::vector<Quarters> stored(kM * kK);
  std::vector<float> values;
  for (Quarters& element : stored) {
    element.count = small_integer(values.size());
    values.push_back(static_cast<float>(element.count) / 4);
  }
  for (const Queue& q : queues_to_try()) {
    const auto a = Buffer<Quarters>(q, stored).matrix(kM, kK, Layout::kRowMajor);
    const auto c = filled(q, kM, kN, -1.0F);
    gemm(q, 1, a, transposed(a.block(0, 0, kN, kK)), 0, c);
    CHECK(contents(q, c) == product_of(values, values));
  }

  const Queue q = make_queue();
  Buffer<float> numbers(q, {0.3F, -1.9F, 100.0F});
  Buffer<Quarters> rounded(q, 3);
  copy(q, numbers, rounded);
  copy(q, rounded, numbers);
  CHECK(numbers.read(q) == std::vector{0.25F, -2.0F, 31.75F});
}

TEST_CASE("a matrix of single bytes is streamed in whole packets", "[formats]") {
  constexpr std::int64_t kSide = 160;
  const Queue q = in_both_shapes(make_queue()).back();
  const auto a = Buffer<Quarters>(q, std::vector<Quarters>(kSide * kSide, {2}))
                     .matrix(kSide, kSide, Layout::kRowMajor);
  const auto c = filled(q, kSide, 1, -1.0F);
  gemm(q, 1, a, transposed(a.block(0, 0, 1, kSide)), 0, c);
  CHECK(contents(q, c) == std::vector<float>(kSide, kSide / 4.0F));
}

TEST_CASE("every format decodes zero bits as 0, as padding needs", "[formats]") {
  const Queue q = make_queue();
  for (const detail::Format format : detail::kElementFormats) {
    detail::with_element(format, [&]<class T>(T) {
      const Buffer<T> zero_bits(q, {std::bit_cast<T>(std::array<std::byte, sizeof(T)>{})});
      CHECK(nrm2(q, zero_bits).get() == 0);
    });
  }
}

TEST_CASE("a product takes a new format with blocks, beside a factor of another format",
          "[formats]") {
  constexpr std::int64_t kOffset = 16;
  std::vector<ScaledBlock> blocks(kM * kK / 16 + 1);
  std::vector<float> a_values;
  for (ScaledBlock& block : blocks) {
    block.scale = static_cast<float>(a_values.size() % 5) / 2;
    for (std::int8_t& count : block.counts) {
      count = small_integer(a_values.size());
      a_values.push_back(block.scale * static_cast<float>(count));
    }
  }
  a_values.erase(a_values.begin(), a_values.begin() + kOffset);
  std::vector<float> b_values(kK * kN);
  for (std::size_t i = 0; i < b_values.size(); ++i) b_values[i] = small_integer(3 * i + 1);

  for (const Queue& q : queues_to_try()) {
    const Buffer<ScaledBlock> weights(q, blocks);
    const detail::Matrix a{.memory = detail::describe(weights).memory,
                           .offset = kOffset,
                           .rows = kM,
                           .cols = kK,
                           .row_stride = kK,
                           .format = kScaled};
    const auto b = Buffer<Half>(q, std::vector<Half>(b_values.begin(), b_values.end()))
                       .matrix(kK, kN, Layout::kColMajor);
    // With a row-major C, the factors change places.
    for (const Layout layout : {Layout::kColMajor, Layout::kRowMajor}) {
      const auto c = Buffer<float>(q, kM * kN).matrix(kM, kN, layout);
      detail::enqueue_gemm({"gemm"}, detail::Internals::of(q),
                           {{1.0}, a, detail::describe(b), {}, detail::describe(c)});
      CHECK(contents(q, c) == product_of(a_values, b_values));
    }
    // A few columns take the kernel that decodes in registers.
    const auto few = Buffer<float>(q, kM * 2).matrix(kM, 2, Layout::kColMajor);
    detail::enqueue_storage_product(
        {"gemm"}, detail::Internals::of(q),
        {{{1.0}, a, detail::describe(b.block(0, 0, kK, 2)), {}, detail::describe(few)}});
    std::vector<float> wanted = product_of(a_values, b_values);
    wanted.resize(kM * 2);
    CHECK(contents(q, few) == wanted);
  }
}

}  // namespace
}  // namespace test::toy_format
