#pragma once

namespace clblast {
inline namespace v1 {

/// Whether a matrix's rows or its columns are contiguous; the values are CBLAS's.
enum class Layout { kRowMajor = 101, kColMajor = 102 };

}  // namespace v1
}  // namespace clblast
