#pragma once

#include <complex>
#include <type_traits>

#include <clblast/buffer.hpp>
#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/view_base.hpp>
#include <clblast/element.hpp>
#include <clblast/operands.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// From typed operands to descriptors, which borrow the operands' memory.

template <class T>
const Matrix& describe(const ViewBase<T>& view) {
  return Internals::of(view).matrix;
}

template <class T>
Matrix describe(const Buffer<T>& buffer) {
  return describe(buffer.vector());
}

template <Element T, CoefficientFor<T> Operand>
Coefficient describe_coefficient(const Operand& operand) {
  using Source = Coefficient::Source;
  if constexpr (DeviceScalarFor<Operand, T>) {
    const Matrix& element = describe(operand);
    if constexpr (ComplexElement<ElementOf<Operand>>) {
      return {0.0, element.conjugated ? Source::kDeviceConjugate : Source::kDeviceComplex,
              element.memory, 2 * element.offset};
    } else {
      return {0.0, Source::kDeviceReal, element.memory, element.offset};
    }
  } else if constexpr (std::is_arithmetic_v<Operand>) {
    return {.value = static_cast<double>(static_cast<Real<T>>(operand))};
  } else {
    return {.value = std::complex<double>(static_cast<Scalar<T>>(operand))};
  }
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
