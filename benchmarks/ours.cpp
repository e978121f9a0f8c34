#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <clblast/clblast.hpp>

#include "layers/jobs.hpp"
#include "library.hpp"
#include "programs.hpp"
#include "with_element.hpp"

namespace bench {
namespace {

using clblast::Layout;

/// A function template as a value.
#define ROUTINE(name) [](const auto&... arguments) { clblast::name(arguments...); }

clblast::Queue in_mode(const clblast::Queue& queue, Mode mode) {
  switch (mode) {
    case Mode::kTf32:
      return queue.with(clblast::Math::kTf32);
    case Mode::kSplit:
      return queue.with(clblast::Math::kSplit);
    case Mode::kInt8:
      return queue.with(clblast::Math::kInt8);
    case Mode::kUnpatched:
      return queue.with(clblast::VendorKernels::kUnpatched);
    case Mode::kPortable:
      return queue.with(clblast::VendorKernels::kNone);
    default:
      return queue;
  }
}

template <class T>
class RoutineJob : public Job {
 public:
  RoutineJob(const clblast::Queue& queue, const Case& work, const Operands& operands)
      : queue_(in_mode(queue, work.mode)),
        c_(upload(operands.c)),
        call_(bind(work, upload(operands.a), upload(operands.b))) {}

  void enqueue() override { call_(queue_); }
  void finish() override { queue_.finish(); }
  Bytes result() override { return clblast::Buffer<std::byte>(c_.native()).read(queue_); }

  [[nodiscard]] std::vector<std::string> programs() const override {
    return programs_of(queue_, call_);
  }

 private:
  using Vector = clblast::VectorView<T>;
  using Call = std::function<void(const clblast::Queue&)>;

  [[nodiscard]] clblast::Buffer<T> upload(const Bytes& host) const {
    clblast::Buffer<T> buffer(queue_, host.size() / sizeof(T));
    buffer.write(queue_, {reinterpret_cast<const T*>(host.data()), host.size() / sizeof(T)});
    return buffer;
  }

  /// The start of c, as the type that a reduction gives.
  template <class Result>
  [[nodiscard]] clblast::ScalarView<Result> scalar() const {
    return clblast::Buffer<Result>(c_.native()).scalar(0);
  }

  Call bind_expression(const Case& work, clblast::Buffer<T>& a, const Vector& y) {
    const Vector x = a;
    const Vector z = c_;
    if (work.routine == Routine::kTransform) {
      return [=](const clblast::Queue& queue) {
        transform(queue, [](auto u, auto v, auto w) { return u * v + w; }, x, y, z, z);
      };
    }
    if (work.routine == Routine::kTransformReduce) {
      return [=, sum = scalar<clblast::Scalar<T>>()](const clblast::Queue& queue) {
        transform_reduce(
            queue, clblast::Reduce::kSum, [](auto u, auto v) { return (u - v) * (u - v); }, x, y,
            sum);
      };
    }
    const auto from = a.matrix(work.n, work.m, Layout::kRowMajor);
    const auto to = c_.matrix(work.n, work.m, Layout::kRowMajor);
    const auto softmax = [](auto u) {
      const auto e = exp(u - row_max(u));
      return e / row_sum(e);
    };
    if (work.routine == Routine::kSoftmax)
      return [=](const clblast::Queue& queue) { transform(queue, softmax, from, to); };
    const auto rms_norm = [length = work.m](auto u, auto weight) {
      return u * rsqrt(row_sum(u * u) / length + kRmsEpsilon) * weight;
    };
    return [=](const clblast::Queue& queue) { transform(queue, rms_norm, from, per_col(y), to); };
  }

  /// Views are made once, as a program would keep them.
  Call bind(const Case& work, clblast::Buffer<T> a, clblast::Buffer<T> b) {
    const auto call = [&](auto routine, auto... operands) {
      return [=](const clblast::Queue& queue) { routine(queue, operands...); };
    };
    const auto matrix = [](clblast::Buffer<T>& buffer, std::int64_t rows, std::int64_t cols,
                           bool by_rows = false) {
      return buffer.matrix(rows, cols, by_rows ? Layout::kRowMajor : Layout::kColMajor);
    };
    const auto op = [&](auto view) { return work.transposes_a() ? transposed(view) : view; };
    const std::int64_t m = work.m;
    const std::int64_t n = work.n;
    const std::int64_t k = work.k;
    const bool flips = work.transposes_a();
    const auto items = [&](auto first) {
      return batch(first, work.batch, first.rows() * first.cols());
    };
    if constexpr (clblast::RealElement<T>) {
      if (is_expression(work.routine)) return bind_expression(work, a, b);
    }
    constexpr clblast::Side kLeft = clblast::Side::kLeft;
    const Vector x = a;
    const Vector y = b;
    const Vector z = c_;
    switch (work.routine) {
      case Routine::kAxpy:
        return call(ROUTINE(axpy), 1, x, z);
      case Routine::kDot:
        return call(ROUTINE(dot), x, y, scalar<clblast::Scalar<T>>());
      case Routine::kNrm2:
        return call(ROUTINE(nrm2), x, scalar<clblast::Real<T>>());
      case Routine::kAsum:
        return call(ROUTINE(asum), x, scalar<clblast::Real<T>>());
      case Routine::kIamax:
        return call(ROUTINE(iamax), x, scalar<std::int64_t>());
      case Routine::kGemv:
        return call(ROUTINE(gemv), 1, op(matrix(a, m, n)), y, 0, z);
      case Routine::kSymv:
        return call(ROUTINE(hemv), 1, lower(matrix(a, m, m)), y, 0, z);
      case Routine::kGer:
        return call(ROUTINE(ger), 1, x, y, matrix(c_, m, n));
      case Routine::kSyr2:
        return call(ROUTINE(her2), 1, x, y, lower(matrix(c_, m, m)));
      case Routine::kSpr2:
        return call(ROUTINE(her2), 1, x, y,
                    c_.packed_matrix(m, clblast::Triangle::kLower, Layout::kColMajor));
      case Routine::kTrmv:
        return call(ROUTINE(trmv), op(lower(matrix(a, m, m))), z);
      case Routine::kTrsv:
        return call(ROUTINE(trsv), op(lower(matrix(a, m, m))), z);
      case Routine::kSymm:
        return call(ROUTINE(symm), kLeft, 1, lower(matrix(a, m, m)), matrix(b, m, n), 0,
                    matrix(c_, m, n));
      case Routine::kSyrk:
        return call(ROUTINE(syrk), 1, matrix(a, m, n, flips), 0, lower(matrix(c_, m, m)));
      case Routine::kSyr2k:
        return call(ROUTINE(syr2k), 1, matrix(a, m, n, flips), matrix(b, m, n, flips), 0,
                    lower(matrix(c_, m, m)));
      case Routine::kTrmm:
        return call(ROUTINE(trmm), kLeft, 1, op(lower(matrix(a, m, m))), matrix(c_, m, n));
      case Routine::kTrsm:
        return call(ROUTINE(trsm), kLeft, 1, op(lower(matrix(a, m, m))), matrix(c_, m, n));
      case Routine::kOmatcopy:
        return call(ROUTINE(omatcopy), 1, matrix(a, m, n, flips), matrix(c_, m, n));
      case Routine::kConvgemm:
        return call(ROUTINE(convgemm),
                    clblast::Convolution{
                        .channels = k, .image = {m, m}, .kernel = {3, 3}, .padding = {1, 1}},
                    matrix(a, n, 9 * k, true), batch(b.slice(0, k * m * m), work.batch, k * m * m),
                    items(matrix(c_, n, m * m, true)));
      default:
        const auto gemm = [&](auto each) -> Call {
          return call(ROUTINE(gemm), 1, each(matrix(a, m, k, flips)),
                      each(matrix(b, k, n, work.transposes_b())), work.accumulates ? 1 : 0,
                      each(matrix(c_, m, n)));
        };
        return work.batch > 1 ? gemm(items) : gemm(std::identity());
    }
  }

  clblast::Queue queue_;
  clblast::Buffer<T> c_;
  Call call_;
};

template <class T>
class FactorJob : public Job {
 public:
  FactorJob(const clblast::Queue& queue, const Case& work, const Operands& operands)
      : queue_(in_mode(queue, work.mode)),
        work_(work),
        steps_(std::min(work.m, work.n)),
        a_(queue,
           std::span(reinterpret_cast<const T*>(operands.a.data()), operands.a.size() / sizeof(T))),
        c_(queue, a_.size()),
        tau_(queue, steps_ * work.batch),
        pivots_(queue, tau_.size()),
        infos_(queue, work.batch) {}

  void enqueue() override {
    copy(queue_, a_, c_);
    const auto items =
        batch(c_.matrix(work_.m, work_.n, Layout::kColMajor), work_.batch, work_.m * work_.n);
    const auto each = [&](auto& all) { return batch(all.slice(0, steps_), work_.batch, steps_); };
    if (work_.routine == Routine::kPotrf) potrf(queue_, lower(items), infos_);
    if (work_.routine == Routine::kGetrf) getrf(queue_, items, each(pivots_), infos_);
    if (work_.routine == Routine::kGeqrf) geqrf(queue_, items, each(tau_));
  }

  void finish() override { queue_.finish(); }

  Bytes result() override {
    const cl::Buffer extra = work_.routine == Routine::kGetrf ? pivots_.native() : tau_.native();
    Bytes bytes = clblast::Buffer<std::byte>(c_.native()).read(queue_);
    const Bytes more = clblast::Buffer<std::byte>(extra).read(queue_);
    bytes.insert(bytes.end(), more.begin(), more.end());
    return bytes;
  }

 private:
  clblast::Queue queue_;
  Case work_;
  std::int64_t steps_;
  clblast::Buffer<T> a_, c_, tau_;
  clblast::Buffer<std::int64_t> pivots_, infos_;
};

class Ours : public Library {
 public:
  explicit Ours(const clblast::Device& device) : queue_(device) {}

  [[nodiscard]] std::string name() const override { return "ours"; }
  [[nodiscard]] std::string origin() const override { return "the headers in this program"; }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    return with_element(work.type, [&]<class T>(T) -> std::unique_ptr<Job> {
      if (!queue_.device().supports<T>() || (is_expression(work.routine) && work.is_complex()))
        return nullptr;
      if (!is_factorisation(work.routine))
        return std::make_unique<RoutineJob<T>>(queue_, work, operands);
      if (!std::is_same_v<T, clblast::Scalar<T>>) return nullptr;
      return std::make_unique<FactorJob<clblast::Scalar<T>>>(queue_, work, operands);
    });
  }

  std::unique_ptr<Job> prepare_layer(const Case& work, const Operands& operands) override {
    return layer_job(in_mode(queue_, work.mode), work, operands, /*decodes=*/false);
  }

 private:
  clblast::Queue queue_;
};

}  // namespace

std::unique_ptr<Library> make_ours() { return std::make_unique<Ours>(clblast::default_device()); }

}  // namespace bench
