#pragma once

#include <concepts>
#include <cstdint>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/result.hpp>
#include <clblast/routines/level1/reductions.hpp>
#include <clblast/side.hpp>
#include <clblast/transpose.hpp>

namespace clblast::inline v1::detail {

/// An operand in float, double or their complex forms.
template <class Operand>
concept Solvable =
    Element<ElementOf<Operand>> && std::same_as<ElementOf<Operand>, Scalar<ElementOf<Operand>>>;

template <class Operand>
concept SolverMatrix = MatrixOrBatch<Operand> && Solvable<Operand>;

template <class Operand>
concept FactoredMatrix = WritableMatrixOrBatch<Operand> && Solvable<Operand>;

template <class Operand>
concept SolverTriangle = TriangleOrBatch<Operand> && Solvable<Operand>;

template <class Operand>
concept FactoredTriangle = WritableTriangle<Unwrapped<Operand, Batch>> && Solvable<Operand>;

/// A matrix of right-hand sides for A, or a vector for one, or a batch of either.
template <class Operand, class A>
concept RightHandSides =
    (WritableMatrixOrBatch<Operand> || WritableVectorOrBatch<Operand>) && SameElement<Operand, A>;

/// A vector of T, or a batch of them.
template <class Operand, class T>
concept VectorsOf = VectorOf<Unwrapped<Operand, Batch>, T>;

template <class Operand, class T>
concept WritableVectorsOf = std::convertible_to<Unwrapped<Operand, Batch>&, VectorView<T>>;

/// One integer on the device, or a vector with one for each item.
template <class Operand>
concept Info = WritableScalarOf<Operand, std::int64_t> ||
               std::convertible_to<Operand&, VectorView<std::int64_t>>;

template <class Operand>
concept NoBatch = !InstanceOf<Operand, Batch>;

/// The elements of `info` become the items of a batch.
inline Event solve(const char* routine, const Queue& queue, SolverProblem problem,
                   Transpose transposition = Transpose::kNo, Side side = Side::kLeft) {
  Matrix& info = problem.info;
  if (info.cols == 1) {
    info.batch = {.levels = 1, .inner_count = info.rows, .inner_stride = info.row_stride};
    info.rows = 1;
  }
  return Event(enqueue_solver(routine, Internals::of(queue), problem, transposition, side));
}

}  // namespace clblast::inline v1::detail
