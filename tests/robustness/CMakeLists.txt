if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# The functions that faults.cpp stands in front of.
set(interposed
  clBuildProgram clCreateBuffer clCreateCommandQueue clCreateContext clCreateKernel
  clCreateProgramWithBinary clCreateProgramWithSource clCreateUserEvent clEnqueueCopyBuffer
  clEnqueueMarkerWithWaitList clEnqueueNDRangeKernel clEnqueueReadBuffer clEnqueueWriteBuffer
  clFinish clGetEventInfo clGetKernelWorkGroupInfo clGetProgramInfo clSetKernelArg clWaitForEvents)
foreach(object Context CommandQueue MemObject Program Kernel Event)
  list(APPEND interposed clRetain${object} clRelease${object})
endforeach()
list(TRANSFORM interposed PREPEND LINKER:--wrap=)

add_test_program(robustness-tests faults.cpp vendor_faults_test.cpp)
target_link_options(robustness-tests PRIVATE ${interposed})
