#pragma once

#include <cstdint>

#include <clblast/clblast.hpp>

#include "support/placed_matrix.hpp"
#include "support/reference.hpp"

namespace test {

struct Placements {
  Placement a{};
  Placement b{};
  Placement c{};
};

struct GemmCase {
  std::int64_t m = 1;
  std::int64_t n = 1;
  std::int64_t k = 1;
  Placements placements{};
  Exact alpha{2, -1};  ///< Real types take the real parts.
  Exact beta{-3, 2};
  bool device_scalars = false;
  Data data = Data::kIntegers;
};

/// Runs one gemm and checks it against Eigen. Whatever must not reach the result holds NaN: the
/// factors' margins, the factors when alpha is 0, and C when beta is 0. C's margins must not
/// change.
template <class In, class Out = In>
void check_gemm(const clblast::Queue& queue, const GemmCase& work);

/// The types of a product, for Catch's lists, which cannot take a comma.
template <class InType, class OutType = InType>
struct Types {
  using In = InType;
  using Out = OutType;
};
using Float = Types<float>;
using Double = Types<double>;
using Complex = Types<ComplexFloat>;
using DoubleComplex = Types<ComplexDouble>;
using HalfToHalf = Types<clblast::Half>;
using HalfToFloat = Types<clblast::Half, float>;
using BFloat16ToBFloat16 = Types<clblast::BFloat16>;
using BFloat16ToFloat = Types<clblast::BFloat16, float>;

#define ALL_PRODUCT_TYPES                                                             \
  Float, Double, Complex, DoubleComplex, HalfToHalf, HalfToFloat, BFloat16ToBFloat16, \
      BFloat16ToFloat

}  // namespace test
