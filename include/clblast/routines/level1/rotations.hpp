#pragma once

#include <concepts>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>
#include <clblast/routines/level1/elementwise.hpp>
#include <clblast/scalar_view.hpp>

namespace clblast::inline v1 {

/// Finds c and s so that `rot` takes (a, b) to (r, 0), and stores r in a. A real b becomes
/// reference BLAS's z, from which c and s can be rebuilt; a complex b stays.
template <Element T>
  requires std::same_as<T, Scalar<T>>
Event rotg(const Queue& queue, const ScalarView<T>& a, const ScalarView<T>& b,
           const ScalarView<Real<T>>& c, const ScalarView<T>& s) {
  return Event(detail::enqueue_rotg(
      "rotg", detail::Internals::of(queue),
      {{detail::describe(a), detail::describe(b), detail::describe(c), detail::describe(s)}}));
}

/// Finds the `param` with which `rotm` zeroes the second element of (sqrt(d1) x1, sqrt(d2) y1), and
/// updates d1, d2 and x1.
template <Element T, DeviceScalarFor<T> Y1, WritableVector Parameters>
  requires std::same_as<T, Real<T>> && std::same_as<T, ElementOf<Parameters>>
Event rotmg(const Queue& queue, const ScalarView<T>& d1, const ScalarView<T>& d2,
            const ScalarView<T>& x1, const Y1& y1, Parameters&& param) {
  return Event(detail::enqueue_rotmg(
      "rotmg", detail::Internals::of(queue),
      {{detail::describe(d1), detail::describe(d2), detail::describe(x1), detail::describe(y1)},
       detail::describe(param)}));
}

/// (x, y) = (c x + s y, c y - conj(s) x). c is real.
template <WritableVector X, WritableVector Y, CoefficientFor<Real<ElementOf<X>>> Cosine,
          CoefficientFor<ElementOf<X>> Sine = Scalar<ElementOf<X>>>
  requires SameElement<X, Y>
Event rot(const Queue& queue, X&& x, Y&& y, const Cosine& c, const Sine& s) {
  using T = ElementOf<X>;
  return detail::map(queue,
                     {.routine = "rot",
                      .u = detail::kOperandX,
                      .v = detail::kOperandY,
                      .alpha = detail::scalar_operand("c"),
                      .beta = detail::scalar_operand("s")},
                     {.operation = detail::MapOperation::kRot,
                      .alpha = detail::describe_coefficient<Real<T>>(c),
                      .beta = detail::describe_coefficient<T>(s),
                      .u = detail::describe(x),
                      .v = detail::describe(y)});
}

/// (x, y) = (h11 x + h12 y, h21 x + h22 y), with `param` = (flag, h11, h21, h12, h22) on the
/// device. Flag -1 gives all four, 0 implies h11 = h22 = 1, 1 implies h12 = -h21 = 1, and -2 the
/// identity.
template <WritableVector X, WritableVector Y, VectorOf<Scalar<ElementOf<X>>> Parameters>
  requires SameElement<X, Y> && RealElement<ElementOf<X>>
Event rotm(const Queue& queue, X&& x, Y&& y, const Parameters& param) {
  return detail::map(queue, {"rotm", detail::kOperandX, detail::kOperandY},
                     {.operation = detail::MapOperation::kRotm,
                      .u = detail::describe(x),
                      .v = detail::describe(y),
                      .parameters = detail::describe(param)});
}

}  // namespace clblast::inline v1
