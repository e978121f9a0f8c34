# Defines clblast::opencl: OpenCL's headers, C++ bindings and loader. If one is missing, says what
# to install in clblast_OPENCL_PROBLEM instead. The installed package runs this too.

set(clblast_OPENCL_PROBLEM "")
if(TARGET clblast::opencl)
  return()
endif()

find_package(OpenCL QUIET)
find_package(Threads QUIET)
# Apple's framework has no C++ bindings, and Homebrew keeps Khronos's headers off the usual path.
find_path(CLBLAST_OPENCL_HPP_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS}
  PATH_SUFFIXES opt/opencl-clhpp-headers/include DOC "The folder that holds CL/opencl.hpp")
mark_as_advanced(CLBLAST_OPENCL_HPP_DIR)
if(APPLE)
  find_path(CLBLAST_OPENCL_KHRONOS_DIR CL/cl_half.h PATH_SUFFIXES opt/opencl-headers/include
    DOC "The folder that holds Khronos's CL/cl_half.h")
  mark_as_advanced(CLBLAST_OPENCL_KHRONOS_DIR)
endif()

if(NOT OpenCL_FOUND)
  string(CONCAT clblast_OPENCL_PROBLEM "clblast needs OpenCL's headers and loader. "
    "On Debian or Ubuntu: apt install ocl-icd-opencl-dev opencl-clhpp-headers")
elseif(NOT CLBLAST_OPENCL_HPP_DIR)
  string(CONCAT clblast_OPENCL_PROBLEM "clblast needs the OpenCL C++ bindings, CL/opencl.hpp. "
    "On Debian or Ubuntu: apt install opencl-clhpp-headers. "
    "On macOS: brew install opencl-clhpp-headers. Or set CLBLAST_OPENCL_HPP_DIR.")
else()
  add_library(clblast::opencl INTERFACE IMPORTED)
  target_include_directories(clblast::opencl INTERFACE ${CLBLAST_OPENCL_HPP_DIR})
  target_link_libraries(clblast::opencl INTERFACE OpenCL::OpenCL)
  if(APPLE)
    target_compile_definitions(clblast::opencl INTERFACE CL_SILENCE_DEPRECATION)
  endif()
  if(CLBLAST_OPENCL_KHRONOS_DIR)
    target_include_directories(clblast::opencl INTERFACE ${CLBLAST_OPENCL_KHRONOS_DIR})
  endif()
  if(TARGET Threads::Threads)
    target_link_libraries(clblast::opencl INTERFACE Threads::Threads)
  endif()
endif()
