#include <array>
#include <string_view>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/steering.hpp"

namespace test {
namespace {

using namespace clblast;

// The planner, for devices that are only described: no test here needs one.

using namespace clblast::detail;

TEST_CASE("a large product takes the largest tile, in one launch with no scratch", "[plan]") {
  for (const GemmProblem& large : {problem(4096, 4096, 4096), problem(4097, 4095, 4093)}) {
    const Plan plan = gemm_plan(large, large_gpu());
    CHECK(plan.launches.size() == 1);
    CHECK(plan.scratch_bytes == 0);
    CHECK(defined(plan, "TILE_M") * defined(plan, "TILE_N") == Index{128} * 128);
  }
}

TEST_CASE("deep, skinny and small products fill the GPU", "[plan]") {
  const Plan deep = gemm_plan(problem(128, 128, 65536), large_gpu());
  CHECK(deep.launches.size() == 2);
  CHECK(group_count(deep) >= 128);
  CHECK(defined(gemm_plan(problem(4096, 16, 4096), large_gpu()), "TILE_N") == 16);
  CHECK(defined(gemm_plan(problem(16, 4096, 4096), large_gpu()), "TILE_M") == 16);
  CHECK(group_count(gemm_plan(problem(512, 512, 512), large_gpu())) >= 128);
}

TEST_CASE("packets are used only where every line is aligned", "[plan]") {
  const auto a_access = [](const Matrix& a) {
    GemmProblem product = problem(a.rows, 64, a.cols);
    product.a = a;
    product.a.format = formats::kFloat;
    return static_cast<Access>(defined(gemm_plan(product, large_gpu()), "A_ACCESS"));
  };
  static constexpr MemoryFacts kHostArray{.alignment = 4};
  CHECK(a_access({.offset = 8, .rows = 64, .cols = 63, .col_stride = 68}) == Access::kPackets);
  CHECK(a_access({.offset = 2, .rows = 64, .cols = 64, .col_stride = 68}) == Access::kContiguous);
  CHECK(a_access({.rows = 63, .cols = 64, .col_stride = 68}) == Access::kContiguous);
  CHECK(a_access({.rows = 64, .cols = 64, .col_stride = 66}) == Access::kContiguous);
  CHECK(a_access({.memory = &kHostArray, .rows = 64, .cols = 64, .col_stride = 64}) ==
        Access::kContiguous);
  CHECK(a_access({.rows = 64, .cols = 64, .row_stride = -1, .col_stride = 64}) == Access::kStrided);
}

TEST_CASE("indices are wide only where they must be", "[plan]") {
  GemmProblem product = problem(64, 64, 64);
  product.a.offset = Index{1} << 40;
  CHECK(defined(gemm_plan(product, large_gpu()), "WIDE_INDEX") == 0);
  product.b.col_stride = Index{1} << 26;
  CHECK(defined(gemm_plan(product, large_gpu()), "WIDE_INDEX") == 1);
}

TEST_CASE("a CPU gets a block for each core and its own vector width", "[plan]") {
  for (const Index cores : {1, 2, 7, 16, 64}) {
    CHECK(group_count(gemm_plan(problem(1536, 1536, 1536), cpu(cores))) == cores);
    CHECK(group_count(gemm_plan(problem(16, 16, 1 << 20), cpu(cores))) == cores);
  }
  CHECK(defined(gemm_plan(problem(99, 99, 99), cpu(2, 64)), "LANES") == 16);
  CHECK(defined(gemm_plan(problem(99, 99, 99, formats::kDouble), cpu(2, 16)), "LANES") == 2);
}

TEST_CASE("a product with one column or one row streams its matrix", "[plan]") {
  for (const GemmProblem& thin : {problem(4000, 1, 3000), problem(1, 4000, 3000)}) {
    CHECK(kernel_name(gemm_plan(thin, large_gpu())) == "gemm_stream");
    CHECK(kernel_name(gemm_plan(thin, cpu(2))) == "matvec_down");
  }
}

TEST_CASE("a streamed matrix with no packets is read in longer runs down its columns", "[plan]") {
  const auto tiles = [](Index rows) {
    Target target = large_gpu();
    target.scratch_bytes = 0;  // So that k is not split.
    return group_count(gemm_plan(problem(rows, 1, 10000), target));
  };
  CHECK(tiles(4096) == 4096 / 32);
  CHECK(tiles(4095) == 4096 / 64);
}

TEST_CASE("one tile takes all the rows of a short matrix that is too large for the cache",
          "[plan]") {
  CHECK(defined(gemm_plan(problem(96, 1, 900'000), nvidia_gpu(90)), "EVICTS_FIRST") == 1);
  CHECK(defined(gemm_plan(problem(96, 1, 9000), nvidia_gpu(90)), "EVICTS_FIRST") == 0);
  CHECK(defined(gemm_plan(problem(9600, 1, 9000), nvidia_gpu(90)), "EVICTS_FIRST") == 0);
}

TEST_CASE("a plan keeps to the device's limits and the scratch limit", "[plan]") {
  const std::array shapes{
      std::array<Index, 3>{400, 400, 1100000}, std::array<Index, 3>{30000, 30000, 30000},
      std::array<Index, 3>{1, 1, Index{1} << 33}, std::array<Index, 3>{Index{1} << 33, 1, 1}};
  for (Target target : {large_gpu(), cpu(2), cpu(192, 64)}) {
    for (const Index scratch_bytes : {Index{0}, kMebibyte, 256 * kMebibyte}) {
      for (const Index limit : {1, 16, 64, 256}) {
        target.scratch_bytes = scratch_bytes;
        target.device.max_group_size = limit;
        for (const auto [m, n, k] : shapes) {
          const Plan plan = gemm_plan(problem(m, n, k, formats::kComplexDouble), target);
          CHECK(plan.scratch_bytes <= scratch_bytes);
          for (const Launch& launch : plan.launches) CHECK(launch.group_size <= limit);
        }
      }
    }
  }
}

TEST_CASE("less local memory or fewer registers mean smaller tiles, then none", "[plan]") {
  Target target = large_gpu();
  target.device.family = Family::kOther;
  Plan plan = gemm_plan(problem(4096, 4096, 4096), target);
  CHECK(defined(plan, "ITEM_M") * defined(plan, "ITEM_N") == 32);

  target.device.local_bytes = 16 << 10;
  plan = gemm_plan(problem(4096, 4096, 4096), target);
  CHECK(defined(plan, "TILE_M") * defined(plan, "TILE_N") == Index{64} * 32);

  target.device.local_bytes = 0;
  CHECK(kernel_name(gemm_plan(problem(4096, 4096, 4096), target)) == "gemm_registers");
  Plan unused;
  CHECK(!kTiledBackend.plan({unused, target}, problem(64, 64, 64),
                            tiled(kTilesOf4Bytes[0]).candidate, 0));
}

TEST_CASE("syrk runs just the tiles that meet its triangle, and splits a Gram matrix", "[plan]") {
  for (const TileShape& shape : kTilesOf4Bytes) {
    for (const Index order : {1, 17, 128, 129, 300}) {
      for (const Triangle triangle : {Triangle::kLower, Triangle::kUpper}) {
        Index meeting = 0;
        for (Index row = 0; row < order; row += shape.tile_m) {
          for (Index col = 0; col < order; col += shape.tile_n) {
            if (triangle == Triangle::kLower ? row + shape.tile_m > col : col + shape.tile_n > row)
              ++meeting;
          }
        }
        CHECK(tile_count(triangle_of("", column_major(order, order), triangle, false), shape.tile_m,
                         shape.tile_n) == meeting);
      }
    }
  }
  GemmProblem gram = problem(256, 256, 262144);
  gram.c = triangle_of("", gram.c, Triangle::kLower, false);
  CHECK(gemm_plan(gram, large_gpu()).launches.front().slices > 10);
}

TEST_CASE("a batch takes no more launches than one item", "[plan]") {
  GemmProblem items = problem(16, 16, 16);
  items.c.batch = {.levels = 1, .inner_count = 100'000, .inner_stride = 256};
  const Matrix triangle = triangle_of("", items.a, Triangle::kLower, false);
  for (const Target& target : {large_gpu(), cpu(2)}) {
    CHECK(gemm_plan(items, target).launches.size() == 1);
    CHECK(plan_of(plan_trsm, {.a = triangle, .b = items.c}, target).launches.size() == 1);
  }
}

}  // namespace
}  // namespace test
