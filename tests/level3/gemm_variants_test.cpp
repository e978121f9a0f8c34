#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/cases/gemm_check.hpp"
#include "support/cases/gemm_edges.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

// Every kernel and tile shape, forced, on whatever device runs the tests.

/// A different number for each of the types, so that they take different placements.
template <class T>
constexpr std::size_t kTurn =
    index_of(detail::kFormatOf<typename T::In>) + sizeof(typename T::Out) / sizeof(typename T::In);

TEMPLATE_TEST_CASE("the tiled kernel is right around every edge", "[gemm][variants]",
                   ALL_PRODUCT_TYPES) {
  using In = typename TestType::In;
  const Queue queue = make_queue();
  constexpr detail::Format kType = detail::kFormatOf<In>;
  std::size_t turn = kTurn<TestType>;
  std::size_t shapes_run = 0;
  for (const detail::TileShape& shape : detail::tile_shapes(kType)) {
    // The 16-bit types share float's shapes, so a quick run gives each a few.
    if (++turn % 4 != 0 && sizeof(In) == 2 && !is_full_run()) continue;
    if (!detail::can_run(shape, context_of(queue).facts, kType)) continue;
    INFO("tile " << shape.tile_m << " x " << shape.tile_n << " x " << shape.tile_k);
    for (const Placements& placements :
         placements_for(3 * turn, std::is_same_v<In, float> ? 2 : 1)) {
      check_around<TestType>(forcing(queue, tiled(shape)), placements,
                             {shape.tile_m, shape.tile_n, shape.tile_k});
    }
    ++shapes_run;
  }
  CHECK(shapes_run > 0);
}

TEMPLATE_TEST_CASE("the packed kernel is right around every edge", "[gemm][variants]",
                   ALL_PRODUCT_TYPES) {
  constexpr detail::Format kType = detail::kFormatOf<typename TestType::In>;
  const Queue queue = make_queue();
  std::size_t turn = 3 * kTurn<TestType>;
  for (const int vector_bytes : {16, 32, 64}) {
    // The 16-bit types differ from float only in packing, so a quick run gives each one width.
    if (++turn % 3 != kTurn<TestType> % 3 && sizeof(typename TestType::In) == 2 && !is_full_run())
      continue;
    // Blocks of two panels and short steps, so that small problems have many of each.
    detail::PanelShape shape = detail::panel_shape(vector_bytes, kType);
    shape.pack_rows = 2 * static_cast<int>(detail::panel_rows(shape, kType));
    shape.step_depth = 8;
    shape.largest_block = 2 * shape.pack_rows;
    INFO("vectors of " << vector_bytes << " bytes");
    for (const Placements& placements : placements_for(turn, 1)) {
      check_around<TestType>(
          forcing(queue, packed(shape)), placements,
          {shape.largest_block, std::int64_t{4} * shape.panel_cols, shape.step_depth});
    }
  }
}

TEMPLATE_TEST_CASE("the packed kernel transposes factors in vectors, and then their last few k",
                   "[gemm][variants]", Float, Double, HalfToFloat) {
  const Queue queue = make_queue();
  for (const int vector_bytes : {32, 64}) {
    const detail::PanelShape shape =
        detail::panel_shape(vector_bytes, detail::kFormatOf<typename TestType::In>);
    for (const std::int64_t k : {15, 16, 53}) {
      check_gemm<typename TestType::In, typename TestType::Out>(
          forcing(queue, packed(shape)), {71, 19, k, {kRows, kColumns, kColumns}});
    }
  }
}

TEMPLATE_TEST_CASE("the direct kernel is right around every edge", "[gemm][variants]",
                   ALL_PRODUCT_TYPES) {
  const Queue queue = forcing(make_queue(), direct());
  for (const Placements& placements : placements_for(2 * kTurn<TestType>, 1)) {
    check_around<TestType>(queue, placements, {64, 32, 4});
  }
}

std::array<GemmVariant, 3> each_portable_kernel(detail::Format format, std::int64_t slices) {
  return {tiled(detail::tile_shapes(format).back(), slices),
          packed(detail::panel_shape(32, format), slices), direct(slices)};
}

TEMPLATE_TEST_CASE("every kernel can split k", "[gemm][variants]", Float, DoubleComplex,
                   HalfToHalf) {
  constexpr detail::Format kType = detail::kFormatOf<typename TestType::In>;
  const Queue queue = make_queue();
  const Placements placements{aligned(kRows), aligned(kColumns), conjugate(kScattered)};
  // Fewer and more slices than the combining kernel loads at once.
  for (const std::int64_t slices : {3, 37}) {
    for (const GemmVariant& variant : each_portable_kernel(kType, slices)) {
      CAPTURE(variant.candidate.shape, slices);
      check_around<TestType>(forcing(queue, variant), placements, {16, 16, 32 * slices});
    }
  }
}

TEST_CASE("tiles are walked in bands, the last of which is short", "[gemm][variants]") {
  const detail::TileShape shape = detail::kTilesOf4Bytes.back();
  check_gemm<float>(forcing(make_queue(), tiled(shape)),
                    {35 * std::int64_t{shape.tile_m}, 200, 8, kPlacements[0]});
}

TEST_CASE("a split product has the same bits on every run", "[gemm][variants]") {
  const Queue queue = forcing(make_queue(), tiled(detail::kTilesOf4Bytes.back(), 50));
  constexpr std::int64_t kSide = 16;
  constexpr std::int64_t kDepth = 8000;
  std::vector<float> host(kSide * kDepth);
  for (std::size_t i = 0; i < host.size(); ++i) host[i] = 1.0F / static_cast<float>(i % 977 + 1);
  const auto a = Buffer<float>(queue, host).matrix(kSide, kDepth, Layout::kRowMajor);
  const auto c = filled(queue, kSide, kSide, 0.0F);

  gemm(queue, 1, a, transposed(a), 0, c);
  const std::vector<float> first = contents(queue, c);
  for (int run = 0; run < 10; ++run) {
    gemm(queue, 1, a, transposed(a), 0, c);
    CHECK(contents(queue, c) == first);
  }
}

TEST_CASE("a GPU with low limits still gets the right answer", "[gemm][variants]") {
  const Queue queue = make_queue();
  for (const std::int64_t group_size : {1, 16, 64}) {
    detail::DeviceFacts device = context_of(queue).facts;
    device.type = DeviceType::kGpu;
    device.family = detail::Family::kOther;
    device.max_group_size = group_size;
    device.local_bytes = 16 << 10;
    check_gemm<float>(simulating(queue, device), {67, 45, 131});
  }
}

TEST_CASE("positions past 2^31 do not wrap in any kernel", "[gemm][variants][.large]") {
  constexpr std::int64_t kFar = (std::int64_t{1} << 31) + 8;
  const Queue queue = make_queue();
  Buffer<Half> memory(queue, kFar + 64);
  const auto a = memory.strided_matrix(2, 2, 1, kFar, 0);
  const auto b = memory.strided_matrix(2, 2, kFar, 1, 4);
  const auto c = memory.strided_matrix(2, 2, 1, -kFar, kFar + 8);
  a.write(queue, {1, 2, 3, 4}, Layout::kColMajor);
  b.write(queue, {5, 6, 7, 8}, Layout::kColMajor);
  for (const std::int64_t slices : {1, 2}) {
    for (const GemmVariant& variant : each_portable_kernel(detail::formats::kHalf, slices)) {
      c.write(queue, {1, 2, 3, 4}, Layout::kColMajor);
      gemm(forcing(queue, variant), 1, a, b, 1, c);
      CHECK(contents(queue, c) == std::vector<Half>{24, 36, 34, 50});
    }
  }
}

}  // namespace
}  // namespace test
