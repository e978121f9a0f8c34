#pragma once

#include <algorithm>
#include <array>

#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail {

// What the back ends share: the arguments of kernels/product/product.hpp, and its grid of tiles.

/// The Access of a matrix's columns. `packet` is the number of elements in a packet, or 0 if the
/// kernel has no use for packets.
constexpr Access column_access(const Matrix& matrix, Index packet) {
  if (matrix.rows > 1 && matrix.row_stride != 1) return Access::kStrided;
  const bool whole_packets = packet > 1 && matrix.format->block == 1 &&
                             matrix.memory->alignment >= kPacketBytes &&
                             starts_at_multiple(matrix, packet) && matrix.rows % packet == 0 &&
                             (matrix.cols == 1 || matrix.col_stride % packet == 0);
  return whole_packets ? Access::kPackets : Access::kContiguous;
}

/// A, or the transpose of B, as a kernel reads it. Either is rows x k.
struct FactorLayout {
  Matrix matrix;
  bool along_k = false;  ///< Whether its smaller stride is the one along k.
  Access access = Access::kStrided;
};

constexpr FactorLayout factor_layout(Matrix factor, Form form, Index packet) {
  if (form == Form::kPatches) return {factor};
  // Half of a symmetric factor is read across its columns, whichever way it is loaded. Loading
  // along k loses less from that, since a work-group then covers several rows and several k.
  if ((form == Form::kSymmetric || form == Form::kHermitian) && runs_down_columns(factor))
    factor = mirrored(factor, form == Form::kHermitian);
  const bool along_k = !runs_down_columns(factor);
  return {factor, along_k,
          column_access(along_k ? transpose(factor) : factor, form == Form::kPlain ? packet : 0)};
}

/// The factor is an image's patches if there is a `convolution`.
inline bool factor_needs_wide_index(const Matrix& factor, const Convolution* convolution) {
  return needs_wide_index(factor) ||
         (convolution != nullptr &&
          kernels::image_needs_wide_index(*convolution, factor.row_stride)) ||
         (factor.structure.is_triangle && factor.rows + factor.cols >= Index{1} << 30);
}

/// How many tiles hold an element of one item's C. kernels/product/gemm_tile_order.hpp numbers
/// them.
constexpr Index tile_count(const Matrix& c, Index tile_m, Index tile_n) {
  if (!c.structure.is_triangle) return ceil_div(c.rows, tile_m) * ceil_div(c.cols, tile_n);
  const auto [short_side, long_side] = std::minmax(tile_m, tile_n);
  const Index strips_per_step = long_side / short_side;
  const Index steps = ceil_div(c.rows, long_side);
  const Index missing_strips = steps * strips_per_step - ceil_div(c.rows, short_side);
  const bool grows = (tile_m < tile_n) == c.structure.is_lower;
  return strips_per_step * steps * (steps + 1) / 2 - missing_strips * (grows ? steps : 1);
}

/// A product whose sum over k is split into `count` slices. All but the last are `depth` deep.
struct Slices {
  Index count = 1;
  Index depth = 0;
  bool combine_later = false;  ///< A second launch adds them up.
};

/// At most `most` slices, each of whole steps.
constexpr Slices slices_of(Index k, Index most, Index step) {
  const Index depth = round_up(ceil_div(k, most), step);
  return {ceil_div(k, depth), depth};
}

inline kernels::ProductArguments product_arguments(const GemmProblem& problem, const Slices& slices,
                                                   const FactorLayout& a, const FactorLayout& b,
                                                   Access c_access) {
  const Matrix& c = problem.c;
  const Matrix& structured = problem.a_form == Form::kPlain ? b.matrix : a.matrix;
  const bool is_wide = needs_wide_index(a.matrix) || needs_wide_index(b.matrix) ||
                       needs_wide_index(c) ||
                       factor_needs_wide_index(structured, problem.convolution);
  return {.arithmetic = kernels::arithmetic_in(accumulator_of(problem), is_wide),
          .a_format = a.matrix.format,
          .b_format = b.matrix.format,
          .a_form = problem.a_form,
          .b_form = problem.b_form,
          .a_conjugated = a.matrix.conjugated,
          .b_conjugated = b.matrix.conjugated,
          .a_along_k = a.along_k,
          .b_along_k = b.along_k,
          .a_access = a.access,
          .b_access = b.access,
          .c_access = c_access,
          .rows = c.rows,
          .cols = c.cols,
          .depth = problem.a.cols,
          .slice_depth = slices.depth,
          .c_slice_stride = slices.combine_later ? c.rows * c.cols : 0,
          .alpha = problem.alpha,
          .beta = problem.beta,
          .a = a.matrix,
          .b = b.matrix,
          .form = kernels::form_of(structured.structure, problem.convolution),
          .groups = kernels::groups_of(problem),
          .result = kernels::result_of(problem)};
}

/// For a kernel that reads any factor where it lies, in packets of that many elements if it can.
inline kernels::ProductArguments product_arguments(const GemmProblem& problem, const Slices& slices,
                                                   Index packet) {
  return product_arguments(problem, slices, factor_layout(problem.a, problem.a_form, packet),
                           factor_layout(transpose(problem.b), problem.b_form, packet),
                           column_access(problem.c, problem.c.structure.is_triangle ? 0 : packet));
}

/// Whether a portable kernel may multiply bytes with the chip's dot-product instruction.
constexpr bool has_byte_dots(const Target& target) {
  const DeviceFacts& device = target.device;
  return target.vendor_kernels != VendorKernels::kNone &&
         (device.driver != Driver::kNvidia || device.compute_capability >= 61);
}

constexpr bool uses_byte_dots(const Target& target, const GemmProblem& problem) {
  return is_integer(problem.a.format) && has_byte_dots(target);
}

/// Each item takes `item_work` work-groups, or work-items.
inline kernels::Batching batching_of(const GemmProblem& problem, Index item_work) {
  return kernels::batching_of(item_work, problem.a, problem.b, problem.c);
}

/// Null unless a profile has parameters for such products.
inline const Parameters* tuned(const Target& target, TunedKernel kernel,
                               const GemmProblem& problem) {
  const Matrix& c = problem.c;
  if (target.tuning == nullptr || problem.a.format != problem.b.format) return nullptr;
  return tuned(target, kernel, problem.a.format,
               product_class(c.rows, c.cols, problem.a.cols, item_count(c.batch)));
}

/// Whether a profile names any kernel for such products. Kernels that it cannot name then give way.
inline bool is_tuned(const Target& target, const GemmProblem& problem) {
  using enum TunedKernel;
  constexpr std::array kProducts{kGemmTiled, kGemmPacked, kGemmTensor, kGemmRegisters,
                                 kGemmMatrixUnit};
  return std::any_of(kProducts.begin(), kProducts.end(),
                     [&](TunedKernel kernel) { return tuned(target, kernel, problem) != nullptr; });
}

}  // namespace clblast::inline v1::detail
