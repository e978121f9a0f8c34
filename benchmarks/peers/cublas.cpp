#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cusolverDn.h>

#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "library.hpp"
#include "peers/blas_types.hpp"
#include "peers/origin.hpp"

namespace bench {
namespace {

void check(int status, const char* call) {
  if (status == 0) return;
  throw std::runtime_error(std::string("cuBLAS: ") + call + " returned " + std::to_string(status));
}

using DeviceMemory = std::unique_ptr<void, decltype(&cudaFree)>;

DeviceMemory upload(const Bytes& host) {
  void* address = nullptr;
  check(cudaMalloc(&address, host.size()), "cudaMalloc");
  DeviceMemory memory(address, cudaFree);
  check(cudaMemcpy(address, host.data(), host.size(), cudaMemcpyHostToDevice), "cudaMemcpy");
  return memory;
}

Bytes download(const DeviceMemory& memory, std::size_t bytes) {
  Bytes host(bytes);
  check(cudaMemcpy(host.data(), memory.get(), bytes, cudaMemcpyDeviceToHost), "cudaMemcpy");
  return host;
}

cudaDataType data_type(Type type) {
  switch (type) {
    case Type::kDouble:
      return CUDA_R_64F;
    case Type::kComplexFloat:
      return CUDA_C_32F;
    case Type::kComplexDouble:
      return CUDA_C_64F;
    case Type::kHalf:
      return CUDA_R_16F;
    case Type::kBFloat16:
      return CUDA_R_16BF;
    default:
      return CUDA_R_32F;
  }
}

/// Operands and results stay on the device, as ours do.
class DeviceJob : public Job {
 public:
  DeviceJob(cublasHandle_t library, Case given, const Operands& operands)
      : handle(library),
        work(std::move(given)),
        memory{upload(operands.a), upload(operands.b), upload(operands.c)},
        c_bytes_(operands.c.size()) {}

  void enqueue() override {
    check(cublasSetPointerMode(
              handle, work.is_reduction() ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST),
          "cublasSetPointerMode");
    check(call(), "the routine");
  }

  void finish() override { check(cudaDeviceSynchronize(), "cudaDeviceSynchronize"); }

  Bytes result() override {
    Bytes host = download(memory[2], c_bytes_);
    if (work.routine == Routine::kIamax)
      --*reinterpret_cast<int*>(host.data());  // It counts from 1.
    return host;
  }

 protected:
  virtual cublasStatus_t call() = 0;

  static int size(std::int64_t count) { return static_cast<int>(count); }
  static cublasOperation_t op(bool transposes) { return transposes ? CUBLAS_OP_T : CUBLAS_OP_N; }

  cublasHandle_t handle;
  Case work;
  std::array<DeviceMemory, 3> memory;

 private:
  std::size_t c_bytes_;
};

/// The one routine that it has for the 16-bit types too.
class GemmJob : public DeviceJob {
 public:
  using DeviceJob::DeviceJob;

 private:
  cublasStatus_t call() override {
    // A real alpha is the start of a complex one, and zero has the same bits in every type.
    const bool is_double = work.type == Type::kDouble || work.type == Type::kComplexDouble;
    alignas(16) const std::complex<float> one(1);
    alignas(16) const std::complex<double> double_one(1);
    alignas(16) const std::complex<double> zero;
    const void* alpha = is_double ? static_cast<const void*>(&double_one) : &one;
    const void* beta = work.accumulates ? alpha : &zero;
    const cudaDataType type = data_type(work.type);
    const cublasComputeType_t sums = is_double ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F;
    if (work.batch > 1) {
      return cublasGemmStridedBatchedEx(
          handle, op(work.transposes_a()), op(work.transposes_b()), size(work.m), size(work.n),
          size(work.k), alpha, memory[0].get(), type, size(work.lda()), work.m * work.k,
          memory[1].get(), type, size(work.ldb()), work.k * work.n, beta, memory[2].get(), type,
          size(work.m), work.m * work.n, size(work.batch), sums, CUBLAS_GEMM_DEFAULT);
    }
    return cublasGemmEx(handle, op(work.transposes_a()), op(work.transposes_b()), size(work.m),
                        size(work.n), size(work.k), alpha, memory[0].get(), type, size(work.lda()),
                        memory[1].get(), type, size(work.ldb()), beta, memory[2].get(), type,
                        size(work.m), sums, CUBLAS_GEMM_DEFAULT);
  }
};

template <class Host>
class RoutineJob : public DeviceJob {
 public:
  using DeviceJob::DeviceJob;

 private:
  using T = decltype(pick<Host>(float{}, double{}, cuComplex{}, cuDoubleComplex{}));
  using Real = decltype(std::real(Host{}));

  cublasStatus_t call() override {
    constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER;
    constexpr cublasDiagType_t kNonUnit = CUBLAS_DIAG_NON_UNIT;
    const auto run = [&](auto routine, auto... arguments) { return routine(handle, arguments...); };
    const auto one = std::bit_cast<T>(Host(1));
    const T zero{};
    const cublasOperation_t op_a = op(work.transposes_a());
    const int m = size(work.m);
    const int n = size(work.n);
    const int ld = size(work.ld_of_m_by_n());
    constexpr cublasSideMode_t kLeft = CUBLAS_SIDE_LEFT;
    T* a = static_cast<T*>(memory[0].get());
    T* b = static_cast<T*>(memory[1].get());
    T* c = static_cast<T*>(memory[2].get());
    switch (work.routine) {
      case Routine::kAxpy:
        return run(pick<Host>(cublasSaxpy, cublasDaxpy, cublasCaxpy, cublasZaxpy), m, &one, a, 1, c,
                   1);
      case Routine::kDot:
        return run(pick<Host>(cublasSdot, cublasDdot, cublasCdotu, cublasZdotu), m, a, 1, b, 1, c);
      case Routine::kNrm2:
        return run(pick<Host>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2), m, a, 1,
                   reinterpret_cast<Real*>(c));
      case Routine::kAsum:
        return run(pick<Host>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum), m, a, 1,
                   reinterpret_cast<Real*>(c));
      case Routine::kIamax:
        return run(pick<Host>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax), m, a, 1,
                   reinterpret_cast<int*>(c));
      case Routine::kGemv:
        return run(pick<Host>(cublasSgemv, cublasDgemv, cublasCgemv, cublasZgemv), op_a, m, n, &one,
                   a, m, b, 1, &zero, c, 1);
      case Routine::kSymv:
        return run(pick<Host>(cublasSsymv, cublasDsymv, cublasChemv, cublasZhemv), kLower, m, &one,
                   a, m, b, 1, &zero, c, 1);
      case Routine::kGer:
        return run(pick<Host>(cublasSger, cublasDger, cublasCgeru, cublasZgeru), m, n, &one, a, 1,
                   b, 1, c, m);
      case Routine::kSyr2:
        return run(pick<Host>(cublasSsyr2, cublasDsyr2, cublasCher2, cublasZher2), kLower, m, &one,
                   a, 1, b, 1, c, m);
      case Routine::kSpr2:
        return run(pick<Host>(cublasSspr2, cublasDspr2, cublasChpr2, cublasZhpr2), kLower, m, &one,
                   a, 1, b, 1, c);
      case Routine::kTrmv:
        return run(pick<Host>(cublasStrmv, cublasDtrmv, cublasCtrmv, cublasZtrmv), kLower, op_a,
                   kNonUnit, m, a, m, c, 1);
      case Routine::kTrsv:
        return run(pick<Host>(cublasStrsv, cublasDtrsv, cublasCtrsv, cublasZtrsv), kLower, op_a,
                   kNonUnit, m, a, m, c, 1);
      case Routine::kSymm:
        return run(pick<Host>(cublasSsymm, cublasDsymm, cublasCsymm, cublasZsymm), kLeft, kLower, m,
                   n, &one, a, m, b, m, &zero, c, m);
      case Routine::kSyrk:
        return run(pick<Host>(cublasSsyrk, cublasDsyrk, cublasCsyrk, cublasZsyrk), kLower, op_a, m,
                   n, &one, a, ld, &zero, c, m);
      case Routine::kSyr2k:
        return run(pick<Host>(cublasSsyr2k, cublasDsyr2k, cublasCsyr2k, cublasZsyr2k), kLower, op_a,
                   m, n, &one, a, ld, b, ld, &zero, c, m);
      case Routine::kTrmm:
        return run(pick<Host>(cublasStrmm, cublasDtrmm, cublasCtrmm, cublasZtrmm), kLeft, kLower,
                   op_a, kNonUnit, m, n, &one, a, m, c, m, c, m);
      case Routine::kTrsm:
        return run(pick<Host>(cublasStrsm, cublasDtrsm, cublasCtrsm, cublasZtrsm), kLeft, kLower,
                   op_a, kNonUnit, m, n, &one, a, m, c, m);
      case Routine::kOmatcopy:
        return run(pick<Host>(cublasSgeam, cublasDgeam, cublasCgeam, cublasZgeam), op_a,
                   CUBLAS_OP_N, m, n, &one, a, ld, &zero, c, m, c, m);
      default:
        return CUBLAS_STATUS_NOT_SUPPORTED;
    }
  }
};

/// By cuSOLVER, but for the batches of LU and QR, which only cuBLAS has.
template <class Host>
class FactorJob : public DeviceJob {
 public:
  FactorJob(cublasHandle_t library, cusolverDnHandle_t solver, const Case& given,
            const Operands& operands)
      : DeviceJob(library, given, operands),
        solver_(solver),
        bytes_(operands.a.size()),
        count_(size(work.batch)),
        steps_(static_cast<std::size_t>(std::min(work.m, work.n) * work.batch)),
        extra_(upload(Bytes(steps_ * sizeof(T)))),
        infos_(upload(Bytes(static_cast<std::size_t>(count_) * sizeof(int)))),
        items_(addresses(memory[2], work.m * work.n)),
        taus_(addresses(extra_, std::min(work.m, work.n))),
        workspace_(upload(Bytes(static_cast<std::size_t>(workspace_size_) * sizeof(T)))) {}

  Bytes result() override {
    Bytes bytes = DeviceJob::result();
    Bytes extra = download(extra_, steps_ * sizeof(T));
    if (work.routine == Routine::kGetrf)
      extra = pivots_from_0(reinterpret_cast<const int*>(extra.data()), steps_);
    bytes.insert(bytes.end(), extra.begin(), extra.end());
    return bytes;
  }

 private:
  using T = decltype(pick<Host>(float{}, double{}, cuComplex{}, cuDoubleComplex{}));

  static constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER;

#define TYPED(prefix, name) \
  pick<Host>(prefix##S##name, prefix##D##name, prefix##C##name, prefix##Z##name)

  [[nodiscard]] DeviceMemory addresses(const DeviceMemory& all, std::int64_t stride) const {
    std::vector<T*> list(static_cast<std::size_t>(count_), static_cast<T*>(all.get()));
    for (std::int64_t i = 0; T * &address : list) address += stride * i++;
    const auto* bytes = reinterpret_cast<const std::byte*>(list.data());
    return upload(Bytes(bytes, bytes + list.size() * sizeof(void*)));
  }

  [[nodiscard]] int find_workspace_size() const {
    const int m = size(work.m);
    const int n = size(work.n);
    T* c = static_cast<T*>(memory[2].get());
    int elements = 0;
    check(work.routine == Routine::kPotrf
              ? TYPED(cusolverDn, potrf_bufferSize)(solver_, kLower, m, c, m, &elements)
          : work.routine == Routine::kGetrf
              ? TYPED(cusolverDn, getrf_bufferSize)(solver_, m, n, c, m, &elements)
              : TYPED(cusolverDn, geqrf_bufferSize)(solver_, m, n, c, m, &elements),
          "bufferSize");
    return elements;
  }

  cublasStatus_t call() override {
    const int m = size(work.m);
    const int n = size(work.n);
    T* c = static_cast<T*>(memory[2].get());
    T* space = static_cast<T*>(workspace_.get());
    T** items = static_cast<T**>(items_.get());
    int* pivots = static_cast<int*>(extra_.get());
    int* infos = static_cast<int*>(infos_.get());
    check(cudaMemcpyAsync(c, memory[0].get(), bytes_, cudaMemcpyDeviceToDevice), "cudaMemcpyAsync");
    int status = 0;
    if (work.routine == Routine::kPotrf) {
      status =
          count_ == 1
              ? TYPED(cusolverDn, potrf)(solver_, kLower, m, c, m, space, workspace_size_, infos)
              : TYPED(cusolverDn, potrfBatched)(solver_, kLower, m, items, m, infos, count_);
    } else if (count_ == 1) {
      status = work.routine == Routine::kGetrf
                   ? TYPED(cusolverDn, getrf)(solver_, m, n, c, m, space, pivots, infos)
                   : TYPED(cusolverDn, geqrf)(solver_, m, n, c, m, static_cast<T*>(extra_.get()),
                                              space, workspace_size_, infos);
    } else if (work.routine == Routine::kGetrf) {
      return TYPED(cublas, getrfBatched)(handle, m, items, m, pivots, infos, count_);
    } else {
      return TYPED(cublas, geqrfBatched)(handle, m, n, items, m, static_cast<T**>(taus_.get()),
                                         &status, count_);
    }
    check(status, "cuSOLVER's routine");
    return CUBLAS_STATUS_SUCCESS;
  }

#undef TYPED

  cusolverDnHandle_t solver_;
  std::size_t bytes_;
  int count_;
  std::size_t steps_;
  int workspace_size_ = find_workspace_size();
  DeviceMemory extra_, infos_, items_, taus_, workspace_;
};

/// cuBLASLt's product of 8-bit factors, with the algorithm that its heuristic ranks first. It
/// promotes sums of FP8 unless it is told otherwise.
class ByteGemmJob : public DeviceJob {
 public:
  ByteGemmJob(cublasHandle_t library, const Case& given, const Operands& operands)
      : DeviceJob(library, given, operands) {
    const cudaDataType factors = is_integer() ? CUDA_R_8I : CUDA_R_8F_E4M3;
    const cublasOperation_t transposed = CUBLAS_OP_T;
    check(cublasLtMatmulDescInit(&product_, is_integer() ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F,
                                 is_integer() ? CUDA_R_32I : CUDA_R_32F),
          "cublasLtMatmulDescInit");
    check(cublasLtMatmulDescSetAttribute(&product_, CUBLASLT_MATMUL_DESC_TRANSA, &transposed,
                                         sizeof(transposed)),
          "cublasLtMatmulDescSetAttribute");
    const auto describe = [](cublasLtMatrixLayout_t layout, cudaDataType type, std::int64_t rows,
                             std::int64_t cols) {
      check(cublasLtMatrixLayoutInit(layout, type, static_cast<std::uint64_t>(rows),
                                     static_cast<std::uint64_t>(cols), rows),
            "cublasLtMatrixLayoutInit");
    };
    describe(&a_, factors, work.k, work.m);
    describe(&b_, factors, work.k, work.n);
    describe(&c_, is_integer() ? CUDA_R_32I : data_type(work.type), work.m, work.n);

    cublasLtMatmulPreferenceOpaque_t preference{};
    check(cublasLtMatmulPreferenceInit(&preference), "cublasLtMatmulPreferenceInit");
    check(
        cublasLtMatmulPreferenceSetAttribute(&preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                             &kWorkspaceBytes, sizeof(kWorkspaceBytes)),
        "cublasLtMatmulPreferenceSetAttribute");
    int found = 0;
    check(cublasLtMatmulAlgoGetHeuristic(light_handle(), &product_, &a_, &b_, &c_, &c_, &preference,
                                         1, &choice_, &found),
          "cublasLtMatmulAlgoGetHeuristic");
  }

 private:
  static constexpr std::size_t kWorkspaceBytes = 32 << 20;

  [[nodiscard]] bool is_integer() const { return work.routine == Routine::kGemmInt8; }

  /// A handle of cuBLAS is also one of cuBLASLt.
  [[nodiscard]] cublasLtHandle_t light_handle() const {
    return reinterpret_cast<cublasLtHandle_t>(handle);
  }

  cublasStatus_t call() override {
    const std::int32_t one = is_integer() ? 1 : std::bit_cast<std::int32_t>(1.0F);
    const std::int32_t zero = 0;
    return cublasLtMatmul(light_handle(), &product_, &one, memory[0].get(), &a_, memory[1].get(),
                          &b_, &zero, memory[2].get(), &c_, memory[2].get(), &c_, &choice_.algo,
                          workspace_.get(), kWorkspaceBytes, nullptr);
  }

  cublasLtMatmulDescOpaque_t product_{};
  cublasLtMatrixLayoutOpaque_t a_{}, b_{}, c_{};
  cublasLtMatmulHeuristicResult_t choice_{};
  DeviceMemory workspace_ = upload(Bytes(kWorkspaceBytes));
};

class Cublas : public Library {
 public:
  explicit Cublas(int device) {
    check(cudaSetDevice(device), "cudaSetDevice");
    check(cublasCreate(&handle_), "cublasCreate");
    check(cusolverDnCreate(&solver_), "cusolverDnCreate");
  }
  Cublas(const Cublas&) = delete;
  Cublas& operator=(const Cublas&) = delete;
  ~Cublas() override {
    cusolverDnDestroy(solver_);
    cublasDestroy(handle_);
  }

  [[nodiscard]] std::string name() const override { return "cuBLAS"; }
  [[nodiscard]] std::string origin() const override {
    return library_of(&cublasSgemm, "libcublas.so");
  }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    // The partial sums of a split 16-bit product stay in float, as ours do.
    const int math = CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION |
                     (work.mode == Mode::kTf32 ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH);
    check(cublasSetMathMode(handle_, static_cast<cublasMath_t>(math)), "cublasSetMathMode");
    if (work.routine == Routine::kGemm) return std::make_unique<GemmJob>(handle_, work, operands);
    if (work.routine == Routine::kConvgemm) return nullptr;
    if (is_factorisation(work.routine))
      return job_in_blas_type<FactorJob>(work.type, handle_, solver_, work, operands);
    return job_in_blas_type<RoutineJob>(work.type, handle_, work, operands);
  }

  std::unique_ptr<Job> prepare_layer(const Case& work, const Operands& operands) override {
    if (work.routine != Routine::kGemmInt8 && work.routine != Routine::kGemmFp8) return nullptr;
    return std::make_unique<ByteGemmJob>(handle_, work, operands);
  }

 private:
  cublasHandle_t handle_ = nullptr;
  cusolverDnHandle_t solver_ = nullptr;
};

}  // namespace

std::unique_ptr<Library> make_cublas(const std::string& device_name) {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return nullptr;
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, device), "cudaGetDeviceProperties");
    if (device_name == properties.name) return std::make_unique<Cublas>(device);
  }
  return nullptr;
}

}  // namespace bench
