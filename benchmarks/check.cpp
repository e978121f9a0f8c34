#include "check.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <random>
#include <vector>

#include <clblast/element.hpp>

#include "check_factors.hpp"
#include "with_element.hpp"

namespace bench {
namespace {

using Exact = std::complex<long double>;
using Index = std::int64_t;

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
bool is_right_reduction(const Case& work, const Operands& operands, const Bytes& result) {
  using Real = clblast::Real<T>;
  const auto value_at = [](const Bytes& bytes, std::int64_t i) {
    return static_cast<clblast::Scalar<T>>(element<T>(bytes, i));
  };
  const auto size_at = [&](std::int64_t i) {
    return std::abs(std::real(value_at(operands.a, i))) +
           std::abs(std::imag(value_at(operands.a, i)));
  };
  const bool is_dot = work.routine == Routine::kDot;
  Exact products = 0;
  long double sizes = 0;
  long double squares = 0;
  Real largest = 0;
  for (std::int64_t i = 0; i < work.m; ++i) {
    if (is_dot) products += Exact(value_at(operands.a, i) * value_at(operands.b, i));
    sizes += work.routine == Routine::kTransformReduce
                 ? std::norm(value_at(operands.a, i) - value_at(operands.b, i))
                 : size_at(i);
    squares += std::norm(value_at(operands.a, i));
    largest = std::max(largest, size_at(i));
  }
  if (work.routine == Routine::kIamax) {
    const std::int64_t index = element<std::int32_t>(result, 0);
    return index >= 0 && index < work.m && size_at(index) == largest;
  }
  // As for a product: errors grow with the root of the number of terms.
  const long double growth =
      4 * std::numeric_limits<Real>::epsilon() * std::sqrt(static_cast<long double>(work.m));
  if (is_dot)
    return std::abs(exact<clblast::Scalar<T>>(result, 0) - products) <= growth * std::sqrt(squares);
  const long double expected = work.routine == Routine::kNrm2 ? std::sqrt(squares) : sizes;
  return std::abs(element<Real>(result, 0) - expected) <= growth * expected;
}

/// A routine's definition, as sums: for a place `at` in c, value(at) is the sum of term(at, l) over
/// l below `terms`.
struct Sums {
  Index terms;
  std::function<Exact(Index at, Index l)> term;
  std::function<Exact(Index at)> value;
};

/// Where element (i, j) of a packed lower triangle of order n is, as in a dense matrix.
Index unpacked(Index at, Index n) {
  Index col = 0;
  for (; at >= n - col; ++col) at -= n - col;
  return col + at + col * n;
}

template <class T>
Sums sums_of(const Case& work, const Operands& operands, const Bytes& result) {
  const auto reader = [](const Bytes& bytes) {
    return [&bytes](Index at) { return exact<T>(bytes, at); };
  };
  const auto a = reader(operands.a);
  const auto b = reader(operands.b);
  const auto old = reader(operands.c);
  const auto c = reader(result);
  const Index m = work.m;
  const Index n = work.n;
  const Index k = work.k;
  const bool flips = work.transposes_a();
  const auto m_by_n = [=](Index i, Index j) { return flips ? j + i * n : i + j * m; };
  const auto lower = [=](Index i, Index j) { return i >= j ? a(i + j * m) : Exact(0); };
  const auto triangle = [=](Index i, Index j) { return flips ? lower(j, i) : lower(i, j); };

  switch (work.routine) {
    case Routine::kAxpy:
      return {2, [=](Index at, Index l) { return l == 0 ? a(at) : old(at); }, c};
    case Routine::kTransform:
      return {2, [=](Index at, Index l) { return l == 0 ? a(at) * b(at) : old(at); }, c};
    case Routine::kSoftmax:
    case Routine::kRmsNorm:
      return {1,
              [=, is_softmax = work.routine == Routine::kSoftmax](Index at, Index) {
                long double sum = 0;
                for (Index i = at / m * m; i < (at / m + 1) * m; ++i)
                  sum += is_softmax ? std::exp(a(i).real()) : std::norm(a(i));
                return is_softmax ? std::exp(a(at)) / sum
                                  : a(at) * b(at % m) /
                                        std::sqrt(sum / static_cast<long double>(m) + kRmsEpsilon);
              },
              c};
    case Routine::kGemv:
      return {flips ? m : n,
              [=](Index i, Index l) { return a(flips ? l + i * m : i + l * m) * b(l); }, c};
    case Routine::kSymv:
      return {m,
              [=](Index i, Index l) {
                return (i == l ? lower(i, i).real() : lower(i, l) + std::conj(lower(l, i))) * b(l);
              },
              c};
    case Routine::kGer:
      return {2, [=](Index at, Index l) { return l == 0 ? a(at % m) * b(at / m) : old(at); }, c};
    case Routine::kSyr2:
    case Routine::kSpr2:
      return {3,
              [=, is_packed = work.routine == Routine::kSpr2](Index at, Index l) {
                const Index dense = is_packed ? unpacked(at, m) : at;
                const Index i = dense % m;
                const Index j = dense / m;
                if (l == 0) return i == j ? old(at).real() : old(at);
                return i < j ? 0 : l == 1 ? a(i) * std::conj(b(j)) : b(i) * std::conj(a(j));
              },
              c};
    case Routine::kTrmv:
    case Routine::kTrmm:
      return {m, [=](Index at, Index l) { return triangle(at % m, l) * old(l + at / m * m); }, c};
    case Routine::kTrsv:
    case Routine::kTrsm:
      return {m, [=](Index at, Index l) { return triangle(at % m, l) * c(l + at / m * m); }, old};
    case Routine::kSymm:
      return {m,
              [=](Index at, Index l) {
                return lower(std::max(at % m, l), std::min(at % m, l)) * b(l + at / m * m);
              },
              c};
    case Routine::kSyrk:
    case Routine::kSyr2k:
      return {n,
              [=, is_rank_2 = work.routine == Routine::kSyr2k](Index at, Index l) {
                if (at % m < at / m) return l == 0 ? old(at) : 0;
                const Index i = m_by_n(at % m, l);
                const Index j = m_by_n(at / m, l);
                return is_rank_2 ? a(i) * b(j) + b(i) * a(j) : a(i) * a(j);
              },
              c};
    case Routine::kOmatcopy:
      return {1, [=](Index at, Index) { return a(m_by_n(at % m, at / m)); }, c};
    case Routine::kConvgemm:
      return {9 * k,
              [=](Index at, Index l) {
                const Index y = at / m % m + l / 3 % 3 - 1;
                const Index x = at % m + l % 3 - 1;
                if (y < 0 || y >= m || x < 0 || x >= m) return Exact(0);
                return a(at / (m * m) % n * 9 * k + l) *
                       b(((at / (m * m * n) * k + l / 9) * m + y) * m + x);
              },
              c};
    default:
      return {work.accumulates ? k + 1 : k,
              [=](Index at, Index l) {
                if (l == k) return old(at);
                const Index i = at % m;
                const Index j = at / m % n;
                const Index item = at / (m * n);
                return a(item * m * k + (flips ? l + i * k : i + l * m)) *
                       b(item * k * n + (work.transposes_b() ? j + l * n : l + j * k));
              },
              c};
  }
}

template <class T>
bool is_right(const Case& work, const Sums& sums, Index at) {
  Exact sum = 0;
  long double squares = 0;
  for (Index l = 0; l < sums.terms; ++l) {
    const Exact term = sums.term(at, l);
    sum += term;
    squares += std::norm(term);
  }
  // With random signs the partial sums are about sqrt(squares), else the sum, and k errors of that
  // scale add up to sqrt(k) of them. The worst-case bound would pass a deep product with whole
  // tiles missing.
  constexpr long double kMargin = 16;
  const long double summing =
      kMargin * std::numeric_limits<clblast::Real<T>>::epsilon() *
      std::sqrt(static_cast<long double>(sums.terms) * std::max(squares, std::norm(sum)));
  // A blocked solve stores an element once for each level of its blocks.
  const long double stored = work.is_triangular() ? 4 * std::sqrt(squares) : std::abs(sum);
  const long double storing =
      std::numeric_limits<Part<T>>::epsilon() * stored +
      (work.is_triangular() ? 4 : 1) * std::numeric_limits<Part<T>>::denorm_min();
  // Each factor is within 2^-11 of its TF32 value, and the errors have random signs.
  const long double narrowing = work.mode == Mode::kTf32 ? 4 * 0x1p-11L * std::sqrt(squares) : 0;
  return std::abs(sums.value(at) - sum) <= summing + storing + narrowing;
}

template <class T>
std::optional<std::string> find_wrong_element(const Case& work, const Operands& operands,
                                              const Bytes& result) {
  const Index size = work.sizes().c;
  for (Index at = 0; at < size; ++at) {
    const auto value = static_cast<clblast::Scalar<T>>(element<T>(result, at));
    if (!std::isfinite(std::real(value) + std::imag(value)))
      return "element " + std::to_string(at) + " is not finite";
  }

  constexpr std::size_t kSamples = 200;
  const Index column = std::min(work.m, size);
  std::vector<Index> samples{0, column - 1, size - column, size - 1};
  std::mt19937_64 random;
  while (samples.size() < kSamples)
    samples.push_back(std::uniform_int_distribution<Index>(0, size - 1)(random));
  const Sums sums = sums_of<T>(work, operands, result);
  for (const Index at : samples) {
    if (!is_right<T>(work, sums, at)) return "element " + std::to_string(at) + " is wrong";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_error(const Case& work, const Operands& operands,
                                      const Bytes& result) {
  if (is_factorisation(work.routine)) return find_error_in_factors(work, operands, result);
  return with_element(work.type, [&]<class T>(T) -> std::optional<std::string> {
    if (!work.is_reduction()) return find_wrong_element<T>(work, operands, result);
    if (is_right_reduction<T>(work, operands, result)) return std::nullopt;
    return "the result is wrong";
  });
}

}  // namespace bench
