#pragma once

#include <algorithm>
#include <bit>
#include <optional>

#include <clblast/detail/backends/split_k.hpp>
#include <clblast/kernels/product/gemm_packed.hpp>
#include <clblast/kernels/product/shapes.hpp>

namespace clblast::inline v1::detail {

/// The accumulators fill 12 of 16 vector registers, and packed A takes 192 KiB of the second-level
/// cache. Cores with AVX-512 have room for twice that, so they take deeper steps, and make fewer
/// passes over the accumulators in memory. They fill 16 of their 32 registers: wider tiles are no
/// faster, and waste more at an edge.
constexpr PanelShape panel_shape(Index vector_bytes, Format format) {
  const int scalar_bytes = static_cast<int>(accumulator_bytes(format));
  const bool is_avx512 = vector_bytes == 64;
  const int packed_a_bytes = (is_avx512 ? 384 : 192) << 10;
  const int deep_step = scalar_bytes == 4 ? 768 : 512;
  const int step_depth = is_avx512 ? deep_step : 256;
  return {.vector_bytes = static_cast<int>(vector_bytes),
          .panel_cols = is_avx512 ? 8 : 6,
          .pack_rows = packed_a_bytes / (step_depth * scalar_bytes),
          .step_depth = step_depth,
          .largest_block = 1536};
}

/// Whether the product is a matrix too large for a core's cache times a few columns, or its
/// transpose. Reading that matrix is then much of the work. A profile's shape is not for this.
inline bool is_thin(const GemmProblem& problem, const Target& target) {
  constexpr Index kMostColumns = 64;
  constexpr Index kLeastSide = 512;
  const auto [shorter, longer] = std::minmax(problem.c.rows, problem.c.cols);
  return shorter <= kMostColumns && std::min(longer, problem.a.cols) >= kLeastSide &&
         is_plain(problem) && !is_tuned(target, problem);
}

/// For a thin product, whose large factor is `a`. A core's prefetcher follows only a few dozen
/// streams, so each packed block is that many long runs of memory, and is used while it is near.
constexpr PanelShape streaming_shape(PanelShape shape, const Matrix& a, Format format) {
  const int panel = static_cast<int>(panel_rows(shape, format));
  const bool along_k = !runs_down_columns(a);
  shape.pack_rows = along_k ? panel : 8 * panel;
  shape.step_depth = along_k ? 512 : 64;
  shape.largest_block = 4096;
  return shape;
}

/// Whether the kernel reads B without packing it. If B's columns are contiguous and need no
/// conversion, they are as fast to read as a packed panel, and the loads overlap the arithmetic.
inline bool reads_b_in_place(const GemmProblem& problem) {
  const FactorLayout b = factor_layout(transpose(problem.b), problem.b_form, 0);
  return problem.b_form == Form::kPlain && problem.b.format == accumulator_of(problem) &&
         !problem.b.conjugated && b.along_k && b.access != Access::kStrided;
}

/// How the cores divide one slice of a product into blocks of C, and the workspace that each needs.
struct Blocking {
  Index workers = 1;
  Index rows = 0;
  Index cols = 0;
  Index step_depth = 0;
  Index a_bytes = 0;
  Index b_bytes = 0;
  Index space_bytes = 0;  ///< Packed A, packed B, and the accumulators between steps.
};

/// Equal blocks, a whole number of them per worker, in the grid that packs least. The blocks of a
/// triangle are not equal work, so it is cut into pairs of a long and a short strip.
inline Blocking divide_among(Index all_workers, const GemmProblem& problem, const PanelShape& shape,
                             Index slice_depth) {
  constexpr Index kPackingCost = 16;  // The multiply-adds that packing an element costs.
  const Format format = accumulator_of(problem);
  const Index m = problem.c.rows;
  const Index n = problem.c.cols;
  const Index count = item_count(problem.c.batch);
  const Index workers = ceil_div(all_workers, count);
  const bool is_triangle = problem.c.structure.is_triangle;

  Blocking best;
  double best_cost = kProhibitiveCost;
  for (Index down = 1; down <= (is_triangle ? 1 : workers); ++down) {
    if (workers % down != 0) continue;
    const Index across = is_triangle && workers > 1 ? 2 * workers : workers / down;
    const Index blocks_down = round_up(ceil_div(m, shape.largest_block), down);
    const Index blocks_across = round_up(ceil_div(n, shape.largest_block), across);
    const Index rows = round_up(ceil_div(m, blocks_down), panel_rows(shape, format));
    const Index cols = round_up(ceil_div(n, blocks_across), shape.panel_cols);
    const Index blocks = ceil_div(m, rows) * ceil_div(n, cols);
    // The busiest of p equal shares of a triangle has 2 - 1 / p times the mean.
    Index uneven_shares = problem.a_form == Form::kTriangular ? down : 1;
    if (problem.b_form == Form::kTriangular) uneven_shares = across;
    const double cost =
        as_double(ceil_div(blocks, workers) * (rows * cols + kPackingCost * (rows + cols))) *
        (2 - 1 / as_double(uneven_shares));
    if (cost < best_cost) {
      best_cost = cost;
      best = {.workers = std::min(all_workers, count * blocks), .rows = rows, .cols = cols};
    }
  }

  const auto bytes = [&](Index elements) {
    return round_up(elements * element_bytes(format), kScratchAlignment);
  };
  const Index steps = ceil_div(slice_depth, shape.step_depth);
  best.step_depth = ceil_div(slice_depth, steps);
  best.a_bytes = bytes(std::min<Index>(best.rows, shape.pack_rows) * best.step_depth);
  best.b_bytes = reads_b_in_place(problem) ? 0 : bytes(best.cols * best.step_depth);
  best.space_bytes = best.a_bytes + best.b_bytes + (steps > 1 ? bytes(best.rows * best.cols) : 0);
  return best;
}

/// The fastest blocking whose workspaces fit in `bytes`, if any does.
inline std::optional<Blocking> fit_blocking(const GemmProblem& problem, PanelShape shape,
                                            Index slice_depth, Index workers, Index bytes) {
  constexpr int kSmallestBlock = 32;
  while (workers > 0) {
    const Blocking blocking = divide_among(workers, problem, shape, slice_depth);
    if (blocking.workers * blocking.space_bytes <= bytes) return blocking;
    if (shape.largest_block > kSmallestBlock) {
      shape.largest_block /= 2;
    } else {
      workers /= 2;
    }
  }
  return std::nullopt;
}

/// The product for CPUs.
class PackedBackend final : public Backend {
 public:
  /// The cores share out C. If that is so small that each would pack most of both factors, they
  /// share out k instead.
  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    constexpr Index kSmallShare = Index{128} * 128;
    constexpr Index kShortestSlice = 2048;
    const DeviceFacts& device = plan.device();
    if (!is_cpu(device) || device.loop_limit > 0 ||
        !allows(plan.target(), kernels::kGemmPacked, problem.a.format))
      return {};
    const Index cores = ceil_div(device.compute_units, item_count(problem.c.batch));
    Index slices = std::clamp<Index>(problem.a.cols / kShortestSlice, 1, cores);
    if (problem.c.rows * problem.c.cols > cores * kSmallShare ||
        partial_sum_bytes(problem, slices) > plan.scratch_left() / 2) {
      slices = 1;
    }
    if (const Parameters* given = tuned(plan.target(), TunedKernel::kGemmPacked, problem))
      return {kUnestimatedCost, *given, slices, kTunedReason};
    const Format format = accumulator_of(problem);
    PanelShape shape = panel_shape(device.vector_bytes, format);
    if (is_thin(problem, plan.target()))
      shape = streaming_shape(shape, with_fewest_columns(problem).a, format);
    return {kUnestimatedCost, std::bit_cast<Parameters>(shape), slices, "the device is a CPU"};
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& given, const Candidate& candidate,
                          double /*spare_cycles*/) const override {
    const GemmProblem problem = is_thin(given, plan.target()) ? with_fewest_columns(given) : given;
    const auto shape = std::bit_cast<PanelShape>(candidate.shape);
    const SplitK split(plan, problem, candidate.slices, 1);
    if (!split.fits) return false;
    const GemmProblem& product = split.product();
    const Slices slices = split.slices;
    const Index workers = std::max<Index>(plan.device().compute_units / slices.count, 1);
    const std::optional<Blocking> found =
        fit_blocking(product, shape, slices.depth, workers, plan.scratch_left() / slices.count);
    if (!found) return false;
    const Format format = accumulator_of(product);
    const Index blocks =
        ceil_div(product.c.rows, found->rows) * ceil_div(product.c.cols, found->cols);
    const Matrix spaces =
        plan.reserve(kOpaque<1>, slices.count * found->workers * found->space_bytes);
    plan.add({kernels::kGemmPacked,
              {.groups = found->workers, .slices = slices.count},
              {.product = product_arguments(product, slices, 0),
               .uses_byte_dots = uses_byte_dots(plan.target(), product),
               .lanes = shape.vector_bytes / real_bytes(format),
               .panel_cols = shape.panel_cols,
               .stores_scalars = product.c.format == format,
               .reads_b_in_place = reads_b_in_place(product),
               .block_rows = found->rows,
               .block_cols = found->cols,
               .pack_rows = shape.pack_rows,
               .step_depth = found->step_depth,
               .spaces = spaces,
               .space_bytes = found->space_bytes,
               .space_b_offset = found->a_bytes,
               .space_sums_offset = found->a_bytes + found->b_bytes,
               .batch = batching_of(product, blocks)}});
    split.finish(plan);
    return true;
  }
};

inline constexpr PackedBackend kPackedBackend{};

}  // namespace clblast::inline v1::detail
