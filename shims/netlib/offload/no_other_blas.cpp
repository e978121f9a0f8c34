// other_blas.hpp for Windows and macOS, where no other BLAS is looked for. Every call then runs on
// the device.

#include <cstdlib>

#include "../errors.hpp"
#include "other_blas.hpp"

namespace netlib {

void* hidden_definition(const char* /*symbol*/) { return nullptr; }

void* definition_in_other_blas(const char* /*symbol*/) {
  if (const char* name = std::getenv("CLBLAST_HOST_BLAS"); name != nullptr && *name != '\0')
    abort_with("CLBLAST_HOST_BLAS is set, but calls cannot be forwarded on this system");
  return nullptr;
}

unsigned long long libraries_loaded() { return 1; }

}  // namespace netlib
