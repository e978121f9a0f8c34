#pragma once

#include <utility>

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/structure.hpp>

namespace clblast::inline v1::detail {

enum class BiasAxis { kNone, kRows, kCols };

struct Epilogue {
  Activation activation = Activation::kNone;
  BiasAxis axis = BiasAxis::kNone;
  ElementType bias_type = ElementType::kFloat;
  Matrix bias{};  ///< A vector.
};

constexpr bool is_identity(const Epilogue& epilogue) {
  return epilogue.activation == Activation::kNone && epilogue.axis == BiasAxis::kNone;
}

/// What a factor's descriptor stands for. The values are the kernels' too.
enum class Form { kPlain, kTriangular, kSymmetric, kHermitian, kPatches };

/// C = activation(alpha A B + beta C + bias), in the elements that C stores. At least one factor is
/// plain. All three may be batches.
struct GemmProblem {
  ElementType input = ElementType::kFloat;  ///< Of A and B.
  ElementType output = ElementType::kFloat;
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};
  Coefficient beta{};
  Matrix c{};
  Form a_form = Form::kPlain;
  Form b_form = Form::kPlain;
  /// Of the factor that is patches. Both strides of its descriptor are the image's.
  const Convolution* convolution = nullptr;
  bool is_hermitian = false;  ///< C is a triangle whose diagonal must be real.
  Epilogue epilogue{};
};

constexpr bool has_triangular_factor(const GemmProblem& problem) {
  return problem.a_form == Form::kTriangular || problem.b_form == Form::kTriangular;
}

/// Kernels store C down its columns, so one that runs along its rows is computed as C^T = B^T A^T.
constexpr GemmProblem with_column_major_output(const GemmProblem& problem) {
  if (runs_down_columns(problem.c)) return problem;
  GemmProblem flipped = problem;
  flipped.a = transpose(problem.b);
  flipped.b = transpose(problem.a);
  flipped.c = transpose(problem.c);
  std::swap(flipped.a_form, flipped.b_form);
  BiasAxis& axis = flipped.epilogue.axis;
  if (axis != BiasAxis::kNone) axis = axis == BiasAxis::kRows ? BiasAxis::kCols : BiasAxis::kRows;
  return flipped;
}

/// Whether C has elements in the block at (row, col). A triangle's blocks are squares of one size.
constexpr bool stores_block(const Matrix& c, Index row, Index col) {
  return !c.structure.is_triangle || row == col || (row > col) == c.structure.is_lower;
}

/// The product for such a block, over some of k.
inline GemmProblem block_of(GemmProblem problem, Span rows, Span cols, Span depth) {
  problem.a = part(problem.a, rows, depth);
  problem.b = part(problem.b, depth, cols);
  problem.c = part(problem.c, rows, cols);
  if (rows.first != cols.first) problem.c.structure = {};
  Epilogue& epilogue = problem.epilogue;
  if (epilogue.axis != BiasAxis::kNone)
    epilogue.bias = rows_of(epilogue.bias, epilogue.axis == BiasAxis::kRows ? rows : cols);
  return problem;
}

inline GemmProblem items_of(GemmProblem problem, Span items) {
  problem.alpha.offset += items.first * problem.alpha.stride;
  problem.beta.offset += items.first * problem.beta.stride;
  for (BatchLayout* batch : {&problem.a.batch, &problem.b.batch, &problem.c.batch})
    batch->window = {(batch->window ? batch->window->first : 0) + items.first, items.count};
  return problem;
}

/// The scratch that the slices of a split product take.
constexpr Index partial_sum_bytes(const GemmProblem& problem, Index slices) {
  if (slices == 1) return 0;
  return saturated_product(problem.c.rows * problem.c.cols * item_count(problem.c.batch),
                           slices * compute_bytes(problem.input));
}

}  // namespace clblast::inline v1::detail
