#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <clblast.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "library.hpp"
#include "peers/blas_types.hpp"
#include "peers/origin.hpp"

namespace bench {
namespace {

void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  throw std::runtime_error(std::string("CLBlast: ") + call + " returned " + std::to_string(status));
}

void check(clblast::StatusCode status, const char* call) {
  check(static_cast<cl_int>(status), call);
}

template <class T>
class RoutineJob : public Job {
 public:
  RoutineJob(cl::CommandQueue queue, Case work, const Operands& operands)
      : queue_(std::move(queue)),
        work_(std::move(work)),
        a_(upload(operands.a)),
        b_(upload(operands.b)),
        // CLBlast may read c although beta is 0.
        c_(upload(work_.updates_c() ? operands.c : Bytes(operands.c.size()))) {
    if (work_.routine != Routine::kGemm) return;
    // Its fastest use: the caller keeps the scratch that it would otherwise allocate in each call.
    std::size_t bytes = 0;
    check(clblast::GemmTempBufferSize<T>(clblast::Layout::kColMajor, op(work_.transposes_a()),
                                         op(work_.transposes_b()), size(work_.m), size(work_.n),
                                         size(work_.k), 0, size(work_.lda()), 0, size(work_.ldb()),
                                         0, size(work_.m), &queue_(), bytes),
          "GemmTempBufferSize");
    if (bytes > 0) scratch_ = allocate(bytes);
  }

  void enqueue() override { check(call(), "the routine"); }
  void finish() override { check(clFinish(queue_()), "clFinish"); }

  Bytes result() override {
    Bytes host(c_.getInfo<CL_MEM_SIZE>());
    check(queue_.enqueueReadBuffer(c_, CL_TRUE, 0, host.size(), host.data()),
          "clEnqueueReadBuffer");
    return host;
  }

 private:
  static std::size_t size(std::int64_t count) { return static_cast<std::size_t>(count); }
  static clblast::Transpose op(bool transpose) {
    return transpose ? clblast::Transpose::kYes : clblast::Transpose::kNo;
  }

  clblast::StatusCode call() {
    using namespace clblast;
    constexpr bool kIsReal = std::is_floating_point_v<T>;
    constexpr Layout kColumns = Layout::kColMajor;
    constexpr Triangle kLower = Triangle::kLower;
    const Transpose op_a = op(work_.transposes_a());
    const std::size_t m = size(work_.m);
    const std::size_t n = size(work_.n);
    const std::size_t k = size(work_.k);
    const std::size_t ld = size(work_.ld_of_m_by_n());
    const std::size_t items = size(work_.batch);
    const T one(1);
    const T zero(0);
    const T beta(work_.accumulates ? 1 : 0);
    cl_command_queue* q = &queue_();
    cl_mem a = a_();
    cl_mem b = b_();
    cl_mem c = c_();
    // The routine for T's kind of number. Naming the other would not link.
#define REAL_OR_COMPLEX(real, complex, ...) \
  if constexpr (kIsReal)                    \
    return real<T>(__VA_ARGS__);            \
  else                                      \
    return complex<T>(__VA_ARGS__)
    switch (work_.routine) {
      case Routine::kAxpy:
        return Axpy<T>(m, one, a, 0, 1, c, 0, 1, q);
      case Routine::kDot:
        REAL_OR_COMPLEX(Dot, Dotu, m, c, 0, a, 0, 1, b, 0, 1, q);
      case Routine::kNrm2:
        return Nrm2<T>(m, c, 0, a, 0, 1, q);
      case Routine::kAsum:
        return Asum<T>(m, c, 0, a, 0, 1, q);
      case Routine::kIamax:
        return Amax<T>(m, c, 0, a, 0, 1, q);
      case Routine::kGemv:
        return Gemv<T>(kColumns, op_a, m, n, one, a, 0, m, b, 0, 1, zero, c, 0, 1, q);
      case Routine::kSymv:
        REAL_OR_COMPLEX(Symv, Hemv, kColumns, kLower, m, one, a, 0, m, b, 0, 1, zero, c, 0, 1, q);
      case Routine::kGer:
        REAL_OR_COMPLEX(Ger, Geru, kColumns, m, n, one, a, 0, 1, b, 0, 1, c, 0, m, q);
      case Routine::kSyr2:
        REAL_OR_COMPLEX(Syr2, Her2, kColumns, kLower, m, one, a, 0, 1, b, 0, 1, c, 0, m, q);
      case Routine::kSpr2:
        REAL_OR_COMPLEX(Spr2, Hpr2, kColumns, kLower, m, one, a, 0, 1, b, 0, 1, c, 0, q);
      case Routine::kTrmv:
        return Trmv<T>(kColumns, kLower, op_a, Diagonal::kNonUnit, m, a, 0, m, c, 0, 1, q);
      case Routine::kTrsv:
        return Trsv<T>(kColumns, kLower, op_a, Diagonal::kNonUnit, m, a, 0, m, c, 0, 1, q);
      case Routine::kSymm:
        return Symm<T>(kColumns, Side::kLeft, kLower, m, n, one, a, 0, m, b, 0, m, zero, c, 0, m,
                       q);
      case Routine::kSyrk:
        return Syrk<T>(kColumns, kLower, op_a, m, n, one, a, 0, ld, zero, c, 0, m, q);
      case Routine::kSyr2k:
        return Syr2k<T>(kColumns, kLower, op_a, m, n, one, a, 0, ld, b, 0, ld, zero, c, 0, m, q);
      case Routine::kTrmm:
        return Trmm<T>(kColumns, Side::kLeft, kLower, op_a, Diagonal::kNonUnit, m, n, one, a, 0, m,
                       c, 0, m, q);
      case Routine::kTrsm:
        return Trsm<T>(kColumns, Side::kLeft, kLower, op_a, Diagonal::kNonUnit, m, n, one, a, 0, m,
                       c, 0, m, q);
      case Routine::kOmatcopy:
        return Omatcopy<T>(kColumns, op_a, ld, m + n - ld, one, a, 0, ld, c, 0, m, q);
      case Routine::kConvgemm:
        if constexpr (kIsReal) {
          return Convgemm<T>(KernelMode::kCrossCorrelation, k, m, m, 3, 3, 1, 1, 1, 1, 1, 1, n,
                             items, b, 0, a, 0, c, 0, q);
        }
        return StatusCode::kNotImplemented;
      default:
        if (items > 1) {
          return GemmStridedBatched<T>(kColumns, op_a, op(work_.transposes_b()), m, n, k, one, a, 0,
                                       size(work_.lda()), m * k, b, 0, size(work_.ldb()), k * n,
                                       beta, c, 0, m, m * n, items, q);
        }
        return Gemm<T>(kColumns, op_a, op(work_.transposes_b()), m, n, size(work_.k), one, a, 0,
                       size(work_.lda()), b, 0, size(work_.ldb()), beta, c, 0, m, q, nullptr,
                       scratch_());
    }
  }

  cl::Buffer allocate(std::size_t bytes) {
    cl_int status = CL_SUCCESS;
    cl::Buffer buffer(queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes, nullptr,
                      &status);
    check(status, "clCreateBuffer");
    return buffer;
  }

  cl::Buffer upload(const Bytes& host) {
    if (host.empty()) return {};
    cl::Buffer buffer = allocate(host.size());
    check(queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, host.size(), host.data()),
          "clEnqueueWriteBuffer");
    return buffer;
  }

  cl::CommandQueue queue_;
  Case work_;
  cl::Buffer a_;
  cl::Buffer b_;
  cl::Buffer c_;
  cl::Buffer scratch_;
};

class Clblast : public Library {
 public:
  explicit Clblast(cl_command_queue queue) : queue_(queue, true) {}

  // It would otherwise release its programs during exit.
  ~Clblast() override { clblast::ClearCache(); }

  [[nodiscard]] std::string name() const override { return "CLBlast"; }
  [[nodiscard]] std::string origin() const override {
    return library_of(&clblast::Gemm<float>, "libclblast.so");
  }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    if (is_factorisation(work.routine)) return nullptr;
    if (work.routine == Routine::kConvgemm && work.is_complex()) return nullptr;
    // It has no bfloat16, and its half sums in half.
    return job_in_blas_type<RoutineJob>(work.type, queue_, work, operands);
  }

 private:
  cl::CommandQueue queue_;
};

}  // namespace

std::unique_ptr<Library> make_clblast(cl_command_queue queue) {
  return std::make_unique<Clblast>(queue);
}

}  // namespace bench
