#pragma once

namespace clblast {
inline namespace v1 {

/// What the products of level 3 may do with float, for `Queue::with`. It is a permission: it is not
/// used on a device without NVIDIA's tensor cores, or for a problem that it would not speed up.
enum class Math {
  kDefault = 0,  ///< Float's own arithmetic.
  kTf32 = 1,     ///< Float and complex float factors are rounded to 11 bits. Sums are in float.
  kSplit = 2,    ///< Float factors are split into 16-bit terms. About as accurate as the default.
};

}  // namespace v1
}  // namespace clblast
