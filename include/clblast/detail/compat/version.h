#pragma once

#include <clblast/version.h>

// The release of CLBlast whose interfaces <clblast.h> and <clblast_c.h> follow.
#define CLBLAST_VERSION_MAJOR 1
#define CLBLAST_VERSION_MINOR 7
#define CLBLAST_VERSION_PATCH 0

// A program that names no version expects all that OpenCL's headers declare by default.
#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 300
#endif

// CLBlast's programs are written for OpenCL 1.2, and call functions such as clCreateCommandQueue.
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
