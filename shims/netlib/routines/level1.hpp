#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/elementwise.hpp>
#include <clblast/element.hpp>

#include "../conventions.hpp"
#include "../device/accelerator.hpp"
#include "../device/host_array.hpp"

// Level 1 has no errors: a size that is not positive means an empty vector.

namespace netlib {

using compat::enqueue_elementwise;

/// A complex vector on the device as the reals that it is made of. Real coefficients act on those,
/// so that an infinite part does not spread NaN to the other.
template <class T>
Matrix as_reals(Matrix vector) {
  vector.rows *= ComplexElement<T> ? 2 : 1;
  vector.format = real_format(vector.format);
  return vector;
}

/// Runs `step(workspace, x, y)` on the whole vectors. If an output's increment is zero, each
/// element needs the result of the one before, so it runs on one at a time.
template <class T, class Step>
void pairwise(MapOperation operation, Index n, const T* x, Index incx, T* y, Index incy,
              Step step) {
  const bool writes_x = compat::writes_x(operation);
  const Index size = incy == 0 || (writes_x && incx == 0) ? 1 : n;
  const auto start = [&](Index i, Index increment) {
    return (increment < 0 ? i + size - n : i) * increment;
  };
  const auto run_from = [&](Index i) {
    on_device([&](Workspace& device) {
      const HostArray xs = vector(size, x + start(i, incx), incx);
      const Matrix first = writes_x ? device.output(xs) : device.input(xs);
      return step(
          device, first,
          device.output(vector(size, y + start(i, incy), incy), operation != MapOperation::kCopy));
    });
  };
  if (n <= 0) return;
  run_from(0);
  without_fallback([&] {
    for (Index i = size; i < n; i += size) run_from(i);
  });
}

/// Copy and swap, which take no arithmetic.
template <class T, MapOperation Operation>
void move(Index n, T* x, Index incx, T* y, Index incy) {
  pairwise(Operation, n, x, incx, y, incy, [](Workspace& device, const Matrix& u, const Matrix& v) {
    return enqueue_elementwise(Operation == MapOperation::kCopy ? "copy" : "swap", device.stream(),
                               Operation, {}, as_reals<T>(u), {}, as_reals<T>(v));
  });
}

template <class T>
void axpy(Index n, T alpha, const T* x, Index incx, T* y, Index incy) {
  if (exactly(alpha) == 0) return;
  pairwise(MapOperation::kAxpby, n, x, incx, y, incy,
           [&](Workspace& device, const Matrix& u, const Matrix& v) {
             return enqueue_elementwise("axpy", device.stream(), MapOperation::kAxpby,
                                        coefficient(alpha), u, {1.0}, v);
           });
}

/// y = alpha x + beta y
template <class T>
void axpby(Index n, T alpha, const T* x, Index incx, T beta, T* y, Index incy) {
  pairwise(MapOperation::kAxpby, n, x, incx, y, incy,
           [&](Workspace& device, const Matrix& u, const Matrix& v) {
             return enqueue_elementwise("axpby", device.stream(), MapOperation::kAxpby,
                                        coefficient(alpha), u, coefficient(beta), v);
           });
}

template <class T>
void rot(Index n, T* x, Index incx, T* y, Index incy, Real<T> c, Real<T> s) {
  pairwise(MapOperation::kRot, n, x, incx, y, incy,
           [&](Workspace& device, const Matrix& u, const Matrix& v) {
             return enqueue_elementwise("rot", device.stream(), MapOperation::kRot, coefficient(c),
                                        as_reals<T>(u), coefficient(s), as_reals<T>(v));
           });
}

template <class T>
void rotm(Index n, T* x, Index incx, T* y, Index incy, const T* parameters) {
  pairwise(MapOperation::kRotm, n, x, incx, y, incy,
           [&](Workspace& device, const Matrix& u, const Matrix& v) {
             return enqueue_elementwise("rotm", device.stream(), MapOperation::kRotm, {}, u, {}, v,
                                        device.input(vector(kRotationParameters, parameters)));
           });
}

/// Alpha is T or its real type.
template <class T, class Alpha = T>
void scal(Index n, Alpha alpha, T* x, Index incx) {
  if (n <= 0 || incx <= 0 || exactly(alpha) == 1) return;
  on_device([&](Workspace& device) {
    const Matrix u = device.output(vector(n, x, incx));
    return enqueue_elementwise("scal", device.stream(), MapOperation::kScal, coefficient(alpha),
                               ComplexElement<Alpha> ? u : as_reals<T>(u), {}, {});
  });
}

template <class T>
void rotg(T* a, T* b, Real<T>* c, T* s) {
  on_device([&](Workspace& device) {
    // A complex b stays as it is, and may be a constant.
    return enqueue_rotg(
        "rotg", device.stream(),
        {{device.output(vector(1, a)),
          ComplexElement<T> ? device.input(vector(1, b)) : device.output(vector(1, b)),
          device.output(vector(1, c), false), device.output(vector(1, s), false)}});
  });
}

template <class T>
void rotmg(T* d1, T* d2, T* x1, T y1, T* parameters) {
  on_device([&](Workspace& device) {
    return enqueue_rotmg("rotmg", device.stream(),
                         {{device.output(vector(1, d1)), device.output(vector(1, d2)),
                           device.output(vector(1, x1)), device.input(vector(1, &y1))},
                          device.output(vector(kRotationParameters, parameters))});
  });
}

/// Zero for an empty vector. Only a dot product has a y.
template <class R, class T>
R reduced(const char* routine, Reduction operation, Index n, const T* x, Index incx,
          const T* y = nullptr, Index incy = 1, bool conjugates_x = false) {
  R result{};
  if (n <= 0) return result;
  on_device([&](Workspace& device) {
    // A position is moved as the double whose size it has.
    constexpr Format kType = kTypeOf<std::conditional_t<Element<R>, R, double>>;
    return enqueue_reduce(
        routine, device.stream(),
        {operation, conjugate_if(conjugates_x, device.input(vector(n, x, incx))),
         operation == Reduction::kDot ? device.input(vector(n, y, incy)) : Matrix{},
         device.output({&result, kType, Shape::vector(1), 1}, false)});
  });
  return result;
}

template <class T, bool ConjugatesX = false>
T dot(Index n, const T* x, Index incx, const T* y, Index incy) {
  return reduced<T>("dot", Reduction::kDot, n, x, incx, y, incy, ConjugatesX);
}

// Fortran returns a complex dot product, and CBLAS stores it.

template <class T, bool ConjugatesX>
auto dot_returned(Index n, const T* x, Index incx, const T* y, Index incy) {
  return to_fortran(dot<T, ConjugatesX>(n, x, incx, y, incy));
}

template <class T, bool ConjugatesX>
void dot_stored(Index n, const T* x, Index incx, const T* y, Index incy, T* result) {
  *result = dot<T, ConjugatesX>(n, x, incx, y, incy);
}

/// Unlike a cast, this keeps a subnormal in a program that has told the processor to flush them.
inline double as_wide(const float& number) {
  return std::bit_cast<double>(bits_in(kBinary64, number));
}

/// start + the sum of x y, in double. The start is one more term, start times 1.
inline double dot_in_double(Index n, float start, const float* x, Index incx, const float* y,
                            Index incy) {
  if (n <= 0) return as_wide(start);
  const auto terms = [&](const float* data, Index increment, float last) {
    const Matrix at = host_layout(vector(n, data, increment));
    std::vector<double> wide;
    for (Index i = 0; i < n; ++i) wide.push_back(as_wide(data[at.offset + i * at.row_stride]));
    wide.push_back(as_wide(last));
    return wide;
  };
  return dot(n + 1, terms(x, incx, start).data(), 1, terms(y, incy, 1).data(), 1);
}

inline double dsdot(Index n, const float* x, Index incx, const float* y, Index incy) {
  return dot_in_double(n, 0, x, incx, y, incy);
}

inline float sdsdot(Index n, float start, const float* x, Index incx, const float* y, Index incy) {
  const double sum = dot_in_double(n, start, x, incx, y, incy);
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits_in(kBinary32, sum)));
}

template <class T>
Real<T> nrm2(Index n, const T* x, Index incx) {
  return reduced<Real<T>>("nrm2", Reduction::kNrm2, n, x, incx);
}

template <class T>
Real<T> asum(Index n, const T* x, Index incx) {
  return reduced<Real<T>>("asum", Reduction::kAsum, incx > 0 ? n : 0, x, incx);
}

template <class T>
Real<T> abs1(T z) {
  return asum(1, &z, 1);
}

/// Fortran counts from 1 and CBLAS from 0. Both give 0 where there is no element.
template <class T, Reduction Sought, Index First>
Index search(Index n, const T* x, Index incx) {
  if (n <= 0 || incx <= 0) return 0;
  return reduced<Index>(Sought == Reduction::kIamax ? "iamax" : "search", Sought, n, x, incx) +
         First;
}

/// Where a search must stop, from 0. Other libraries give any position for a vector with a NaN.
template <class T>
std::optional<Index> first_nan(Index n, const T* x, Index incx) {
  using Bits = std::conditional_t<sizeof(Real<T>) == 4, std::uint32_t, std::uint64_t>;
  constexpr BinaryFormat kFormat = sizeof(Bits) == 4 ? kBinary32 : kBinary64;
  constexpr auto kSign = static_cast<Bits>(kFormat.sign());
  constexpr auto kInfinity = static_cast<Bits>(kFormat.infinity());
  // Only a NaN's magnitude is above infinity's, so only its difference has the top bit set.
  const auto top_bit_if_nan = [](const T& number) {
    Bits flags = 0;
    for (const Bits part : std::bit_cast<std::array<Bits, sizeof(T) / sizeof(Bits)>>(number))
      flags |= kInfinity - (part & ~kSign);
    return flags & kSign;
  };
  if (incx <= 0) return std::nullopt;

  // The usual case has no NaN, and a loop with no early exit is vectorised.
  Bits any = 0;
  for (Index i = 0; i < n; ++i) any |= top_bit_if_nan(x[i * incx]);
  if (any == 0) return std::nullopt;
  Index position = 0;
  while (top_bit_if_nan(x[position * incx]) == 0) ++position;
  return position;
}

}  // namespace netlib
