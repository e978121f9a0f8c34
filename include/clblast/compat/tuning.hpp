#pragma once

#include <string>
#include <unordered_map>

#include <clblast/compat/options.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/status.hpp>

// These name the parameters of CLBlast's kernels, which this library does not have. Each returns
// kNotImplemented and changes nothing.

namespace clblast::inline v1 {

namespace detail::compat {
using Parameters = std::unordered_map<std::string, size_t>;
}  // namespace detail::compat

// NOLINTBEGIN(readability-identifier-naming): CLBlast's names.

inline StatusCode RetrieveParameters(cl_device_id, const std::string&, Precision,
                                     detail::compat::Parameters&) {
  return StatusCode::kNotImplemented;
}

inline StatusCode OverrideParameters(cl_device_id, const std::string&, Precision,
                                     const detail::compat::Parameters&) {
  return StatusCode::kNotImplemented;
}

// A tuner takes a queue, one to three sizes, a fraction of its search space, and the result.
#define CLBLAST_DETAIL_TUNER(name, ...)                                                  \
  template <class T>                                                                     \
  StatusCode name(cl_command_queue*, __VA_ARGS__, double, detail::compat::Parameters&) { \
    return StatusCode::kNotImplemented;                                                  \
  }

CLBLAST_DETAIL_TUNER(TuneXaxpy, size_t)
CLBLAST_DETAIL_TUNER(TuneXdot, size_t)
CLBLAST_DETAIL_TUNER(TuneXgemv, size_t, size_t)
CLBLAST_DETAIL_TUNER(TuneXger, size_t, size_t)
CLBLAST_DETAIL_TUNER(TuneCopy, size_t, size_t)
CLBLAST_DETAIL_TUNER(TunePad, size_t, size_t)
CLBLAST_DETAIL_TUNER(TuneTranspose, size_t, size_t)
CLBLAST_DETAIL_TUNER(TunePadtranspose, size_t, size_t)
CLBLAST_DETAIL_TUNER(TuneXgemm, size_t, size_t, size_t)
CLBLAST_DETAIL_TUNER(TuneXgemmDirect, size_t, size_t, size_t)
CLBLAST_DETAIL_TUNER(TuneInvert, size_t, size_t, size_t)

#undef CLBLAST_DETAIL_TUNER

// NOLINTEND(readability-identifier-naming)

}  // namespace clblast::inline v1
