#pragma once

namespace clblast::inline v1 {

/// On which side of the product the symmetric or triangular matrix stands; the values are CBLAS's.
enum class Side { kLeft = 141, kRight = 142 };

}  // namespace clblast::inline v1
