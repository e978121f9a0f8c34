#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

#include <clblast/adaptors.hpp>
#include <clblast/buffer.hpp>
#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>
#include <clblast/result.hpp>
#include <clblast/scalar_view.hpp>

namespace clblast::inline v1 {

// Each reduction either writes a device scalar, given last, and returns an Event, or returns a
// Result. `dot`, `dotc` and `nrm2` also take batches, and then write a vector with an element for
// each item.

namespace detail {

template <VectorOperand X, class R>
Event reduce(const char* routine, Reduction operation, const Queue& queue, const X& x,
             const Matrix& y, const ScalarView<R>& result) {
  return Event(
      enqueue_reduce(routine, Internals::of(queue), {operation, describe(x), y, describe(result)}));
}

template <class Results, class R>
concept ResultsOf = WritableVector<Results> && std::same_as<ElementOf<Results>, R>;

/// `results` is a vector.
inline Event reduce_items(const char* routine, Reduction operation, const Queue& queue,
                          const Matrix& x, const Matrix& y, Matrix results) {
  results.batch = {.levels = 1, .inner_count = results.rows, .inner_stride = results.row_stride};
  results.rows = 1;
  return Event(enqueue_reduce(routine, Internals::of(queue), {operation, x, y, results}));
}

/// Runs `reduction(scalar)` on a new device scalar.
template <class R, class Call>
Result<R> as_result(const Queue& queue, Call reduction) {
  return Internals::make<Result<R>>(std::pair{&Internals::of(queue), reduction});
}

}  // namespace detail

/// The sum of x y. It never conjugates.
template <VectorOperand X, VectorOperand Y, WritableScalarOf<Scalar<ElementOf<X>>> R>
  requires SameElement<X, Y>
Event dot(const Queue& queue, const X& x, const Y& y, const R& result) {
  return detail::reduce("dot", detail::Reduction::kDot, queue, x, detail::describe(y), result);
}

template <VectorOperand X, VectorOperand Y>
  requires SameElement<X, Y>
Result<Scalar<ElementOf<X>>> dot(const Queue& queue, const X& x, const Y& y) {
  return detail::as_result<Scalar<ElementOf<X>>>(
      queue, [&](const auto& result) { return dot(queue, x, y, result); });
}

template <VectorOrBatch X, VectorOrBatch Y, detail::ResultsOf<Scalar<ElementOf<X>>> R>
  requires SameElement<X, Y>
Event dot(const Queue& queue, const X& x, const Y& y, R&& results) {
  return detail::reduce_items("dot", detail::Reduction::kDot, queue, detail::describe(x),
                              detail::describe(y), detail::describe(results));
}

/// The sum of conj(x) y.
template <VectorOperand X, VectorOperand Y, WritableScalarOf<Scalar<ElementOf<X>>> R>
  requires SameElement<X, Y>
Event dotc(const Queue& queue, const X& x, const Y& y, const R& result) {
  return detail::reduce("dotc", detail::Reduction::kDot, queue, conjugated(x), detail::describe(y),
                        result);
}

template <VectorOperand X, VectorOperand Y>
  requires SameElement<X, Y>
Result<Scalar<ElementOf<X>>> dotc(const Queue& queue, const X& x, const Y& y) {
  return detail::as_result<Scalar<ElementOf<X>>>(
      queue, [&](const auto& result) { return dotc(queue, x, y, result); });
}

template <VectorOrBatch X, VectorOrBatch Y, detail::ResultsOf<Scalar<ElementOf<X>>> R>
  requires SameElement<X, Y>
Event dotc(const Queue& queue, const X& x, const Y& y, R&& results) {
  return detail::reduce_items("dotc", detail::Reduction::kDot, queue,
                              detail::describe(conjugated(x)), detail::describe(y),
                              detail::describe(results));
}

/// The sum of x.
template <VectorOperand X, WritableScalarOf<Scalar<ElementOf<X>>> R>
Event sum(const Queue& queue, const X& x, const R& result) {
  return detail::reduce("sum", detail::Reduction::kSum, queue, x, {}, result);
}

template <VectorOperand X>
Result<Scalar<ElementOf<X>>> sum(const Queue& queue, const X& x) {
  return detail::as_result<Scalar<ElementOf<X>>>(
      queue, [&](const auto& result) { return sum(queue, x, result); });
}

/// The sum of |Re x| + |Im x|.
template <VectorOperand X, WritableScalarOf<Real<ElementOf<X>>> R>
Event asum(const Queue& queue, const X& x, const R& result) {
  return detail::reduce("asum", detail::Reduction::kAsum, queue, x, {}, result);
}

template <VectorOperand X>
Result<Real<ElementOf<X>>> asum(const Queue& queue, const X& x) {
  return detail::as_result<Real<ElementOf<X>>>(
      queue, [&](const auto& result) { return asum(queue, x, result); });
}

/// The Euclidean norm. It neither overflows nor underflows where the answer is representable.
template <VectorOperand X, WritableScalarOf<Real<ElementOf<X>>> R>
Event nrm2(const Queue& queue, const X& x, const R& result) {
  return detail::reduce("nrm2", detail::Reduction::kNrm2, queue, x, {}, result);
}

template <VectorOperand X>
Result<Real<ElementOf<X>>> nrm2(const Queue& queue, const X& x) {
  return detail::as_result<Real<ElementOf<X>>>(
      queue, [&](const auto& result) { return nrm2(queue, x, result); });
}

template <VectorOrBatch X, detail::ResultsOf<Real<ElementOf<X>>> R>
Event nrm2(const Queue& queue, const X& x, R&& results) {
  return detail::reduce_items("nrm2", detail::Reduction::kNrm2, queue, detail::describe(x), {},
                              detail::describe(results));
}

/// The position of the first NaN, else of the first largest |Re x| + |Im x|; -1 if x is empty.
template <VectorOperand X, WritableScalarOf<std::int64_t> R>
Event iamax(const Queue& queue, const X& x, const R& result) {
  return detail::reduce("iamax", detail::Reduction::kIamax, queue, x, {}, result);
}

template <VectorOperand X>
Result<std::int64_t> iamax(const Queue& queue, const X& x) {
  return detail::as_result<std::int64_t>(
      queue, [&](const auto& result) { return iamax(queue, x, result); });
}

/// As `iamax`, for the least |Re x| + |Im x|.
template <VectorOperand X, WritableScalarOf<std::int64_t> R>
Event iamin(const Queue& queue, const X& x, const R& result) {
  return detail::reduce("iamin", detail::Reduction::kIamin, queue, x, {}, result);
}

template <VectorOperand X>
Result<std::int64_t> iamin(const Queue& queue, const X& x) {
  return detail::as_result<std::int64_t>(
      queue, [&](const auto& result) { return iamin(queue, x, result); });
}

/// As `iamax`, for the largest x.
template <VectorOperand X, WritableScalarOf<std::int64_t> R>
  requires RealElement<ElementOf<X>>
Event imax(const Queue& queue, const X& x, const R& result) {
  return detail::reduce("imax", detail::Reduction::kImax, queue, x, {}, result);
}

template <VectorOperand X>
  requires RealElement<ElementOf<X>>
Result<std::int64_t> imax(const Queue& queue, const X& x) {
  return detail::as_result<std::int64_t>(
      queue, [&](const auto& result) { return imax(queue, x, result); });
}

/// As `iamax`, for the least x.
template <VectorOperand X, WritableScalarOf<std::int64_t> R>
  requires RealElement<ElementOf<X>>
Event imin(const Queue& queue, const X& x, const R& result) {
  return detail::reduce("imin", detail::Reduction::kImin, queue, x, {}, result);
}

template <VectorOperand X>
  requires RealElement<ElementOf<X>>
Result<std::int64_t> imin(const Queue& queue, const X& x) {
  return detail::as_result<std::int64_t>(
      queue, [&](const auto& result) { return imin(queue, x, result); });
}

}  // namespace clblast::inline v1
