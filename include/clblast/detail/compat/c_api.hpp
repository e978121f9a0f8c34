#pragma once

// Defines the functions of <clblast_c.h> but for CLBlastOverrideParameters, which each library
// answers in its own way. Exactly one file of a library includes this.

#include <clblast.h>
#include <clblast_c.h>

#include <complex>
#include <utility>

#include <clblast/detail/compat/forwarding.hpp>

namespace clblast::inline v1::detail::compat {

// The C++ API's argument for one of the C API's.

template <class Argument>
Argument from_c(Argument argument) {
  return argument;
}

inline Layout from_c(CLBlastLayout option) { return static_cast<Layout>(option); }
inline Transpose from_c(CLBlastTranspose option) { return static_cast<Transpose>(option); }
inline Triangle from_c(CLBlastTriangle option) { return static_cast<Triangle>(option); }
inline Diagonal from_c(CLBlastDiagonal option) { return static_cast<Diagonal>(option); }
inline Side from_c(CLBlastSide option) { return static_cast<Side>(option); }
inline KernelMode from_c(CLBlastKernelMode option) { return static_cast<KernelMode>(option); }

inline std::complex<float> from_c(cl_float2 number) { return {number.s[0], number.s[1]}; }
inline std::complex<double> from_c(cl_double2 number) { return {number.s[0], number.s[1]}; }

inline const std::complex<float>* from_c(const cl_float2* list) {
  return reinterpret_cast<const std::complex<float>*>(list);
}

inline const std::complex<double>* from_c(const cl_double2* list) {
  return reinterpret_cast<const std::complex<double>*>(list);
}

inline size_t& from_c(size_t* result) {  // NOLINT(readability-non-const-parameter)
  require(result != nullptr, StatusCode::kInvalidValue);
  return *result;
}

/// Returns `call()`, or the status of an argument that cannot be converted.
template <class Function>
CLBlastStatusCode to_c(Function call) {
  return static_cast<CLBlastStatusCode>(status_of([&] { require_success(call()); }));
}

}  // namespace clblast::inline v1::detail::compat

#define CLBLAST_PARAMETER(name, position) \
  clblast::detail::compat::Signature<decltype(name)>::Parameter<position> argument##position
#define CLBLAST_ARGUMENT(name, position) from_c(argument##position)

#define CLBLAST_ROUTINE(name, function, ...)                                                   \
  CLBlastStatusCode name(CLBLAST_DETAIL_LIST_LIKE(__VA_ARGS__)(CLBLAST_PARAMETER, name)) {     \
    using namespace clblast::detail::compat;                                                   \
    using T [[maybe_unused]] = decltype(from_c(std::declval<CLBLAST_T>()));                    \
    return to_c([&] {                                                                          \
      return clblast::function(CLBLAST_DETAIL_LIST_LIKE(__VA_ARGS__)(CLBLAST_ARGUMENT, name)); \
    });                                                                                        \
  }

#include <clblast/detail/compat/c_precisions.h>

// NOLINTBEGIN(misc-definitions-in-headers)

CLBlastStatusCode CLBlastClearCache() { return clblast::detail::compat::to_c(clblast::ClearCache); }

CLBlastStatusCode CLBlastFillCache(cl_device_id device) {
  return clblast::detail::compat::to_c([&] { return clblast::FillCache(device); });
}

// NOLINTEND(misc-definitions-in-headers)

#undef CLBLAST_PARAMETER
#undef CLBLAST_ARGUMENT
#undef CLBLAST_ROUTINE
