# Defines clblast::opencl: OpenCL's headers, C++ bindings and loader. If one is missing, says what
# to install in clblast_OPENCL_PROBLEM instead. The installed package runs this too.

set(clblast_OPENCL_PROBLEM "")
if(TARGET clblast::opencl)
  return()
endif()

find_package(OpenCL QUIET)
find_package(Threads QUIET)
find_path(CLBLAST_OPENCL_HPP_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS}
  DOC "The folder that holds CL/opencl.hpp")
mark_as_advanced(CLBLAST_OPENCL_HPP_DIR)

if(NOT OpenCL_FOUND)
  string(CONCAT clblast_OPENCL_PROBLEM "clblast needs OpenCL's headers and loader. "
    "On Debian or Ubuntu: apt install ocl-icd-opencl-dev opencl-clhpp-headers")
elseif(NOT CLBLAST_OPENCL_HPP_DIR)
  string(CONCAT clblast_OPENCL_PROBLEM "clblast needs the OpenCL C++ bindings, CL/opencl.hpp. "
    "On Debian or Ubuntu: apt install opencl-clhpp-headers. Or set CLBLAST_OPENCL_HPP_DIR.")
else()
  add_library(clblast::opencl INTERFACE IMPORTED)
  target_include_directories(clblast::opencl INTERFACE ${CLBLAST_OPENCL_HPP_DIR})
  target_link_libraries(clblast::opencl INTERFACE OpenCL::OpenCL)
  if(TARGET Threads::Threads)
    target_link_libraries(clblast::opencl INTERFACE Threads::Threads)
  endif()
endif()
