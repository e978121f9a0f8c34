#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <clblast.h>

#include <complex>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "library.hpp"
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
        // CLBlast may read C although beta is 0.
        c_(upload(Bytes(operands.c.size()))) {
    if (work_.is_on_vectors()) return;
    // Its fastest use: the caller keeps the scratch that it would otherwise allocate in each call.
    std::size_t bytes = 0;
    check(clblast::GemmTempBufferSize<T>(clblast::Layout::kColMajor, op(work_.transposes_a()),
                                         op(work_.transposes_b()), size(work_.m), size(work_.n),
                                         size(work_.k), 0, size(work_.lda()), 0, size(work_.ldb()),
                                         0, size(work_.m), &queue_(), bytes),
          "GemmTempBufferSize");
    if (bytes > 0) scratch_ = allocate(bytes);
  }

  void enqueue() override { check(call(), work_.routine.c_str()); }
  void finish() override { check(clFinish(queue_()), "clFinish"); }

  Bytes result() override {
    const cl::Buffer& output = work_.routine == "axpy" ? b_ : c_;
    Bytes host(output.getInfo<CL_MEM_SIZE>());
    check(queue_.enqueueReadBuffer(output, CL_TRUE, 0, host.size(), host.data()),
          "clEnqueueReadBuffer");
    return host;
  }

 private:
  static std::size_t size(std::int64_t count) { return static_cast<std::size_t>(count); }
  static clblast::Transpose op(bool transpose) {
    return transpose ? clblast::Transpose::kYes : clblast::Transpose::kNo;
  }

  clblast::StatusCode call() {
    const std::size_t m = size(work_.m);
    cl_command_queue* queue = &queue_();
    if (work_.routine == "axpy") return clblast::Axpy<T>(m, T(1), a_(), 0, 1, b_(), 0, 1, queue);
    if (work_.routine == "nrm2") return clblast::Nrm2<T>(m, c_(), 0, a_(), 0, 1, queue);
    if (work_.routine == "asum") return clblast::Asum<T>(m, c_(), 0, a_(), 0, 1, queue);
    if (work_.routine == "iamax") return clblast::Amax<T>(m, c_(), 0, a_(), 0, 1, queue);
    if (work_.routine == "dot") {
      if constexpr (std::is_floating_point_v<T>) {
        return clblast::Dot<T>(m, c_(), 0, a_(), 0, 1, b_(), 0, 1, queue);
      } else {
        return clblast::Dotu<T>(m, c_(), 0, a_(), 0, 1, b_(), 0, 1, queue);
      }
    }
    return clblast::Gemm<T>(clblast::Layout::kColMajor, op(work_.transposes_a()),
                            op(work_.transposes_b()), m, size(work_.n), size(work_.k), T(1), a_(),
                            0, size(work_.lda()), b_(), 0, size(work_.ldb()), T(0), c_(), 0, m,
                            queue, nullptr, scratch_());
  }

  cl::Buffer allocate(std::size_t bytes) {
    cl_int status = CL_SUCCESS;
    cl::Buffer buffer(queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes, nullptr,
                      &status);
    check(status, "clCreateBuffer");
    return buffer;
  }

  cl::Buffer upload(const Bytes& host) {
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
    const auto job = [&]<class T>(T) {
      return std::make_unique<RoutineJob<T>>(queue_, work, operands);
    };
    switch (work.type) {
      case Type::kFloat:
        return job(float{});
      case Type::kDouble:
        return job(double{});
      case Type::kComplexFloat:
        return job(std::complex<float>{});
      case Type::kComplexDouble:
        return job(std::complex<double>{});
      default:
        return nullptr;  // It has no bfloat16, and its half sums in half.
    }
  }

 private:
  cl::CommandQueue queue_;
};

}  // namespace

std::unique_ptr<Library> make_clblast(cl_command_queue queue) {
  return std::make_unique<Clblast>(queue);
}

}  // namespace bench
