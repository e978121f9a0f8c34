#pragma once

#include <clblast/detail/base/require_cpp20.hpp>

// require_cpp20.hpp says why this is not an #error.
#if !defined(__cpp_exceptions) && !defined(_CPPUNWIND)
#include "clblast needs C++ exceptions: compile without -fno-exceptions"
#endif
