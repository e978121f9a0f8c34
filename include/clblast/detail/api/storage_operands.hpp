#pragma once

#include <concepts>
#include <cstdint>

#include <clblast/detail/api/describe.hpp>
#include <clblast/kernels/storage/integer_formats.hpp>
#include <clblast/storage/scaled.hpp>

// The operands of the routines that take storage formats.

namespace clblast::inline v1::detail {

template <class Operand>
concept AnyVector =
    InstanceOf<Operand, Buffer> || InstanceOf<Unwrapped<Operand, Batch>, VectorView>;

template <class Operand>
concept DecodedMatrix = DecodesToFloat<Unwrapped<Operand, Scaled>>;

template <class Operand>
concept DecodedVector =
    AnyVector<Operand> && (SummedInFloat<ElementOf<Operand>> || ByteFormat<ElementOf<Operand>>);

/// One that the other routines do not take.
template <class Operand>
concept StorageOperand = InstanceOf<Operand, Scaled> || StorageFormat<ElementOf<Operand>>;

template <class Operand>
concept WritableOperand =
    std::convertible_to<Operand&, VectorView<ElementOf<Operand>>> || ViewOfMutable<Operand>;

/// A view describes a storage format's elements as opaque, since most calls only copy them.
template <class Operand>
Matrix describe_storage(const Operand& operand) {
  using T = ElementOf<Operand>;
  Matrix matrix = describe(operand);
  if constexpr (StorageFormat<T>) matrix.format = StorageTraits<T>::kFormat;
  if constexpr (std::same_as<T, std::int32_t>) matrix.format = formats::kInt32;
  return matrix;
}

template <class Factor>
Matrix describe_storage(const Scaled<Factor>& operand) {
  return describe_storage(Internals::of(operand).factor);
}

Scales scales_of(const auto& /*operand*/) { return {}; }

template <class Factor>
Scales scales_of(const Scaled<Factor>& operand) {
  return Internals::of(operand).scales;
}

}  // namespace clblast::inline v1::detail
