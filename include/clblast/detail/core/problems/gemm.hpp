#pragma once

#include <utility>

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/expression.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/parts.hpp>

namespace clblast::inline v1::detail {

/// What a factor's descriptor stands for. kPatches is the matrix of an image's patches.
CLBLAST_DETAIL_ENUM(Form, kPlain, kTriangular, kSymmetric, kHermitian, kPatches);

CLBLAST_DETAIL_ENUM(Grouping, kNone, kRows, kCols);

/// A grouped product divides the rows of A and of C into groups, and has a B for each. Or it is the
/// transpose of that. Only the device knows the bounds, so the back ends see a batch of equal
/// strips, enough for any bounds, and kernels::kGroups finds where each one lies. The strides of
/// the operands' batches are those of a row, or of a group, so that they tell the alignment.
struct Groups {
  Grouping side = Grouping::kNone;
  const Matrix* bounds = nullptr;  ///< Group g is the rows from bounds[g] up to bounds[g + 1].
  Index length = 0;                ///< How many rows A and C have in all.

  bool operator==(const Groups&) const = default;
};

/// C = epilogue(alpha A B + beta C), in the elements that C stores. At least one factor is
/// plain. Each operand has a format of its own, and all three may be batches.
struct GemmProblem {
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};
  Coefficient beta{};
  Matrix c{};
  Form a_form = Form::kPlain;
  Form b_form = Form::kPlain;
  /// The geometry of the factor that is patches. Both strides of its descriptor are the image's.
  const Convolution* convolution = nullptr;
  bool is_hermitian = false;  ///< C is a triangle whose diagonal must be real.
  ExpressionView epilogue{};
  Groups groups{};

  void edit_operands(auto edit) { edit(alpha, a, b, beta, c, epilogue); }

  // PlanCache hashes what `view_operands` shows it, and then compares the problems whole.
  bool operator==(const GemmProblem&) const = default;
  void view_operands(auto view) const { view(alpha, a, b, beta, c, epilogue, convolution); }
};

/// Of two that are equally wide it is C's, so a product of integers ends in float if C does.
constexpr Format accumulator_of(const GemmProblem& problem) {
  return accumulator_of(problem.c.format, accumulator_of(problem.a.format, problem.b.format));
}

constexpr bool is_grouped(const GemmProblem& problem) {
  return problem.groups.side != Grouping::kNone;
}

/// The elements of C, in all items of its batch.
constexpr Index output_count(const GemmProblem& problem) {
  return problem.c.rows * problem.c.cols * item_count(problem.c.batch);
}

/// Whether all three matrices are general, with each element stored on its own.
constexpr bool is_plain(const GemmProblem& problem) {
  return problem.a_form == Form::kPlain && problem.b_form == Form::kPlain &&
         !problem.c.structure.is_triangle && problem.a.format->block == 1 &&
         problem.b.format->block == 1;
}

constexpr bool has_triangular_factor(const GemmProblem& problem) {
  return problem.a_form == Form::kTriangular || problem.b_form == Form::kTriangular;
}

/// The same product as C^T = B^T A^T.
constexpr GemmProblem transpose(const GemmProblem& problem) {
  GemmProblem flipped = problem;
  flipped.a = transpose(problem.b);
  flipped.b = transpose(problem.a);
  flipped.c = transpose(problem.c);
  std::swap(flipped.a_form, flipped.b_form);
  flipped.epilogue = transpose(problem.epilogue);
  if (is_grouped(problem))
    flipped.groups.side =
        problem.groups.side == Grouping::kRows ? Grouping::kCols : Grouping::kRows;
  return flipped;
}

/// Kernels store C down its columns, so one that runs along its rows is transposed.
constexpr GemmProblem with_column_major_output(const GemmProblem& problem) {
  return runs_down_columns(problem.c) ? problem : transpose(problem);
}

/// The product or its transpose, whichever has a C with no more columns than rows.
constexpr GemmProblem with_fewest_columns(const GemmProblem& problem) {
  return problem.c.cols <= problem.c.rows ? problem : transpose(problem);
}

/// Whether C has elements in a block. The blocks of a triangle must be squares of one size.
constexpr bool stores_block(const Matrix& c, Span rows, Span cols) {
  return !c.structure.is_triangle || rows.first == cols.first ||
         (rows.first > cols.first) == c.structure.is_lower;
}

/// The product for such a block of C, summed over the span `depth` of k.
inline GemmProblem block_of(GemmProblem problem, Span rows, Span cols, Span depth) {
  problem.a = part(problem.a, rows, depth);
  problem.b = part(problem.b, depth, cols);
  problem.c =
      rows.first == cols.first ? part(problem.c, rows, cols) : general_part(problem.c, rows, cols);
  problem.epilogue = part(problem.epilogue, rows, cols);
  return problem;
}

}  // namespace clblast::inline v1::detail
