#include <clblast_c.h>

#include <cstdio>

#include <clblast/detail/runtime/call_log.hpp>

/// It succeeds, because programs such as pyclblast treat any other status as fatal.
CLBlastStatusCode CLBlastOverrideParameters(cl_device_id, const char* kernel_name, CLBlastPrecision,
                                            size_t, const char**, const size_t*) {
  if (kernel_name == nullptr) return CLBlastInvalidValue;
  if (clblast::detail::is_log_requested()) {
    std::fprintf(stderr,
                 "clblast: OverrideParameters for %s had no effect, since this library has other "
                 "kernels; use clblast-tune\n",
                 kernel_name);
  }
  return CLBlastSuccess;
}
