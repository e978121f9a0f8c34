#pragma once

namespace clblast {
inline namespace v1 {

/// Which kernels that are written for one vendor's chips may run, for `Queue::with`. Each value
/// allows more than the one before.
enum class VendorKernels {
  kNone = 0,       ///< Portable OpenCL C only.
  kUnpatched = 1,  ///< Also inline assembly, which the driver compiles as it is.
  kAll = 2,        ///< Also kernels whose compiled PTX the library edits.
};

}  // namespace v1
}  // namespace clblast
