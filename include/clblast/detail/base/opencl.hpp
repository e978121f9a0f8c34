#pragma once

#include <clblast/detail/base/require_exceptions.hpp>

// The one place that includes OpenCL. Version macros that the program has set stand; those it has
// not set ask for 1.2, which is all that the library needs.

#ifndef CL_HPP_TARGET_OPENCL_VERSION
#ifdef CL_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION CL_TARGET_OPENCL_VERSION
#elif defined(CL_HPP_MINIMUM_OPENCL_VERSION) && CL_HPP_MINIMUM_OPENCL_VERSION > 120
#define CL_HPP_TARGET_OPENCL_VERSION CL_HPP_MINIMUM_OPENCL_VERSION
#else
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#endif

#if CL_HPP_TARGET_OPENCL_VERSION < 120
#error "clblast needs OpenCL 1.2: set CL_HPP_TARGET_OPENCL_VERSION to 120 or more"
#endif

// Some releases of the bindings do not compile with a minimum of 1.2 and a later target.
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#if CL_HPP_TARGET_OPENCL_VERSION > 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#else
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#endif
#endif

#include <CL/opencl.hpp>  // IWYU pragma: export
