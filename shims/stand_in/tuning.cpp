// The functions that name the parameters of CLBlast's kernels, which this library does not have.

#include <clblast.h>
#include <clblast_c.h>

#include <complex>
#include <cstddef>
#include <string>
#include <unordered_map>

namespace clblast {

using Parameters = std::unordered_map<std::string, std::size_t>;

StatusCode OverrideParameters(cl_device_id device, const std::string& kernel_name,
                              Precision precision, const Parameters&) {
  return static_cast<StatusCode>(CLBlastOverrideParameters(
      device, kernel_name.c_str(), static_cast<CLBlastPrecision>(precision), 0, nullptr, nullptr));
}

StatusCode RetrieveParameters(cl_device_id, const std::string&, Precision, Parameters&) {
  return StatusCode::kNotImplemented;
}

#define TUNER_FOR(Element, name, ...)                                             \
  template <>                                                                     \
  StatusCode name<Element>(cl_command_queue*, __VA_ARGS__, double, Parameters&) { \
    return StatusCode::kNotImplemented;                                           \
  }
#define CLBLAST_DETAIL_TUNER(...)             \
  TUNER_FOR(cl_half, __VA_ARGS__)             \
  TUNER_FOR(float, __VA_ARGS__)               \
  TUNER_FOR(double, __VA_ARGS__)              \
  TUNER_FOR(std::complex<float>, __VA_ARGS__) \
  TUNER_FOR(std::complex<double>, __VA_ARGS__)
#include <tuners.inc>

}  // namespace clblast
