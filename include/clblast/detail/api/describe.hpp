#pragma once

#include <memory>

#include <clblast/batch.hpp>
#include <clblast/buffer.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/element.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1::detail {

// From typed operands to descriptors, which borrow the operands' memory.

template <class T>
const Matrix& describe(const ViewBase<T>& view) {
  return Internals::of(view).matrix;
}

template <class T>
Matrix describe(const Buffer<T>& buffer) {
  return Internals::describe(buffer);
}

template <class View>
const Matrix& describe(const Batch<View>& items) {
  return Internals::of(items).parts.first;
}

/// The elements of a vector on the device, as coefficients.
template <Element Value>
Coefficient device_coefficient(const Matrix& elements) {
  using Source = Coefficient::Source;
  if constexpr (ComplexElement<Value>) {
    return {.source = elements.conjugated ? Source::kDeviceConjugate : Source::kDeviceComplex,
            .memory = elements.memory,
            .offset = 2 * elements.offset};
  } else {
    return {.source = Source::kDeviceReal, .memory = elements.memory, .offset = elements.offset};
  }
}

template <Element T, CoefficientFor<T> Operand>
Coefficient describe_coefficient(const Operand& operand) {
  if constexpr (DeviceScalarFor<Operand, T>) {
    return device_coefficient<ElementOf<Operand>>(describe(operand));
  } else {
    return {.value = HostNumber::rounded_to<Real<T>, Scalar<T>>(operand)};
  }
}

template <class Alpha, class A, class B, class Beta, class C>
GemmProblem describe_product(const Alpha& alpha, const A& a, const B& b, const Beta& beta,
                             const C& c) {
  using T = ElementOf<A>;
  return {describe_coefficient<T>(alpha), describe(a), describe(b), describe_coefficient<T>(beta),
          describe(c)};
}

/// A descriptor, and the device's copy of a list from the host. That must outlive the enqueueing.
struct HeldCoefficient {
  Coefficient coefficient;
  std::shared_ptr<const Memory> owner{};
};

/// For a CoefficientFor or a CoefficientListFor.
template <Element T, class Operand>
HeldCoefficient hold_coefficient(const Queue& queue, const Operand& operand) {
  if constexpr (CoefficientFor<Operand, T>) {
    return {describe_coefficient<T>(operand)};
  } else if constexpr (VectorOperand<Operand>) {
    const auto list = operand.as_const();
    Coefficient coefficient = device_coefficient<ElementOf<Operand>>(describe(list));
    coefficient.count = list.size();
    coefficient.stride = list.stride() * (ComplexElement<ElementOf<Operand>> ? 2 : 1);
    return {coefficient, Internals::of(list).owner};
  } else {
    return hold_coefficient<T>(queue, Buffer(queue, operand));
  }
}

}  // namespace clblast::inline v1::detail
