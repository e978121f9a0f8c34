#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <clblast/clblast.hpp>
#include <clblast/detail/api/with_element.hpp>

#include "support/expectation.hpp"
#include "support/placed_matrix.hpp"
#include "support/reference.hpp"

// Element types as values, so that only the call of a routine is a template.

namespace test::property {

using clblast::detail::Format;
namespace formats = clblast::detail::formats;

struct Type {
  const char* name;
  Format id;
  std::size_t bytes;
  void (*store)(Exact, std::byte*);
  Exact (*load)(const std::byte*);
  Rounding rounding;  ///< Of a sum that is stored as this type.

  [[nodiscard]] bool is_complex() const { return rounding.is_complex; }
  [[nodiscard]] Exact rounded(Exact value) const { return rounding.to_output(value); }
};

template <class T>
void store_as(T element, std::byte* to) {
  std::memcpy(to, &element, sizeof(T));
}

template <class T>
T load_as(const std::byte* from) {
  T element;
  std::memcpy(&element, from, sizeof(T));
  return element;
}

template <clblast::Element T>
Type describe_type() {
  return {name_of(clblast::detail::kFormatOf<T>),
          clblast::detail::kFormatOf<T>,
          sizeof(T),
          [](Exact value, std::byte* to) { store_as(narrowed<T>(value), to); },
          [](const std::byte* from) { return widened(load_as<T>(from)); },
          rounding_of<T>(clblast::Math::kDefault)};
}

inline const Type& type_of(Format id) {
  static const std::array types{describe_type<float>(),         describe_type<double>(),
                                describe_type<ComplexFloat>(),  describe_type<ComplexDouble>(),
                                describe_type<clblast::Half>(), describe_type<clblast::BFloat16>()};
  static_assert(std::tuple_size_v<decltype(types)> == clblast::detail::kElementFormats.size());
  return *std::find_if(types.begin(), types.end(), [&](const Type& type) { return type.id == id; });
}

inline const Type& scalar_of(const Type& type) { return type_of(accumulator_of(type.id)); }

inline const Type& real_of(const Type& type) {
  return type_of(needs_fp64(type.id) ? formats::kDouble : formats::kFloat);
}

/// Of pivots and positions. What is not finite becomes 0.
inline const Type& index_type() {
  static const Type type{
      "int64",
      formats::kFloat,
      sizeof(std::int64_t),
      [](Exact value, std::byte* to) {
        store_as(static_cast<std::int64_t>(std::isfinite(value.real()) ? value.real() : 0), to);
      },
      [](const std::byte* from) -> Exact {
        return static_cast<long double>(load_as<std::int64_t>(from));
      },
      {[](Exact value) { return value; }, 0, 0, 0, false}};
  return type;
}

}  // namespace test::property
