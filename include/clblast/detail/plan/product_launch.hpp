#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/kernels/kernel_text.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// The host's half of kernels/product.hpp.

/// `packet` is the number of elements in a packet, or 0 if the kernel has no use for packets.
constexpr Access column_access(const Matrix& matrix, Index packet) {
  if (matrix.rows > 1 && matrix.row_stride != 1) return Access::kStrided;
  const bool whole_packets = packet > 1 && matrix.memory->alignment >= kPacketBytes &&
                             matrix.offset % packet == 0 && matrix.rows % packet == 0 &&
                             (matrix.cols == 1 || matrix.col_stride % packet == 0);
  return whole_packets ? Access::kPackets : Access::kContiguous;
}

/// For a factor that is lines x k.
constexpr Access factor_access(const Matrix& factor, Index packet) {
  return column_access(runs_down_columns(factor) ? factor : transpose(factor), packet);
}

/// A product kernel with its shared defines and arguments, and one row of groups per slice.
inline Launch product_launch(const kernels::KernelText& text, const GemmProblem& problem,
                             Index slice_depth, Index packet) {
  const Matrix& a = problem.a;
  const Matrix b = transpose(problem.b);
  const Matrix& c = problem.c;

  Launch launch;
  launch.kernel.text = &text;
  launch.groups[1] = ceil_div(a.cols, slice_depth);
  define_types(launch, problem.input, problem.output,
               needs_wide_index(a) || needs_wide_index(b) || needs_wide_index(c));
  define(launch, {{"A_CONJUGATED", flag(a.conjugated)},
                  {"B_CONJUGATED", flag(b.conjugated)},
                  {"C_CONJUGATED", flag(c.conjugated)},
                  {"A_ALONG_K", flag(!runs_down_columns(a))},
                  {"B_ALONG_K", flag(!runs_down_columns(b))},
                  {"A_ACCESS", static_cast<int>(factor_access(a, packet))},
                  {"B_ACCESS", static_cast<int>(factor_access(b, packet))},
                  {"C_ACCESS", static_cast<int>(column_access(c, packet))}});
  pass(launch, {c.rows, c.cols, a.cols, slice_depth, c.rows * c.cols});
  pass(launch, problem.alpha, needs_fp64(problem.input));
  pass(launch, problem.beta, needs_fp64(problem.input));
  pass(launch, a);
  pass(launch, b);
  pass(launch, c);
  return launch;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
