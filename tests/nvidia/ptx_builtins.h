// The few OpenCL functions that the tensor-core kernels call, for a compiler with no driver's
// library. They need only assemble.

#define get_local_id(axis) ((size_t)__nvvm_read_ptx_sreg_tid_x())
#define get_group_id(axis) \
  ((size_t)((axis) ? __nvvm_read_ptx_sreg_ctaid_y() : __nvvm_read_ptx_sreg_ctaid_x()))
#define get_num_groups(axis) ((size_t)__nvvm_read_ptx_sreg_nctaid_x())
#define __NV_CL_C_VERSION 120
#define barrier(flags) __syncthreads()
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define clamp(x, least, most) min(max(x, least), most)
#define clz __builtin_clz
#define sqrt __nvvm_sqrt_rn_f
#define erfc(x) (x)
#define isnan __builtin_isnan
#define vload_half(index, bits) ((float)*(const ushort*)(bits))
#define vstore_half_rte(value, index, bits) (*(ushort*)(bits) = (ushort)(value))
