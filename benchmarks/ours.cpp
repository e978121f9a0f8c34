#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include <clblast/clblast.hpp>

#include "library.hpp"
#include "with_element.hpp"

namespace bench {
namespace {

using clblast::Layout;

template <class T>
class GemmJob : public Job {
 public:
  GemmJob(clblast::Queue queue, const Case& work, const Operands& operands)
      : queue_(std::move(queue)),
        a_(upload(operands.a, work.m, work.k, work.transposes_a())),
        b_(upload(operands.b, work.k, work.n, work.transposes_b())),
        c_(upload(operands.c, work.m, work.n, false)) {}

  void enqueue() override { gemm(queue_, 1, a_, b_, 0, c_); }
  void finish() override { queue_.finish(); }

  Bytes result() override {
    const auto host = c_.read(queue_, Layout::kColMajor);
    const auto bytes = std::as_bytes(std::span(host));
    return {bytes.begin(), bytes.end()};
  }

 private:
  clblast::MatrixView<T> upload(const Bytes& host, std::int64_t rows, std::int64_t cols,
                                bool transpose) {
    clblast::Buffer<T> buffer(queue_, rows * cols);
    buffer.write(queue_, {reinterpret_cast<const T*>(host.data()), host.size() / sizeof(T)});
    return buffer.matrix(rows, cols, transpose ? Layout::kRowMajor : Layout::kColMajor);
  }

  clblast::Queue queue_;
  clblast::MatrixView<T> a_;
  clblast::MatrixView<T> b_;
  clblast::MatrixView<T> c_;
};

class Ours : public Library {
 public:
  explicit Ours(cl_command_queue queue) : queue_(cl::CommandQueue(queue, true)) {}

  [[nodiscard]] std::string name() const override { return "ours"; }
  [[nodiscard]] std::string origin() const override { return "the headers in this program"; }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    return with_element(work.type, [&]<class T>(T) -> std::unique_ptr<Job> {
      if (!queue_.device().supports<T>()) return nullptr;
      return std::make_unique<GemmJob<T>>(queue_, work, operands);
    });
  }

 private:
  clblast::Queue queue_;
};

}  // namespace

std::unique_ptr<Library> make_ours(cl_command_queue queue) { return std::make_unique<Ours>(queue); }

}  // namespace bench
