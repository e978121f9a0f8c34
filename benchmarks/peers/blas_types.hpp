#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>

#include "case.hpp"
#include "library.hpp"

namespace bench {

/// The one of four that is for T, in BLAS's order.
template <class T>
constexpr auto pick([[maybe_unused]] auto s, [[maybe_unused]] auto d, [[maybe_unused]] auto c,
                    [[maybe_unused]] auto z) {
  if constexpr (std::is_same_v<T, float>) {
    return s;
  } else if constexpr (std::is_same_v<T, double>) {
    return d;
  } else if constexpr (std::is_same_v<T, std::complex<float>>) {
    return c;
  } else {
    return z;
  }
}

/// LAPACK's pivots, as a factorisation's result has them.
inline Bytes pivots_from_0(const int* pivots, std::size_t count) {
  Bytes bytes(count * sizeof(std::int64_t));
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t pivot = pivots[i] - 1;
    std::memcpy(&bytes[i * sizeof(pivot)], &pivot, sizeof(pivot));
  }
  return bytes;
}

/// Null for the 16-bit types.
template <template <class> class TypedJob>
std::unique_ptr<Job> job_in_blas_type(Type type, const auto&... arguments) {
  switch (type) {
    case Type::kFloat:
      return std::make_unique<TypedJob<float>>(arguments...);
    case Type::kDouble:
      return std::make_unique<TypedJob<double>>(arguments...);
    case Type::kComplexFloat:
      return std::make_unique<TypedJob<std::complex<float>>>(arguments...);
    case Type::kComplexDouble:
      return std::make_unique<TypedJob<std::complex<double>>>(arguments...);
    default:
      return nullptr;
  }
}

}  // namespace bench
