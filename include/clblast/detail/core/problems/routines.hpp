#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/expression.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail {

// What a front end asks of the engine: the operands and options of each family of routines. The
// matrix product has gemm.hpp to itself. `edit_operands` names those that may be batches.
// A problem whose calls are often short can be compared, so that PlanCache may keep its plans. Its
// `view_operands` then names every member that holds a pointer.

/// kernels/map/map.hpp gives each one's formula.
CLBLAST_DETAIL_ENUM(MapOperation, kCopy, kFill, kScal, kRscl, kRatio, kAxpby, kHadamard, kSwap,
                    kRot, kRotm);

/// An elementwise operation. It reads x and y, which have one format, and updates u and v, which
/// have one too. Vectors that it does not use stay empty.
struct MapProblem {
  MapOperation operation = MapOperation::kCopy;
  Coefficient alpha{};
  Coefficient beta{};
  Matrix x{};
  Matrix y{};
  Matrix u{};
  Matrix v{};
  Matrix parameters{};  ///< The matrix of rotm.

  void edit_operands(auto edit) { edit(alpha, beta, x, y, u, v, parameters); }

  bool operator==(const MapProblem&) const = default;
  void view_operands(auto view) const { view(alpha, beta, x, y, u, v, parameters); }
};

/// The scalars are (a, b, c, s) for rotg, and (d1, d2, x1, y1) for rotmg.
struct RotationProblem {
  std::array<Matrix, 4> scalars;
  Matrix parameters{};  ///< The matrix that rotmg finds.

  void edit_operands(auto edit) {
    edit(scalars[0], scalars[1], scalars[2], scalars[3], parameters);
  }
};

CLBLAST_DETAIL_ENUM(Reduction, kSum, kAsum, kDot, kNrm2, kIamax, kIamin, kImax, kImin);

struct ReduceProblem {
  Reduction operation = Reduction::kSum;
  Matrix x{};
  Matrix y{};  ///< Only for a dot product.
  Matrix result{};

  void edit_operands(auto edit) { edit(x, y, result); }
};

/// Applies an expression to each element of `items` matrices of rows x cols. With `reduce`, each
/// element of its one output is the reduction of all results that share it.
struct TransformProblem {
  ExpressionView expression{};
  Index rows = 0;
  Index cols = 0;
  Index items = 1;
  bool of_vectors = false;  ///< A reduction over a row then takes the whole of the one column.
  std::optional<Reduce> reduce{};

  bool operator==(const TransformProblem&) const = default;
  void view_operands(auto view) const { view(expression); }
};

/// One argument of a CustomKernel.
struct CustomArgument {
  enum class Kind { kNumber, kBuffer, kVector, kMatrix };

  Kind kind = Kind::kNumber;
  const char* type = "void";  ///< Of the number or the elements, in OpenCL C.
  bool is_const = false;
  Matrix matrix{};      ///< For a number, it only has the format.
  std::string bytes{};  ///< Of a number.
};

/// A launch of a CustomKernel. Sizes that are not given are empty.
struct CustomProblem {
  const std::string& name;
  const std::string& source;
  std::span<const Index> global;
  std::span<const Index> local;
  std::span<const CustomArgument> arguments;
};

/// Row i of B is row indices[i] of A if it `gathers`, and else row indices[i] of B is row i of A.
struct IndexedRowsProblem {
  bool gathers = true;
  Matrix a{};
  Matrix indices{};
  Matrix b{};

  void edit_operands(auto edit) { edit(a, indices, b); }

  bool operator==(const IndexedRowsProblem&) const = default;
  void view_operands(auto view) const { view(a, indices, b); }
};

/// B = alpha A. Only a copy with alpha = 1 may change the format.
struct MatrixCopyProblem {
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};

  void edit_operands(auto edit) { edit(alpha, a, b); }
};

/// Exchanges row first + i of A with row pivots[i], for i = 0, 1, ... in turn, or from the last i.
struct SwapRowsProblem {
  Matrix a{};
  Matrix pivots{};
  Index first = 0;
  bool is_backward = false;
  Span skipped{};  ///< Columns that stay as they are.

  void edit_operands(auto edit) { edit(a, pivots); }
};

/// im2col if `to_matrix`, else col2im.
struct PatchCopyProblem {
  bool to_matrix = true;
  const Convolution* convolution = nullptr;
  Matrix image{};
  Matrix matrix{};

  void edit_operands(auto edit) { edit(image, matrix); }
};

/// y = epilogue(alpha A x + beta y)
struct MatvecProblem {
  Coefficient alpha{};
  Matrix a{};
  Symmetry symmetry = Symmetry::kNone;  ///< With one, `a` is a triangle of A.
  Matrix x{};
  Coefficient beta{};
  Matrix y{};
  bool overwrites_x = false;  ///< y lies in x, so every sum must be done before any is stored.
  ExpressionView epilogue{};

  void edit_operands(auto edit) { edit(alpha, a, x, beta, y, epilogue); }

  bool operator==(const MatvecProblem&) const = default;
  void view_operands(auto view) const { view(alpha, a, x, beta, y, epilogue); }
};

/// A = A + alpha x y^T, and with rank 2 also + alpha y x^T. A Hermitian one is A + alpha x y^H, and
/// with rank 2 also + conj(alpha) y x^H.
struct RankUpdateProblem {
  int rank = 1;
  Symmetry symmetry = Symmetry::kNone;  ///< With one, `a` is a triangle of A.
  Coefficient alpha{};
  Matrix x{};
  Matrix y{};
  Matrix a{};

  void edit_operands(auto edit) { edit(alpha, x, y, a); }
};

/// Whether a triangle multiplies the other operand, or its inverse does.
enum class TriangularOperation { kMultiply, kSolve };

/// B = alpha A B, or B = alpha A^-1 B, for a triangle A. One on the right is given transposed. In
/// trmv and trsv, B is a vector and alpha is not used.
struct TriangularProblem {
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};

  void edit_operands(auto edit) { edit(alpha, a, b); }
};

}  // namespace clblast::inline v1::detail
