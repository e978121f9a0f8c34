#include "operands.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

#include <clblast/element.hpp>

#include "with_element.hpp"

namespace bench {
namespace {

using Exact = std::complex<long double>;

/// The type of T's real and imaginary parts.
template <class T>
using Part = std::conditional_t<clblast::ComplexElement<T>, clblast::Real<T>, T>;

template <class T, class Generator>
Bytes generate(std::int64_t count, Generator next) {
  Bytes bytes(static_cast<std::size_t>(count) * sizeof(T));
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Part<T>)) {
    const auto part = static_cast<Part<T>>(next());
    std::memcpy(&bytes[at], &part, sizeof(part));
  }
  return bytes;
}

template <class T>
T element(const Bytes& bytes, std::int64_t index) {
  T value;
  std::memcpy(static_cast<void*>(&value), &bytes[static_cast<std::size_t>(index) * sizeof(T)],
              sizeof(T));
  return value;
}

template <class T>
Exact exact(const Bytes& bytes, std::int64_t index) {
  return Exact(static_cast<clblast::Scalar<T>>(element<T>(bytes, index)));
}

template <class T>
bool is_right(const Case& work, const Operands& operands, const Bytes& result, std::int64_t i,
              std::int64_t j) {
  Exact sum = 0;
  long double squares = 0;
  for (std::int64_t k = 0; k < work.k; ++k) {
    const Exact term = exact<T>(operands.a, work.transposes_a() ? k + i * work.k : i + k * work.m) *
                       exact<T>(operands.b, work.transposes_b() ? j + k * work.n : k + j * work.k);
    sum += term;
    squares += std::norm(term);
  }
  // With random signs the partial sums are about sqrt(squares), and k errors of that scale add up
  // to sqrt(k) of them. The worst-case bound would pass a deep product with whole tiles missing.
  constexpr long double kMargin = 16;
  const long double summing = kMargin * std::numeric_limits<clblast::Real<T>>::epsilon() *
                              std::sqrt(static_cast<long double>(work.k) * squares);
  const long double storing = std::numeric_limits<Part<T>>::epsilon() * std::abs(sum) +
                              std::numeric_limits<Part<T>>::denorm_min();
  return std::abs(exact<T>(result, i + j * work.m) - sum) <= summing + storing;
}

template <class T>
std::optional<std::string> find_error_as(const Case& work, const Operands& operands,
                                         const Bytes& result) {
  const auto position = [&](std::int64_t index) {
    return "C(" + std::to_string(index % work.m) + ", " + std::to_string(index / work.m) + ")";
  };
  const std::int64_t size = work.m * work.n;
  for (std::int64_t index = 0; index < size; ++index) {
    const auto value = static_cast<clblast::Scalar<T>>(element<T>(result, index));
    if (!std::isfinite(std::real(value) + std::imag(value)))
      return position(index) + " is not finite";
  }

  constexpr std::size_t kSamples = 200;
  std::vector<std::int64_t> samples{0, work.m - 1, size - work.m, size - 1};
  std::mt19937_64 random;
  while (samples.size() < kSamples) {
    samples.push_back(std::uniform_int_distribution<std::int64_t>(0, size - 1)(random));
  }
  for (const std::int64_t index : samples) {
    if (!is_right<T>(work, operands, result, index % work.m, index / work.m))
      return position(index) + " is wrong";
  }
  return std::nullopt;
}

/// alpha is 1.
template <class T>
bool is_right_axpy(const Case& work, const Operands& operands, const Bytes& result) {
  using Scalar = clblast::Scalar<T>;
  for (std::int64_t i = 0; i < work.m; ++i) {
    const T sum = static_cast<Scalar>(element<T>(operands.a, i)) +
                  static_cast<Scalar>(element<T>(operands.b, i));
    if (element<T>(result, i) != sum) return false;
  }
  return true;
}

template <class T>
bool is_right_reduction(const Case& work, const Operands& operands, const Bytes& result) {
  using Real = clblast::Real<T>;
  const auto value_at = [](const Bytes& bytes, std::int64_t i) {
    return static_cast<clblast::Scalar<T>>(element<T>(bytes, i));
  };
  const auto size_at = [&](std::int64_t i) {
    return std::abs(std::real(value_at(operands.a, i))) +
           std::abs(std::imag(value_at(operands.a, i)));
  };
  const bool is_dot = work.routine == "dot";
  Exact products = 0;
  long double sizes = 0;
  long double squares = 0;
  Real largest = 0;
  for (std::int64_t i = 0; i < work.m; ++i) {
    if (is_dot) products += Exact(value_at(operands.a, i) * value_at(operands.b, i));
    sizes += size_at(i);
    squares += std::norm(value_at(operands.a, i));
    largest = std::max(largest, size_at(i));
  }
  if (work.routine == "iamax") {
    const std::int64_t index = element<std::int32_t>(result, 0);
    return index >= 0 && index < work.m && size_at(index) == largest;
  }
  // As for a product: errors grow with the root of the number of terms.
  const long double growth =
      4 * std::numeric_limits<Real>::epsilon() * std::sqrt(static_cast<long double>(work.m));
  if (is_dot)
    return std::abs(exact<clblast::Scalar<T>>(result, 0) - products) <= growth * std::sqrt(squares);
  const long double expected = work.routine == "asum" ? sizes : std::sqrt(squares);
  return std::abs(element<Real>(result, 0) - expected) <= growth * expected;
}

}  // namespace

Operands random_operands(const Case& work) {
  return with_element(work.type, [&]<class T>(T) {
    std::mt19937_64 random;
    const auto uniform = [&] {
      return static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63;
    };
    if (work.is_on_vectors()) {
      return Operands{generate<T>(work.m, uniform), generate<T>(work.m, uniform),
                      Bytes(kResultBytes, std::byte{0xff})};
    }
    return Operands{generate<T>(work.m * work.k, uniform), generate<T>(work.k * work.n, uniform),
                    generate<T>(work.m * work.n, std::numeric_limits<float>::quiet_NaN)};
  });
}

std::optional<std::string> find_error(const Case& work, const Operands& operands,
                                      const Bytes& result) {
  return with_element(work.type, [&]<class T>(T) -> std::optional<std::string> {
    if (!work.is_on_vectors()) return find_error_as<T>(work, operands, result);
    if (work.routine == "axpy" ? is_right_axpy<T>(work, operands, result)
                               : is_right_reduction<T>(work, operands, result))
      return std::nullopt;
    return "the result is wrong";
  });
}

}  // namespace bench
