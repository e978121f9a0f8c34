// CLBlast's C++ symbols. Those of the header-only API lie in an inline namespace, so they have
// other names, and one file cannot see both. Each template here therefore calls its function in the
// C API.

#include <clblast.h>
#include <clblast_c.h>

#include <bit>
#include <complex>
#include <cstddef>
#include <type_traits>

#include <clblast/detail/compat/forwarding.hpp>

namespace clblast {
namespace {

/// The C++ API's type for one of the C API's.
template <class Type>
struct CxxType : std::type_identity<Type> {};
template <>
struct CxxType<CLBlastLayout> : std::type_identity<Layout> {};
template <>
struct CxxType<CLBlastTranspose> : std::type_identity<Transpose> {};
template <>
struct CxxType<CLBlastTriangle> : std::type_identity<Triangle> {};
template <>
struct CxxType<CLBlastDiagonal> : std::type_identity<Diagonal> {};
template <>
struct CxxType<CLBlastSide> : std::type_identity<Side> {};
template <>
struct CxxType<CLBlastKernelMode> : std::type_identity<KernelMode> {};
template <>
struct CxxType<cl_float2> : std::type_identity<std::complex<float>> {};
template <>
struct CxxType<cl_double2> : std::type_identity<std::complex<double>> {};
template <>
struct CxxType<const cl_float2*> : std::type_identity<const std::complex<float>*> {};
template <>
struct CxxType<const cl_double2*> : std::type_identity<const std::complex<double>*> {};
template <>
struct CxxType<std::size_t*> : std::type_identity<std::size_t&> {};

template <class Type>
using InCxx = typename CxxType<Type>::type;

template <class Type>
Type to_c(InCxx<Type> argument) {
  if constexpr (std::is_reference_v<InCxx<Type>>)
    return &argument;
  else
    return std::bit_cast<Type>(argument);
}

}  // namespace

#define C_TYPE(name, position) detail::compat::Signature<decltype(name)>::Parameter<position>
#define PARAMETER(name, position) InCxx<C_TYPE(name, position)> argument##position
#define ARGUMENT(name, position) to_c<C_TYPE(name, position)>(argument##position)

// The list names its templates as Gemm<T>, with the T of each precision in turn.
#define T InCxx<CLBLAST_T>
#define CLBLAST_EACH_TEMPLATE_ONCE
#define CLBLAST_ROUTINE(name, function, ...)                                                     \
  template <>                                                                                    \
  StatusCode function(CLBLAST_DETAIL_LIST_LIKE(__VA_ARGS__)(PARAMETER, name)) {                  \
    return static_cast<StatusCode>(name(CLBLAST_DETAIL_LIST_LIKE(__VA_ARGS__)(ARGUMENT, name))); \
  }
#include <clblast/detail/compat/c_precisions.h>

StatusCode ClearCache() { return static_cast<StatusCode>(CLBlastClearCache()); }

StatusCode FillCache(cl_device_id device) {
  return static_cast<StatusCode>(CLBlastFillCache(device));
}

}  // namespace clblast
