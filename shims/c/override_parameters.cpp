#include <clblast_c.h>

CLBlastStatusCode CLBlastOverrideParameters(cl_device_id, const char*, CLBlastPrecision, size_t,
                                            const char**, const size_t*) {
  return CLBlastNotImplemented;
}
