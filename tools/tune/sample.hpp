#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <random>
#include <vector>

#include <clblast/clblast.hpp>
#include <clblast/detail/api/with_element.hpp>

#include "tune/job.hpp"

namespace tune {

using clblast::Layout;

/// A problem on the device, with its exact answer.
class Sample {
 public:
  virtual ~Sample() = default;
  virtual void enqueue(const clblast::Queue& queue) const = 0;

  /// Runs it, and compares every element.
  [[nodiscard]] virtual bool is_right(const clblast::Queue& queue) const = 0;
};

/// Its elements are -1, 0 and 1, whose sums are exact in any order. A's rows and B's columns
/// repeat, with periods that no tile has, so C does too, and the host need not compute it all.
template <clblast::Element T>
class TypedSample final : public Sample {
 public:
  TypedSample(const clblast::Queue& queue, ShapeClass shape, const Sizes& sizes, Layout factors)
      : shape_(shape),
        signs_(random_signs(kPeriod * kPeriod + sizes.k * kPeriod)),
        a_(matrix(queue, sizes.m, sizes.k, factors, [this](Index i, Index k) { return a(i, k); })),
        b_(matrix(queue, sizes.k, sizes.n, factors, [this](Index k, Index j) { return b(k, j); })),
        c_(clblast::Buffer<T>(queue, sizes.m * sizes.n)
               .matrix(sizes.m, sizes.n, Layout::kColMajor)) {
    for (Index j = 0; j < std::min(sizes.n, kPeriod); ++j) {
      for (Index i = 0; i < kPeriod; ++i) {
        Scalar sum = 0;
        for (Index k = 0; k < sizes.k; ++k) sum += a(i, k) * b(k, j);
        answers_.push_back(T(sum));
      }
    }
  }

  void enqueue(const clblast::Queue& queue) const override {
    if (shape_ == ShapeClass::kSymmetric) {
      symv(queue, 1, lower(a_), b_.col(0), 0, c_.col(0));
    } else if (is_matvec(shape_)) {
      gemv(queue, 1, a_, b_.col(0), 0, c_.col(0));
    } else {
      gemm(queue, 1, a_, b_, 0, c_);
    }
  }

  [[nodiscard]] bool is_right(const clblast::Queue& queue) const override {
    // No sum is a half, so an element that is not written shows.
    std::vector<T> host(static_cast<std::size_t>(c_.rows() * c_.cols()), T(0.5F));
    c_.write(queue, host, Layout::kColMajor);
    enqueue(queue);
    c_.read(queue, host, Layout::kColMajor);
    auto element = host.begin();
    for (Index j = 0; j < c_.cols(); ++j) {
      for (Index i = 0; i < c_.rows(); ++i) {
        if (*element++ != answers_[place(i, j % kPeriod)]) return false;
      }
    }
    return true;
  }

 private:
  using Scalar = clblast::Scalar<T>;

  static constexpr Index kPeriod = 29;

  static std::size_t place(Index within_period, Index line) {
    return static_cast<std::size_t>(within_period % kPeriod + line * kPeriod);
  }

  static std::vector<Scalar> random_signs(Index count) {
    std::mt19937 random;
    const auto sign = [&] { return static_cast<clblast::Real<T>>(random() % 3) - 1; };
    std::vector<Scalar> signs(static_cast<std::size_t>(count));
    for (Scalar& value : signs) {
      value = sign();
      if constexpr (clblast::ComplexElement<T>) value.imag(sign());
    }
    return signs;
  }

  /// Symmetric.
  [[nodiscard]] Scalar a(Index i, Index k) const {
    return signs_[place(std::min(i % kPeriod, k % kPeriod), std::max(i % kPeriod, k % kPeriod))];
  }
  [[nodiscard]] Scalar b(Index k, Index j) const { return signs_[place(j, kPeriod + k)]; }

  template <class Formula>
  static clblast::MatrixView<T> matrix(const clblast::Queue& queue, Index rows, Index cols,
                                       Layout layout, Formula formula) {
    const bool by_rows = layout == Layout::kRowMajor;
    std::vector<T> host;
    host.reserve(static_cast<std::size_t>(rows * cols));
    for (Index line = 0; line < (by_rows ? rows : cols); ++line) {
      for (Index i = 0; i < (by_rows ? cols : rows); ++i)
        host.push_back(T(by_rows ? formula(line, i) : formula(i, line)));
    }
    return clblast::Buffer<T>(queue, host).matrix(rows, cols, layout);
  }

  ShapeClass shape_;
  std::vector<Scalar> signs_;
  clblast::MatrixView<T> a_;
  clblast::MatrixView<T> b_;
  clblast::MatrixView<T> c_;
  std::vector<T> answers_;
};

inline std::unique_ptr<Sample> make_sample(const clblast::Queue& queue, const Job& job,
                                           const Sizes& sizes, Layout factors) {
  return with_element(job.type, [&]<class T>(T) -> std::unique_ptr<Sample> {
    return std::make_unique<TypedSample<T>>(queue, job.shape, sizes, factors);
  });
}

}  // namespace tune
