#pragma once

#include <algorithm>

#include <clblast/detail/backends/patches.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/plan.hpp>

namespace clblast::inline v1::detail {

// The host's half of kernels/product/product.hpp.

/// `packet` is the number of elements in a packet, or 0 if the kernel has no use for packets.
constexpr Access column_access(const Matrix& matrix, Index packet) {
  if (matrix.rows > 1 && matrix.row_stride != 1) return Access::kStrided;
  const bool whole_packets = packet > 1 && matrix.memory->alignment >= kPacketBytes &&
                             starts_at_multiple(matrix, packet) && matrix.rows % packet == 0 &&
                             (matrix.cols == 1 || matrix.col_stride % packet == 0);
  return whole_packets ? Access::kPackets : Access::kContiguous;
}

/// A factor that is lines x k, as a kernel reads it.
struct FactorLayout {
  Matrix matrix;
  bool along_k = false;
  Access access = Access::kStrided;
};

constexpr FactorLayout factor_layout(Matrix factor, Form form, Index packet) {
  if (form == Form::kPatches) return {factor};
  // Half of a symmetric factor is read against its grain. The grid of work-items that runs along k
  // is the nearer to square, and so loses less; the other triangle stands for the same matrix.
  if ((form == Form::kSymmetric || form == Form::kHermitian) && runs_down_columns(factor))
    factor = conjugate_if(form == Form::kHermitian, transpose(factor));
  const bool along_k = !runs_down_columns(factor);
  return {factor, along_k,
          column_access(along_k ? transpose(factor) : factor, form == Form::kPlain ? packet : 0)};
}

/// Of a factor, which is an image's patches if there is a `convolution`.
inline bool needs_wide_index(const Matrix& factor, const Convolution* convolution) {
  return needs_wide_index(factor) ||
         (convolution != nullptr && needs_wide_index(*convolution, factor.row_stride)) ||
         (factor.structure.is_triangle && factor.rows + factor.cols >= Index{1} << 30);
}

/// The tiles that hold an element of C; see kernels/product/gemm_tile_order.hpp.
constexpr Index tile_count(const Matrix& c, Index tile_m, Index tile_n) {
  if (!c.structure.is_triangle) return ceil_div(c.rows, tile_m) * ceil_div(c.cols, tile_n);
  const auto [short_side, long_side] = std::minmax(tile_m, tile_n);
  const Index thin_lines = long_side / short_side;
  const Index steps = ceil_div(c.rows, long_side);
  const Index missing_lines = steps * thin_lines - ceil_div(c.rows, short_side);
  const bool grows = (tile_m < tile_n) == c.structure.is_lower;
  return thin_lines * steps * (steps + 1) / 2 - missing_lines * (grows ? steps : 1);
}

/// `form_arguments`
inline void pass_form(Launch& launch, const Structure& structure, const Convolution* convolution) {
  const Index diagonal = structure.is_lower ? -structure.above : structure.below;
  pass(launch, {structure.is_triangle ? diagonal : 0, structure.is_lower ? 1 : -1,
                flag(structure.unit_diagonal)});
  pass_convolution(launch, convolution);
}

/// The host's half of kernels/product/product_result.hpp.
inline void pass_result(Launch& launch, const GemmProblem& problem) {
  const Matrix& c = problem.c;
  const Epilogue& epilogue = problem.epilogue;
  const Matrix& bias = epilogue.bias;
  const bool has_bias = epilogue.axis != BiasAxis::kNone;
  define(launch, {{"C_CONJUGATED", flag(c.conjugated)},
                  {"C_TRIANGLE", flag(c.structure.is_triangle)},
                  {"BIAS", has_bias ? 1 + storage_format(epilogue.bias_type, false) : 0},
                  {"ACTIVATION", static_cast<int>(epilogue.activation)}});
  pass(launch, c);
  if (has_bias) pass(launch, buffer_of(bias));
  pass(launch, {bias.offset, epilogue.axis == BiasAxis::kRows ? bias.row_stride : 0,
                epilogue.axis == BiasAxis::kCols ? bias.row_stride : 0,
                c.structure.is_lower ? 1 : -1, flag(problem.is_hermitian), flag(bias.conjugated)});
}

/// A product kernel with its shared defines and arguments, and one row of groups per slice. Its own
/// come next, and then `pass_batch`.
inline Launch product_launch(const kernels::KernelText& text, const GemmProblem& problem,
                             Index slice_depth, const FactorLayout& a, const FactorLayout& b,
                             Access c_access) {
  const Matrix& c = problem.c;
  const Index k = problem.a.cols;
  const Matrix& special = problem.a_form == Form::kPlain ? b.matrix : a.matrix;
  const bool is_wide = needs_wide_index(a.matrix) || needs_wide_index(b.matrix) ||
                       needs_wide_index(c) || needs_wide_index(special, problem.convolution);

  Launch launch;
  launch.kernel.text = &text;
  launch.groups[1] = ceil_div(k, slice_depth);
  define_types(launch, problem.input, problem.output, is_wide);
  define(launch, {{"A_FORM", static_cast<int>(problem.a_form)},
                  {"B_FORM", static_cast<int>(problem.b_form)},
                  {"A_CONJUGATED", flag(a.matrix.conjugated)},
                  {"B_CONJUGATED", flag(b.matrix.conjugated)},
                  {"A_ALONG_K", flag(a.along_k)},
                  {"B_ALONG_K", flag(b.along_k)},
                  {"A_ACCESS", static_cast<int>(a.access)},
                  {"B_ACCESS", static_cast<int>(b.access)},
                  {"C_ACCESS", static_cast<int>(c_access)}});
  pass(launch, {c.rows, c.cols, k, slice_depth, c.rows * c.cols});
  pass(launch, problem.alpha, needs_fp64(problem.input));
  pass(launch, problem.beta, needs_fp64(problem.input));
  pass(launch, a.matrix);
  pass(launch, b.matrix);
  pass_form(launch, special.structure, problem.convolution);
  pass_result(launch, problem);
  return launch;
}

/// For a kernel that reads any factor where it lies, in packets of that many elements if it can.
inline Launch product_launch(const kernels::KernelText& text, const GemmProblem& problem,
                             Index slice_depth, Index packet) {
  return product_launch(text, problem, slice_depth,
                        factor_layout(problem.a, problem.a_form, packet),
                        factor_layout(transpose(problem.b), problem.b_form, packet),
                        column_access(problem.c, problem.c.structure.is_triangle ? 0 : packet));
}

/// Returns how many groups, or work-items, the whole batch takes.
inline Index pass_batch(Launch& launch, const GemmProblem& problem, Index item_work) {
  const Index count = item_count(problem.c.batch);
  pass_batch(launch, count, item_work, problem.a, problem.b, problem.c);
  return count * item_work;
}

}  // namespace clblast::inline v1::detail
