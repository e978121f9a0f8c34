#include "layers/jobs.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "layers/data.hpp"
#include "programs.hpp"

namespace bench {
namespace {

using namespace clblast;

/// A model's weights are far larger than any cache. So that a layer's are not in one either, calls
/// take turns at copies of them, of this many bytes in all.
constexpr std::size_t kRotatedBytes = 256 << 20;

template <class T>
Buffer<T> upload(const Queue& queue, const Bytes& host) {
  return {queue, std::span(reinterpret_cast<const T*>(host.data()), host.size() / sizeof(T))};
}

template <class Out>
class LayerJob : public Job {
 public:
  LayerJob(const Queue& queue, Case work, const Operands& operands)
      : queue_(queue), work_(std::move(work)), c_(upload<Out>(queue_, operands.c)) {}

  template <class Byte>
  void bind_bytes(const Operands& operands) {
    add_product(upload<Byte>(queue_, operands.a).matrix(work_.m, work_.k, Layout::kRowMajor),
                tokens<Byte>(operands));
  }

  template <class Block>
  void bind_blocks(const Operands& operands, bool decodes) {
    const MatrixView<Out> x = tokens<Out>(operands);
    const std::size_t bytes =
        decodes ? static_cast<std::size_t>(work_.m * work_.k) * sizeof(Out) : operands.a.size();
    while (calls_.size() * bytes < kRotatedBytes && calls_.size() < kMostCopies) {
      Buffer<Block> blocks = upload<Block>(queue_, operands.a);
      const auto weights = quantized(blocks, work_.m, work_.k);
      if (decodes) {
        const auto decoded =
            Buffer<Out>(queue_, work_.m * work_.k).matrix(work_.m, work_.k, Layout::kRowMajor);
        copy(queue_, weights, decoded);
        add_product(decoded, x);
      } else {
        add_product(weights, x);
      }
    }
    // A driver may move a buffer to the device only at its first use, which must not be timed.
    for (const auto& call : calls_) call(queue_);
  }

  void bind_groups(const Operands& operands) {
    const auto first = upload<Out>(queue_, operands.a).matrix(work_.k, work_.m, Layout::kColMajor);
    Buffer<std::int64_t> on_device(queue_, group_bounds(work_));
    calls_.emplace_back([experts = batch(first, work_.batch, work_.m * work_.k),
                         bounds = VectorView<std::int64_t>(on_device),
                         x = transposed(tokens<Out>(operands)),
                         y = transposed(output())](const Queue& queue) {
      grouped_gemm(queue, 1, x, bounds, experts, 0, y);
    });
  }

  void enqueue() override { calls_[next_++ % calls_.size()](queue_); }
  void finish() override { queue_.finish(); }
  Bytes result() override { return Buffer<std::byte>(c_.native()).read(queue_); }

  [[nodiscard]] std::vector<std::string> programs() const override {
    return programs_of(queue_, calls_.front());
  }

 private:
  static constexpr std::size_t kMostCopies = 64;

  template <class T>
  [[nodiscard]] MatrixView<T> tokens(const Operands& operands) const {
    return upload<T>(queue_, operands.b).matrix(work_.k, work_.n, Layout::kColMajor);
  }

  MatrixView<Out> output() { return c_.matrix(work_.m, work_.n, Layout::kColMajor); }

  void add_product(const auto& weights, const auto& x) {
    if (work_.n == 1) {
      calls_.emplace_back([=, in = x.col(0), out = output().col(0)](const Queue& queue) {
        gemv(queue, 1, weights, in, 0, out);
      });
    } else {
      calls_.emplace_back(
          [=, y = output()](const Queue& queue) { gemm(queue, 1, weights, x, 0, y); });
    }
  }

  Queue queue_;
  Case work_;
  Buffer<Out> c_;
  std::vector<std::function<void(const Queue&)>> calls_;
  std::size_t next_ = 0;
};

template <class T>
std::unique_ptr<Job> job_in(const Queue& queue, const Case& work, const Operands& operands,
                            bool decodes) {
  auto job = std::make_unique<LayerJob<T>>(queue, work, operands);
  if (work.routine == Routine::kGemmFp8) job->template bind_bytes<Float8E4M3>(operands);
  if (work.routine == Routine::kGemmQ8) job->template bind_blocks<BlockQ8_0>(operands, decodes);
  if (work.routine == Routine::kGemmQ4) job->template bind_blocks<BlockQ4_0>(operands, decodes);
  if (work.routine == Routine::kGemmQ4K) job->template bind_blocks<BlockQ4_K>(operands, decodes);
  if (work.routine == Routine::kGroupedGemm) job->bind_groups(operands);
  return job;
}

class Dense : public Library {
 public:
  [[nodiscard]] std::string name() const override { return "dense"; }
  [[nodiscard]] std::string origin() const override { return "ours, on decoded weights"; }

  std::unique_ptr<Job> prepare(const Case& /*work*/, const Operands& /*operands*/) override {
    return nullptr;
  }

  std::unique_ptr<Job> prepare_layer(const Case& work, const Operands& operands) override {
    if (!is_quantised(work.routine)) return nullptr;
    return layer_job(queue_, work, operands, /*decodes=*/true);
  }

 private:
  Queue queue_{default_device()};
};

}  // namespace

std::unique_ptr<Job> layer_job(const Queue& queue, const Case& work, const Operands& operands,
                               bool decodes) {
  if (work.routine == Routine::kGemmInt8) {
    if (work.type != Type::kFloat) return nullptr;
    auto job = std::make_unique<LayerJob<std::int32_t>>(queue, work, operands);
    job->bind_bytes<std::int8_t>(operands);
    return job;
  }
  if (work.type == Type::kFloat) return job_in<float>(queue, work, operands, decodes);
  if (work.type == Type::kHalf) return job_in<Half>(queue, work, operands, decodes);
  if (work.type == Type::kBFloat16) return job_in<BFloat16>(queue, work, operands, decodes);
  return nullptr;
}

std::unique_ptr<Library> make_dense() { return std::make_unique<Dense>(); }

}  // namespace bench
