#pragma once

#include <array>
#include <cstddef>

#include <clblast/detail/base/integers.hpp>

namespace clblast::inline v1::detail {

/// An element type as a value, for the code that is not a template.
enum class ElementType { kFloat, kDouble, kComplexFloat, kComplexDouble, kHalf, kBFloat16 };

/// As logs and profiles spell them.
inline constexpr std::array<const char*, 6> kTypeNames{"float",          "double", "complex_float",
                                                       "complex_double", "half",   "bfloat16"};

constexpr const char* name_of(ElementType type) {
  return kTypeNames[static_cast<std::size_t>(type)];
}

constexpr bool is_complex(ElementType type) {
  return type == ElementType::kComplexFloat || type == ElementType::kComplexDouble;
}

constexpr bool needs_fp64(ElementType type) {
  return type == ElementType::kDouble || type == ElementType::kComplexDouble;
}

constexpr bool is_16_bit(ElementType type) {
  return type == ElementType::kHalf || type == ElementType::kBFloat16;
}

/// The type that arithmetic on `type` is done in.
constexpr ElementType compute_type(ElementType type) {
  return is_16_bit(type) ? ElementType::kFloat : type;
}

constexpr Index real_bytes(ElementType type) {
  if (is_16_bit(type)) return 2;
  return needs_fp64(type) ? 8 : 4;
}

constexpr Index element_bytes(ElementType type) {
  return real_bytes(type) * (is_complex(type) ? 2 : 1);
}

constexpr Index compute_bytes(ElementType type) { return element_bytes(compute_type(type)); }

}  // namespace clblast::inline v1::detail
