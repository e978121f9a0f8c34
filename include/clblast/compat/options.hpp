#pragma once

#include <clblast/transpose.hpp>

// The options of CLBlast's API that the typed API has no use for.

namespace clblast::inline v1 {

/// With kUnit, ones stand in for a triangle's diagonal. The values are CBLAS's.
enum class Diagonal { kNonUnit = 131, kUnit = 132 };

enum class Precision {
  kHalf = 16,
  kSingle = 32,
  kDouble = 64,
  kComplexSingle = 3232,
  kComplexDouble = 6464,
  kAny = -1
};

}  // namespace clblast::inline v1
