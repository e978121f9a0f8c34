#pragma once

namespace clblast {
inline namespace v1 {

/// The values are CBLAS's.
enum class Triangle { kUpper = 121, kLower = 122 };

}  // namespace v1
}  // namespace clblast
