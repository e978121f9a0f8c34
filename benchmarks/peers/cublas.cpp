#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <complex>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "library.hpp"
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

class GemmJob : public Job {
 public:
  GemmJob(cublasHandle_t handle, Case work, const Operands& operands)
      : handle_(handle),
        work_(std::move(work)),
        a_(upload(operands.a)),
        b_(upload(operands.b)),
        c_(upload(operands.c)),
        c_bytes_(operands.c.size()) {}

  void enqueue() override {
    // A real alpha is the start of a complex one, and zero has the same bits in every type.
    const bool is_double = work_.type == Type::kDouble || work_.type == Type::kComplexDouble;
    alignas(16) const std::complex<float> one(1);
    alignas(16) const std::complex<double> double_one(1);
    alignas(16) const std::complex<double> zero;
    check(cublasSetPointerMode(handle_, CUBLAS_POINTER_MODE_HOST), "cublasSetPointerMode");
    const cudaDataType type = data_type(work_.type);
    const auto size = [](auto count) { return static_cast<int>(count); };
    check(
        cublasGemmEx(handle_, work_.transposes_a() ? CUBLAS_OP_T : CUBLAS_OP_N,
                     work_.transposes_b() ? CUBLAS_OP_T : CUBLAS_OP_N, size(work_.m), size(work_.n),
                     size(work_.k), is_double ? static_cast<const void*>(&double_one) : &one,
                     a_.get(), type, size(work_.lda()), b_.get(), type, size(work_.ldb()), &zero,
                     c_.get(), type, size(work_.m),
                     is_double ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
        "cublasGemmEx");
  }

  void finish() override { check(cudaDeviceSynchronize(), "cudaDeviceSynchronize"); }

  Bytes result() override { return download(c_, c_bytes_); }

 private:
  cublasHandle_t handle_;
  Case work_;
  DeviceMemory a_;
  DeviceMemory b_;
  DeviceMemory c_;
  std::size_t c_bytes_;
};

/// Results stay on the device, as ours do.
class VectorJob : public Job {
 public:
  VectorJob(cublasHandle_t handle, Case work, const Operands& operands)
      : handle_(handle),
        work_(std::move(work)),
        x_(upload(operands.a)),
        y_(upload(operands.b)),
        result_(upload(operands.c)),
        y_bytes_(operands.b.size()) {}

  void enqueue() override {
    switch (work_.type) {
      case Type::kFloat:
        return call<float, float>(1, cublasSaxpy, cublasSdot, cublasSnrm2, cublasSasum,
                                  cublasIsamax);
      case Type::kDouble:
        return call<double, double>(1, cublasDaxpy, cublasDdot, cublasDnrm2, cublasDasum,
                                    cublasIdamax);
      default:
        return call<cuComplex, float>({1, 0}, cublasCaxpy, cublasCdotu, cublasScnrm2, cublasScasum,
                                      cublasIcamax);
    }
  }

  void finish() override { check(cudaDeviceSynchronize(), "cudaDeviceSynchronize"); }

  Bytes result() override {
    Bytes host = work_.routine == "axpy" ? download(y_, y_bytes_) : download(result_, kResultBytes);
    if (work_.routine == "iamax") --*reinterpret_cast<int*>(host.data());  // It counts from 1.
    return host;
  }

 private:
  template <class T, class Real>
  void call(T one, auto axpy, auto dot, auto nrm2, auto asum, auto iamax) {
    const std::string& routine = work_.routine;
    const auto n = static_cast<int>(work_.m);
    T* x = static_cast<T*>(x_.get());
    T* y = static_cast<T*>(y_.get());
    check(cublasSetPointerMode(
              handle_, routine == "axpy" ? CUBLAS_POINTER_MODE_HOST : CUBLAS_POINTER_MODE_DEVICE),
          "cublasSetPointerMode");
    if (routine == "axpy") check(axpy(handle_, n, &one, x, 1, y, 1), "axpy");
    if (routine == "dot") check(dot(handle_, n, x, 1, y, 1, static_cast<T*>(result_.get())), "dot");
    if (routine == "nrm2") check(nrm2(handle_, n, x, 1, static_cast<Real*>(result_.get())), "nrm2");
    if (routine == "asum") check(asum(handle_, n, x, 1, static_cast<Real*>(result_.get())), "asum");
    if (routine == "iamax")
      check(iamax(handle_, n, x, 1, static_cast<int*>(result_.get())), "iamax");
  }

  cublasHandle_t handle_;
  Case work_;
  DeviceMemory x_;
  DeviceMemory y_;
  DeviceMemory result_;
  std::size_t y_bytes_;
};

class Cublas : public Library {
 public:
  explicit Cublas(int device) {
    check(cudaSetDevice(device), "cudaSetDevice");
    check(cublasCreate(&handle_), "cublasCreate");
    // The partial sums of a split 16-bit product stay in float, as ours do.
    check(cublasSetMathMode(handle_, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION),
          "cublasSetMathMode");
  }
  Cublas(const Cublas&) = delete;
  Cublas& operator=(const Cublas&) = delete;
  ~Cublas() override { cublasDestroy(handle_); }

  [[nodiscard]] std::string name() const override { return "cuBLAS"; }
  [[nodiscard]] std::string origin() const override {
    return library_of(&cublasSgemm, "libcublas.so");
  }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    if (!work.is_on_vectors()) return std::make_unique<GemmJob>(handle_, work, operands);
    const bool is_compared =
        work.type == Type::kFloat || work.type == Type::kDouble || work.type == Type::kComplexFloat;
    return is_compared ? std::make_unique<VectorJob>(handle_, work, operands) : nullptr;
  }

 private:
  cublasHandle_t handle_ = nullptr;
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
