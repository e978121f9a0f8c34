#pragma once

namespace clblast::inline v1 {

/// Whether a routine takes a matrix, its transpose, or its adjoint. The values are CBLAS's.
enum class Transpose { kNo = 111, kYes = 112, kConjugate = 113 };

}  // namespace clblast::inline v1
