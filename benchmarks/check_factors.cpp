#include "check_factors.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/element.hpp>

#include "with_element.hpp"

namespace bench {
namespace {

/// One item, whose checks are in double.
template <class T>
class Factors {
 public:
  using Number = std::conditional_t<clblast::ComplexElement<T>, std::complex<double>, double>;
  using Vector = std::vector<Number>;

  Factors(const Case& work, const Operands& operands, const Bytes& result, std::size_t item)
      : routine_(work.routine),
        m_(static_cast<std::size_t>(work.m)),
        n_(static_cast<std::size_t>(work.n)),
        steps_(std::min(m_, n_)),
        given_(reinterpret_cast<const T*>(operands.a.data()) + item * m_ * n_),
        factors_(reinterpret_cast<const T*>(result.data()) + item * m_ * n_),
        extra_(result.data() + operands.a.size()),
        first_step_(item * steps_) {}

  /// The error, relative to A x.
  [[nodiscard]] double residual() const {
    std::mt19937 random;
    Vector x(n_);
    for (Number& element : x) element = std::uniform_real_distribution(-1.0, 1.0)(random);
    Vector wanted = times(given_, x, routine_ == Routine::kPotrf ? Region::kLower : Region::kAll);
    if (routine_ == Routine::kPotrf) {
      const Vector above = adjoint_times(given_, x, 1);
      for (std::size_t i = 0; i < m_; ++i) wanted[i] += above[i];
    }
    Vector found = product_with(x);
    for (std::size_t i = 0; i < m_; ++i) found[i] -= wanted[i];
    return norm_of(found) / norm_of(wanted);
  }

 private:
  enum class Region { kAll, kLower, kStrictlyLower, kUpper };

  static Number conjugate(Number x) {
    if constexpr (clblast::ComplexElement<T>) return std::conj(x);
    return x;
  }

  static double norm_of(const Vector& x) {
    double squares = 0;
    for (const Number& element : x) squares += std::norm(element);
    return std::sqrt(squares);
  }

  [[nodiscard]] Vector times(const T* a, const Vector& x, Region part) const {
    Vector y(m_);
    for (std::size_t j = 0; j < std::min(x.size(), n_); ++j) {
      const std::size_t first = part == Region::kLower           ? j
                                : part == Region::kStrictlyLower ? j + 1
                                                                 : 0;
      const std::size_t end = part == Region::kUpper ? std::min(j + 1, m_) : m_;
      for (std::size_t i = first; i < end; ++i) y[i] += Number(a[i + j * m_]) * x[j];
    }
    return y;
  }

  /// Of the part that lies at least `depth` below the diagonal.
  [[nodiscard]] Vector adjoint_times(const T* a, const Vector& x, std::size_t depth) const {
    Vector y(n_);
    for (std::size_t j = 0; j < n_; ++j) {
      for (std::size_t i = j + depth; i < m_; ++i) y[j] += conjugate(Number(a[i + j * m_])) * x[i];
    }
    return y;
  }

  [[nodiscard]] Vector product_with(const Vector& x) const {
    if (routine_ == Routine::kPotrf)
      return times(factors_, adjoint_times(factors_, x, 0), Region::kLower);
    Vector y = times(factors_, x, Region::kUpper);
    if (routine_ == Routine::kGetrf) {
      const Vector below = times(factors_, y, Region::kStrictlyLower);
      for (std::size_t i = 0; i < m_; ++i) y[i] += below[i];
    }
    for (std::size_t j = steps_; j-- > 0;) {
      if (routine_ == Routine::kGetrf) {
        std::swap(y[j], y.at(extra<std::size_t>(j)));
        continue;
      }
      const T* v = factors_ + j * m_;
      Number sum = y[j];
      for (std::size_t i = j + 1; i < m_; ++i) sum += conjugate(Number(v[i])) * y[i];
      sum *= Number(extra<T>(j));
      y[j] -= sum;
      for (std::size_t i = j + 1; i < m_; ++i) y[i] -= Number(v[i]) * sum;
    }
    return y;
  }

  template <class Value>
  [[nodiscard]] Value extra(std::size_t step) const {
    Value value;
    std::memcpy(static_cast<void*>(&value), extra_ + (first_step_ + step) * sizeof(Value),
                sizeof(Value));
    return value;
  }

  Routine routine_;
  std::size_t m_, n_, steps_;
  const T* given_;
  const T* factors_;
  const std::byte* extra_;
  std::size_t first_step_;
};

}  // namespace

std::optional<std::string> find_error_in_factors(const Case& work, const Operands& operands,
                                                 const Bytes& result) {
  return with_element(work.type, [&]<class T>(T) -> std::optional<std::string> {
    // With partial pivoting, the error of a random matrix's LU grows about as its order does.
    const double allowed = 8 * std::numeric_limits<clblast::Real<T>>::epsilon() *
                           static_cast<double>(std::min(work.m, work.n) + 16);
    for (std::int64_t item = 0; item < work.batch;
         item += work.batch - item > 20 ? work.batch / 20 : 1) {
      if (!(Factors<clblast::Scalar<T>>(work, operands, result, static_cast<std::size_t>(item))
                .residual() <= allowed))
        return "the factors of item " + std::to_string(item) + " are wrong";
    }
    return std::nullopt;
  });
}

}  // namespace bench
