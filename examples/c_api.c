// Multiplies two matrices from C, through CLBlast's C API, and checks the result.

#define CL_TARGET_OPENCL_VERSION 120

#include <clblast_c.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int status, const char* call) {
  if (status == 0) return;
  fprintf(stderr, "%s failed with status %d\n", call, status);
  exit(EXIT_FAILURE);
}

int main(void) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  cl_int status = CL_SUCCESS;
  check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");

  float host_a[] = {1, 2, 3, 4, 5, 6};
  float host_c[4];
  cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host_a, host_a, &status);
  check(status, "clCreateBuffer");
  cl_mem c = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof host_c, NULL, &status);
  check(status, "clCreateBuffer");

  // C = A A^T, with A 2 x 3.
  cl_event done = NULL;
  check(CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeYes, 2, 2, 3, 1, a,
                     0, 3, a, 0, 3, 0, c, 0, 2, &queue, &done),
        "CLBlastSgemm");
  check(clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof host_c, host_c, 1, &done, NULL),
        "clEnqueueReadBuffer");
  printf("C = [%g %g; %g %g]\n", host_c[0], host_c[1], host_c[2], host_c[3]);

  clReleaseEvent(done);
  clReleaseMemObject(c);
  clReleaseMemObject(a);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return host_c[0] == 14 && host_c[1] == 32 && host_c[2] == 32 && host_c[3] == 77 ? EXIT_SUCCESS
                                                                                  : EXIT_FAILURE;
}
