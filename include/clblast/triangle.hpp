#pragma once

namespace clblast::inline v1 {

/// The values are CBLAS's.
enum class Triangle { kUpper = 121, kLower = 122 };

}  // namespace clblast::inline v1
