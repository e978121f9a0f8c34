#pragma once

#include <clblast/compat/options.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/element.hpp>
#include <clblast/side.hpp>
#include <clblast/triangle.hpp>

// What a call of level 3 would ask of a device. Levels 1 and 2 do a few operations for each
// element, so the host is done before it could have copied them, and their calls need no weighing.

namespace netlib {

using namespace clblast;
using detail::as_double;
using detail::Index;

struct Demand {
  double flops = 0;  ///< Real operations.
  double bytes = 0;  ///< Those that go to the device, and those that come back.
  bool is_double = false;
  double launches = 0;  ///< Of small kernels, each of which waits for the one before.
};

/// A call with less work takes a few milliseconds on a fast host, which is too little to repay
/// starting a driver and building kernels. A real gemm of order 1260 has this much.
inline constexpr double kLeastFlops = 4e9;

/// The output is counted twice, since it may travel both ways.
template <class T, class Alpha>
Demand demand_of(const Alpha& alpha, double multiply_adds, double inputs, double outputs) {
  const double flops = (ComplexElement<T> ? 8 : 2) * multiply_adds;
  if (flops < kLeastFlops || detail::exactly(alpha) == 0) return {};
  return {flops, (inputs + 2 * outputs) * sizeof(T), sizeof(Real<T>) == sizeof(double)};
}

// Each of these takes the arguments of the routine in its name.

template <class T>
Demand gemm_demand(Transpose, Transpose, Index m, Index n, Index k, T alpha, auto...) {
  const double outputs = as_double(m) * as_double(n);
  return demand_of<T>(alpha, outputs * as_double(k), (as_double(m) + as_double(n)) * as_double(k),
                      outputs);
}

template <class T>
Demand symm_demand(Side side, Triangle, Index m, Index n, T alpha, auto...) {
  const double order = as_double(side == Side::kLeft ? m : n);
  const double outputs = as_double(m) * as_double(n);
  return demand_of<T>(alpha, outputs * order, order * order / 2 + outputs, outputs);
}

template <class T>
Demand trmm_demand(Side side, Triangle, Transpose, Diagonal, Index m, Index n, T alpha, auto...) {
  const double order = as_double(side == Side::kLeft ? m : n);
  const double outputs = as_double(m) * as_double(n);
  return demand_of<T>(alpha, outputs * order / 2, order * order / 2 + outputs, outputs);
}

/// That many products of n x k factors, which are added to a triangle.
template <class T>
Demand triangle_demand(int products, int factors, Index n, Index k, const auto& alpha) {
  const double outputs = as_double(n) * as_double(n) / 2;
  return demand_of<T>(alpha, products * outputs * as_double(k),
                      factors * as_double(n) * as_double(k), outputs);
}

template <class T>
Demand gemmt_demand(Triangle, Transpose, Transpose, Index n, Index k, T alpha, auto...) {
  return triangle_demand<T>(1, 2, n, k, alpha);
}

template <class T>
Demand syrk_demand(Triangle, Transpose, Index n, Index k, auto alpha, auto...) {
  return triangle_demand<T>(1, 1, n, k, alpha);
}

template <class T>
Demand syr2k_demand(Triangle, Transpose, Index n, Index k, T alpha, auto...) {
  return triangle_demand<T>(2, 2, n, k, alpha);
}

}  // namespace netlib
