#pragma once

#include <array>

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>

// What a front end asks of the engine: the operands and options of each family of routines. The
// matrix product has gemm_problem.hpp to itself.

namespace clblast::inline v1::detail {

/// The values, and the formulas, are those of kernels/map/map.hpp.
enum class MapOperation {
  kCopy,
  kFill,
  kScal,
  kRscl,
  kRatio,
  kAxpby,
  kHadamard,
  kSwap,
  kRot,
  kRotm
};

/// Vectors that the operation does not use stay empty. Only x and u may be batches.
struct MapProblem {
  MapOperation operation = MapOperation::kCopy;
  ElementType input = ElementType::kFloat;  ///< Of x and y.
  ElementType output = ElementType::kFloat;
  Coefficient alpha{};
  Coefficient beta{};
  Matrix x{};
  Matrix y{};
  Matrix u{};
  Matrix v{};
  Matrix parameters{};
};

/// (a, b, c, s) of rotg, or (d1, d2, x1, y1) of rotmg.
using RotationScalars = std::array<Matrix, 4>;

/// The values are those of kernels/reduce/reduce.hpp.
enum class Reduction { kSum, kAsum, kDot, kNrm2, kIamax, kIamin, kImax, kImin };

struct ReduceProblem {
  Reduction operation = Reduction::kSum;
  ElementType type = ElementType::kFloat;
  Matrix x{};
  Matrix y{};  ///< Only for a dot product.
  Matrix result{};
};

/// B = alpha A
struct MatrixCopyProblem {
  ElementType input = ElementType::kFloat;
  ElementType output = ElementType::kFloat;
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};
};

/// y = alpha A x + beta y
struct MatvecProblem {
  ElementType input = ElementType::kFloat;  ///< Of A and x.
  ElementType output = ElementType::kFloat;
  Coefficient alpha{};
  Matrix a{};
  Symmetry symmetry = Symmetry::kNone;  ///< With one, `a` is a triangle of A.
  Matrix x{};
  Coefficient beta{};
  Matrix y{};
  bool overwrites_x = false;  ///< y lies in x, so every sum must be done before any is stored.
};

/// A = A + alpha x y^T, and with rank 2 also + alpha y x^T. A Hermitian one is A + alpha x y^H, and
/// with rank 2 also + conj(alpha) y x^H.
struct RankUpdateProblem {
  ElementType type = ElementType::kFloat;
  int rank = 1;
  Symmetry symmetry = Symmetry::kNone;  ///< With one, `a` is a triangle of A.
  Coefficient alpha{};
  Matrix x{};
  Matrix y{};
  Matrix a{};
};

/// Whether a triangle multiplies the other operand, or its inverse does.
enum class TriangularOperation { kMultiply, kSolve };

/// B = alpha A B, or B = alpha A^-1 B, for a dense triangle A. One on the right is given
/// transposed.
struct TriangularProblem {
  ElementType type = ElementType::kFloat;
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};
};

}  // namespace clblast::inline v1::detail
