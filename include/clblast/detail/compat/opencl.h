#pragma once

// OpenCL's C API, for the headers that need no more. Apple's is in a framework of its own, which is
// also where CLBlast and the C++ bindings look.

#ifdef __APPLE__
#include <OpenCL/opencl.h>  // IWYU pragma: export
#else
#include <CL/opencl.h>  // IWYU pragma: export
#endif
