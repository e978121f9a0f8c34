#pragma once

namespace clblast::inline v1 {

/// Whether a matrix's rows or its columns are contiguous; the values are CBLAS's.
enum class Layout { kRowMajor = 101, kColMajor = 102 };

}  // namespace clblast::inline v1
