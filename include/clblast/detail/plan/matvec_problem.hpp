#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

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

}  // namespace detail
}  // namespace v1
}  // namespace clblast
