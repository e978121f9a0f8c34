// Includes the list of the C API's routines once for each precision. <clblast_c.h>, its
// implementation and the stand-in for CLBlast include this, after they define CLBLAST_ROUTINE.

#define CLBLAST_ARRAY(a) cl_mem a##_buffer, size_t a##_offset
#define CLBLAST_VECTOR(x) CLBLAST_ARRAY(x), size_t x##_inc
#define CLBLAST_MATRIX(a) CLBLAST_ARRAY(a), size_t a##_ld
#define CLBLAST_QUEUE cl_command_queue *queue, cl_event *event
#define CLBLAST_GEOMETRY                                                                        \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h, \
      size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,            \
      size_t dilation_h, size_t dilation_w
#define CLBLAST_PRODUCT                                                                       \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, \
      size_t n, size_t k
#define CLBLAST_TRIANGULAR \
  CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal

#define CLBLAST_NAME(routine) CLBlastS##routine
#define CLBLAST_NORM_NAME(routine) CLBlastS##routine
#define CLBLAST_SEARCH_NAME(routine) CLBlastiS##routine
#define CLBLAST_T float
#include <clblast/detail/compat/c_routines.h>

#define CLBLAST_NAME(routine) CLBlastD##routine
#define CLBLAST_NORM_NAME(routine) CLBlastD##routine
#define CLBLAST_SEARCH_NAME(routine) CLBlastiD##routine
#define CLBLAST_T double
#include <clblast/detail/compat/c_routines.h>

#define CLBLAST_NAME(routine) CLBlastC##routine
#define CLBLAST_NORM_NAME(routine) CLBlastSc##routine
#define CLBLAST_SEARCH_NAME(routine) CLBlastiC##routine
#define CLBLAST_T cl_float2
#define CLBLAST_PART float
#include <clblast/detail/compat/c_routines.h>

#define CLBLAST_NAME(routine) CLBlastZ##routine
#define CLBLAST_NORM_NAME(routine) CLBlastDz##routine
#define CLBLAST_SEARCH_NAME(routine) CLBlastiZ##routine
#define CLBLAST_T cl_double2
#define CLBLAST_PART double
#include <clblast/detail/compat/c_routines.h>

#define CLBLAST_NAME(routine) CLBlastH##routine
#define CLBLAST_NORM_NAME(routine) CLBlastH##routine
#define CLBLAST_SEARCH_NAME(routine) CLBlastiH##routine
#define CLBLAST_T cl_half
#define CLBLAST_IS_HALF
#include <clblast/detail/compat/c_routines.h>

#undef CLBLAST_ARRAY
#undef CLBLAST_VECTOR
#undef CLBLAST_MATRIX
#undef CLBLAST_QUEUE
#undef CLBLAST_GEOMETRY
#undef CLBLAST_PRODUCT
#undef CLBLAST_TRIANGULAR
