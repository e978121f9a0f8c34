// Slices that are added in the product's own launch, and the kernel for a few columns.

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

TEMPLATE_TEST_CASE("the tiled kernel adds the slices of its last tiles in the same launch",
                   "[gemm][schedule]", Float, DoubleComplex, HalfToHalf) {
  using In = typename TestType::In;
  const detail::TileShape shape = detail::tile_shapes(detail::kFormatOf<In>).back();
  const Queue queue = combining(make_queue());
  // One node, and trees of two and three levels whose last nodes are short.
  for (const std::int64_t slices : {2, 5, 17, 259}) {
    for (const std::int64_t whole_tiles : {0, 3, 100}) {
      CAPTURE(slices, whole_tiles);
      const Queue q = forcing(queue, leaving_whole(whole_tiles, tiled(shape, slices)));
      GemmCase work{2 * shape.tile_m + 1, shape.tile_n + 3, slices * shape.tile_k - 1, {kRows}};
      work.data = Data::kSigns;
      check_gemm<In>(q, work);
      work.device_scalars = true;
      work.alpha = 0;
      check_gemm<In>(q, work);
    }
  }
}

TEST_CASE("slices have the same sum whichever of them arrives last", "[gemm][schedule]") {
  constexpr std::int64_t kSide = 70;
  constexpr std::int64_t kDepth = 4000;
  std::vector<float> host(kSide * kDepth);
  for (std::size_t i = 0; i < host.size(); ++i) host[i] = 1.0F / static_cast<float>(i % 977 + 1);
  const Queue queue = combining(make_queue());
  const auto a = Buffer<float>(queue, host).matrix(kSide, kDepth, Layout::kRowMajor);
  const auto c = filled(queue, kSide, kSide, 0.0F);
  const GemmVariant variant = tiled(detail::kTilesOf4Bytes.back(), 25);
  // A launch of one work-group at a time makes them arrive in order.
  const Queue in_order = adjusting(queue, [](detail::Target& it) { it.device.max_grid_size = 1; });
  gemm(forcing(in_order, variant), 1, a, transposed(a), 0, c);
  const std::vector<float> first = contents(queue, c);
  for (int run = 0; run < 20; ++run) {
    gemm(forcing(queue, variant), 1, a, transposed(a), 0, c);
    CHECK(contents(queue, c) == first);
  }
}

TEMPLATE_TEST_CASE("the streaming kernel is right around every edge", "[gemm][schedule]",
                   ALL_PRODUCT_TYPES) {
  using In = typename TestType::In;
  constexpr int kPacket = 16 / sizeof(In);
  std::size_t turn = index_of(detail::kFormatOf<In>) + sizeof(typename TestType::Out);
  for (const Placements& placements : placements_for(turn, std::is_same_v<In, float> ? 5 : 1)) {
    const int cols = ++turn % 2 == 0 ? 4 : 1;
    const Queue queue = turn % 3 == 0 ? make_queue() : combining(make_queue());
    for (const int items_deep : {2, 32}) {
      const detail::StreamShape shape{64, kPacket, kPacket, cols, items_deep};
      const std::int64_t slices = items_deep > 2 ? 3 : 1;
      const std::int64_t step = placements.a.aligned ? 8 : 1;
      for (const std::int64_t m : {step, tile_rows(shape), 2 * tile_rows(shape) + step}) {
        for (const std::int64_t k :
             {2 * step, std::int64_t{4} * items_deep * shape.item_depth + step}) {
          GemmCase work{m, k % 3 == 0 || cols == 1 ? cols : cols - 1, k, placements};
          work.data = Data::kSigns;
          work.beta = m == step ? 0 : work.beta;
          check_gemm<In, typename TestType::Out>(forcing(queue, streaming(shape, slices)), work);
        }
      }
    }
  }
}

TEST_CASE("a large matrix times a few columns or rows is right, in either layout",
          "[gemm][schedule]") {
  const Queue queue = make_queue();
  for (const Placement large : {kColumns, kRows}) {
    for (const std::int64_t few : {1, 11}) {
      check_gemm<float>(queue, {531, few, 1045, {large, kColumns, kColumns}});
      check_gemm<float>(queue, {few, 531, 1045, {kRows, large, kColumns}});
    }
  }
}

}  // namespace
}  // namespace test
