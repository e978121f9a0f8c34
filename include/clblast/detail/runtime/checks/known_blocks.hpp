#pragma once

#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/storage/block_formats.hpp>

namespace clblast::inline v1::detail {

/// C = 2 A B - C, for a kernel that decodes blocks. A is in Q8_0, which stands for all such
/// formats. B has -unit, 0 and unit.
inline void pose_blocks_times(KnownProblem& known, Format activations, Planner<GemmProblem> planner,
                              double unit = 1) {
  constexpr Index kRows = 19;
  constexpr Index kBlocks = 3;
  constexpr Index kBlockWords = 17;
  constexpr double kHalfOne = 0x3c00;
  // As the first operand, it starts where a block may.
  const Matrix words = known.operand(kBlockWords, kRows * kBlocks, kOpaque<2>);
  for (Index block = 0; block < words.cols; ++block) known.set(words, 0, block, kHalfOne);
  const Matrix a{.rows = kRows,
                 .cols = 32 * kBlocks,
                 .row_stride = 32 * kBlocks,
                 .in_scratch = true,
                 .format = formats::kQ8};
  const Matrix b = known.operand(a.cols, 3, activations);
  for (Index i = 0; i < b.rows * b.cols; ++i) known.set(b, i, 0, unit * KnownProblem::at(b, i));
  const Matrix c = known.operand(a.rows, b.cols, formats::kFloat);
  if (!known.plan(planner, GemmProblem{{2.0}, a, b, {-1.0}, c})) return;
  for (Index j = 0; j < c.cols; ++j) {
    for (Index i = 0; i < c.rows; ++i) {
      KnownProblem::Number sum = 0;
      for (Index k = 0; k < a.cols; ++k) {
        // A word of 1 is the bytes 1 and 0, and a word of -1 is twice -1.
        const auto word = KnownProblem::at(words, 1 + k % 32 / 2, i * kBlocks + k / 32);
        if (k % 2 == 0 || word == -1.0) sum += word * KnownProblem::at(b, k, j);
      }
      known.expect(c, i, j, 2.0 * unit * sum - KnownProblem::at(c, i, j));
    }
  }
}

}  // namespace clblast::inline v1::detail
