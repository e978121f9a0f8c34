// Gaussian-process regression, as in Rasmussen and Williams's algorithm 2.1. It learns a function
// from noisy samples, picks the kernel's length scale by the marginal likelihood, and predicts with
// error bars. All of it stays on the device.

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <numbers>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

using namespace clblast;

template <class T>
class GaussianProcess {
 public:
  /// Fits y = f(x) + noise, where f has the covariance exp(-(x - x')^2 / (2 length^2)).
  GaussianProcess(const Queue& q, const Buffer<T>& x, const Buffer<T>& y, T length, T noise)
      : q_(q), x_(x), length_(length), factor_(covariances(x)), weights_(q, y.size()) {
    // L L^T = K + noise^2 I, and the weights are that matrix's inverse times y.
    const auto diagonal = factor_.diagonal();
    transform(q, [=](auto k) { return k + noise * noise; }, diagonal, diagonal);
    copy(q, y, weights_);
    if (posv(q, lower(factor_), weights_).get() != 0)
      throw std::domain_error("the covariance is not positive definite");

    const auto surprise = [](auto observed, auto weight, auto l) {
      return observed * weight / 2 + log(l) + std::log(2 * std::numbers::pi) / 2;
    };
    log_likelihood_ = -transform_reduce(q, Reduce::kSum, surprise, y, weights_, diagonal).get();
  }

  [[nodiscard]] T log_likelihood() const { return log_likelihood_; }

  /// The mean and the standard deviation of f at each point.
  [[nodiscard]] std::pair<std::vector<T>, std::vector<T>> predict(const Buffer<T>& points) const {
    const MatrixView<T> k = covariances(points);
    Buffer<T> mean(q_, points.size());
    gemv(q_, 1, transposed(k), weights_, 0, mean);

    // The variance is 1 - |L^-1 k|^2.
    Buffer<T> deviation(q_, points.size());
    trsm(q_, Side::kLeft, 1, lower(factor_), k);
    transform_reduce(q_, Reduce::kSum, [](auto v) { return v * v; }, k, per_col(deviation));
    transform(q_, [](auto explained) { return sqrt(max(1 - explained, 0)); }, deviation, deviation);
    return {mean.read(q_), deviation.read(q_)};
  }

 private:
  /// A row for each sample, and a column for each point.
  [[nodiscard]] MatrixView<T> covariances(const Buffer<T>& points) const {
    const auto k = Buffer<T>(q_, x_.size() * points.size())
                       .matrix(x_.size(), points.size(), Layout::kColMajor);
    const auto kernel = [this](auto a, auto b) {
      return exp((a - b) * (b - a) / (2 * length_ * length_));
    };
    transform(q_, kernel, per_row(x_), per_col(points), k);
    return k;
  }

  Queue q_;
  VectorView<const T> x_;
  T length_;
  MatrixView<T> factor_;
  Buffer<T> weights_;
  T log_likelihood_ = 0;
};

/// Samples sin x between 0 and 10. Within that range the prediction must be close and sure, and far
/// outside it unsure.
template <class T>
bool learns(const Queue& q, const char* name) {
  constexpr std::size_t kSamples = 500;
  constexpr T kNoise = 0.125;
  std::mt19937 random;
  std::vector<T> xs(kSamples);
  std::vector<T> ys;
  for (T& x : xs) {
    x = std::uniform_real_distribution<T>(0, 10)(random);
    ys.push_back(std::sin(x) + std::normal_distribution<T>(0, kNoise)(random));
  }
  const Buffer<T> x(q, xs);
  const Buffer<T> y(q, ys);

  T length = 0.125;
  GaussianProcess<T> best(q, x, y, length, kNoise);
  for (int doublings = 0; doublings < 6; ++doublings) {
    GaussianProcess<T> smoother(q, x, y, 2 * length, kNoise);
    if (smoother.log_likelihood() < best.log_likelihood()) break;
    best = std::move(smoother);
    length *= 2;
  }

  const std::vector<T> points{1, 4, 7.5, 30};
  const auto [mean, deviation] = best.predict(Buffer<T>(q, points));
  bool is_right = true;
  std::cout << name << ", with the length scale " << length << ":\n";
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::cout << "  sin " << points[i] << " = " << mean[i] << " +- " << deviation[i] << '\n';
    is_right &= std::abs(mean[i] - std::sin(points[i])) < 4 * deviation[i] &&
                (deviation[i] < kNoise) == (points[i] < 10);
  }
  std::cout << (is_right ? "correct\n" : "WRONG\n");
  return is_right;
}

}  // namespace

int main() {
  try {
    const Queue q{default_device()};
    bool is_right = learns<float>(q, "float");
    if (q.device().supports<double>()) is_right &= learns<double>(q, "double");
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
