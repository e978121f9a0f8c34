#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include <clblast/clblast.hpp>

#include "library.hpp"
#include "with_element.hpp"

namespace bench {
namespace {

using clblast::Layout;

template <class T>
clblast::Buffer<T> upload(const clblast::Queue& queue, const Bytes& host) {
  clblast::Buffer<T> buffer(queue, host.size() / sizeof(T));
  buffer.write(queue, {reinterpret_cast<const T*>(host.data()), host.size() / sizeof(T)});
  return buffer;
}

Bytes download(const clblast::Queue& queue, const cl::Buffer& buffer) {
  return clblast::Buffer<std::byte>(buffer).read(queue);
}

template <class T>
class GemmJob : public Job {
 public:
  GemmJob(const clblast::Queue& queue, const Case& work, const Operands& operands)
      : queue_(queue),
        a_(matrix(operands.a, work.m, work.k, work.transposes_a())),
        b_(matrix(operands.b, work.k, work.n, work.transposes_b())),
        c_(matrix(operands.c, work.m, work.n, false)) {}

  void enqueue() override { gemm(queue_, 1, a_, b_, 0, c_); }
  void finish() override { queue_.finish(); }

  Bytes result() override { return download(queue_, c_.native()); }

 private:
  clblast::MatrixView<T> matrix(const Bytes& host, std::int64_t rows, std::int64_t cols,
                                bool transpose) {
    return upload<T>(queue_, host)
        .matrix(rows, cols, transpose ? Layout::kRowMajor : Layout::kColMajor);
  }

  clblast::Queue queue_;
  clblast::MatrixView<T> a_;
  clblast::MatrixView<T> b_;
  clblast::MatrixView<T> c_;
};

template <class T>
class VectorJob : public Job {
 public:
  VectorJob(const clblast::Queue& queue, const Case& work, const Operands& operands)
      : queue_(queue),
        routine_(work.routine),
        x_(upload<T>(queue_, operands.a)),
        y_(upload<T>(queue_, operands.b)),
        scalar_(upload<clblast::Scalar<T>>(queue_, operands.c)),
        real_(scalar_.native()),
        index_(scalar_.native()) {}

  void enqueue() override {
    if (routine_ == "axpy") axpy(queue_, 1, x_, y_);
    if (routine_ == "dot") dot(queue_, x_, y_, scalar_.scalar(0));
    if (routine_ == "nrm2") nrm2(queue_, x_, real_.scalar(0));
    if (routine_ == "asum") asum(queue_, x_, real_.scalar(0));
    if (routine_ == "iamax") iamax(queue_, x_, index_.scalar(0));
  }

  void finish() override { queue_.finish(); }
  Bytes result() override {
    return download(queue_, routine_ == "axpy" ? y_.native() : scalar_.native());
  }

 private:
  clblast::Queue queue_;
  std::string routine_;
  clblast::Buffer<T> x_;
  clblast::Buffer<T> y_;
  // One result buffer, as each type that a reduction gives.
  clblast::Buffer<clblast::Scalar<T>> scalar_;
  clblast::Buffer<clblast::Real<T>> real_;
  clblast::Buffer<std::int64_t> index_;
};

class Ours : public Library {
 public:
  explicit Ours(cl_command_queue queue) : queue_(cl::CommandQueue(queue, true)) {}

  [[nodiscard]] std::string name() const override { return "ours"; }
  [[nodiscard]] std::string origin() const override { return "the headers in this program"; }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    return with_element(work.type, [&]<class T>(T) -> std::unique_ptr<Job> {
      if (!queue_.device().supports<T>()) return nullptr;
      if (work.is_on_vectors()) return std::make_unique<VectorJob<T>>(queue_, work, operands);
      return std::make_unique<GemmJob<T>>(queue_, work, operands);
    });
  }

 private:
  clblast::Queue queue_;
};

}  // namespace

std::unique_ptr<Library> make_ours(cl_command_queue queue) { return std::make_unique<Ours>(queue); }

}  // namespace bench
