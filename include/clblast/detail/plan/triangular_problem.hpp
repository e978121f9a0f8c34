#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// B = alpha A B, or B = alpha A^-1 B, for a dense triangle A. One on the right is given
/// transposed.
struct TriangularProblem {
  ElementType type = ElementType::kFloat;
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
