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
#include <utility>

#include "library.hpp"
#include "peers/origin.hpp"

namespace bench {
namespace {

void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  throw std::runtime_error(std::string("CLBlast: ") + call + " returned " + std::to_string(status));
}

template <class T>
class GemmJob : public Job {
 public:
  GemmJob(cl::CommandQueue queue, Case work, const Operands& operands, T one)
      : queue_(std::move(queue)),
        work_(std::move(work)),
        one_(one),
        a_(upload(operands.a)),
        b_(upload(operands.b)),
        // CLBlast may read C although beta is 0.
        c_(upload(Bytes(operands.c.size()))),
        c_bytes_(operands.c.size()) {
    // Its fastest use: the caller keeps the scratch that it would otherwise allocate in each call.
    std::size_t bytes = 0;
    check(static_cast<cl_int>(clblast::GemmTempBufferSize<T>(
              clblast::Layout::kColMajor, op(work_.transposes_a()), op(work_.transposes_b()),
              size(work_.m), size(work_.n), size(work_.k), 0, size(work_.lda()), 0,
              size(work_.ldb()), 0, size(work_.m), &queue_(), bytes)),
          "GemmTempBufferSize");
    if (bytes > 0) scratch_ = allocate(bytes);
  }

  void enqueue() override {
    check(static_cast<cl_int>(clblast::Gemm<T>(
              clblast::Layout::kColMajor, op(work_.transposes_a()), op(work_.transposes_b()),
              size(work_.m), size(work_.n), size(work_.k), one_, a_(), 0, size(work_.lda()), b_(),
              0, size(work_.ldb()), T{}, c_(), 0, size(work_.m), &queue_(), nullptr, scratch_())),
          "Gemm");
  }

  void finish() override { check(clFinish(queue_()), "clFinish"); }

  Bytes result() override {
    Bytes host(c_bytes_);
    check(clEnqueueReadBuffer(queue_(), c_(), CL_TRUE, 0, host.size(), host.data(), 0, nullptr,
                              nullptr),
          "clEnqueueReadBuffer");
    return host;
  }

 private:
  static std::size_t size(std::int64_t count) { return static_cast<std::size_t>(count); }
  static clblast::Transpose op(bool transpose) {
    return transpose ? clblast::Transpose::kYes : clblast::Transpose::kNo;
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
  T one_;
  cl::Buffer a_;
  cl::Buffer b_;
  cl::Buffer c_;
  cl::Buffer scratch_;
  std::size_t c_bytes_;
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
    const auto job = [&]<class T>(T one) {
      return std::make_unique<GemmJob<T>>(queue_, work, operands, one);
    };
    switch (work.type) {
      case Type::kFloat:
        return job(1.0F);
      case Type::kDouble:
        return job(1.0);
      case Type::kComplexFloat:
        return job(std::complex<float>(1));
      case Type::kComplexDouble:
        return job(std::complex<double>(1));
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
