#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include <clblast/clblast.hpp>

#include "../netlib/device/accelerator.hpp"
#include "../netlib/device/whole_copies.hpp"
#include "../netlib/errors.hpp"
#include "../netlib/offload/demand.hpp"

// What LAPACK's routines share: their checks, and the way of their operands to the device and back.

namespace netlib {

/// As in BLAS, but LAPACK also stores the bad argument's position, negated, in `info`.
inline bool accepts(const Entry& entry, std::initializer_list<Requirement> requirements,
                    int* info) {
  *info = -first_unmet(requirements);
  return accepts(entry, requirements);
}

constexpr bool holds(Index leading_dimension, Index rows) {
  return leading_dimension >= std::max<Index>(rows, 1);
}

/// The program's workspace is never used, but it must be as large as LAPACK asks.
template <class T>
struct WorkArray {
  [[nodiscard]] bool is_large_enough() const {
    return size == kQuery || size >= std::max<Index>(least, 1);
  }

  /// Tells the size to ask for. It returns true if the call wants nothing else.
  [[nodiscard]] bool answer_query() const {
    *data = T(static_cast<Real<T>>(std::max<Index>(least, 1)));
    return size == kQuery;
  }

  static constexpr Index kQuery = -1;

  T* data;
  Index size;
  Index least;
};

/// A matrix of the program's, and its copy on the device.
template <class T>
struct Mirror {
  HostMatrix host;
  MatrixView<T> device;
};

/// The operands of one call on the first device.
class DeviceCall {
 public:
  explicit DeviceCall(const Lane& lane) : q(lane.queue()) {}

  template <class T>
  Mirror<T> upload(Index rows, Index cols, const T* data, Index step) const {
    return upload<T>(dense(array(Shape::general(Layout::kColMajor, rows, cols), data, step)));
  }

  template <class T>
  Mirror<T> upload(Triangle triangle, Index order, const T* data, Index step) const {
    HostMatrix host = dense(array(Shape::general(Layout::kColMajor, order, order), data, step));
    host.layout = triangle_of("", host.layout, triangle, false);
    return upload<T>(host);
  }

  /// LAPACK's pivots count from 1.
  [[nodiscard]] Buffer<std::int64_t> upload_pivots(const int* ipiv, Index count) const {
    std::vector<std::int64_t> pivots(ipiv, ipiv + count);
    for (std::int64_t& pivot : pivots) --pivot;
    return {q, pivots};
  }

  void download_pivots(const VectorView<const std::int64_t>& pivots, int* ipiv) const {
    for (const std::int64_t pivot : pivots.read(q)) *ipiv++ = static_cast<int>(pivot + 1);
  }

  template <class T>
  void download(const Mirror<T>& matrix) const {
    download_whole(Internals::of(q), describe(matrix.device), matrix.host);
  }

  const Queue& q;

 private:
  template <class T>
  [[nodiscard]] Mirror<T> upload(const HostMatrix& host) const {
    const Index rows = host.layout.rows;
    const Index cols = host.layout.cols;
    const auto device = Buffer<T>(q, rows * cols).matrix(rows, cols, Layout::kColMajor);
    upload_whole(Internals::of(q), host, describe(device));
    return {host, device};
  }
};

/// `compute(call)` uploads and computes, and returns what downloads the results. Until that starts,
/// the program's arrays are as they were, so a failure can still leave the call to its other
/// LAPACK.
template <class Compute>
void solve_on_device(Compute compute) {
  as_device_work([&] {
    Accelerator& first = *accelerators().front();
    first.lanes.lend(first.device, [&](const Lane& lane) {
      const DeviceCall call(lane);
      const auto download = compute(call);
      call.q.finish();
      without_fallback(download);
    });
  });
}

template <class T>
TriangleView<T> triangle_in(const Mirror<T>& matrix, Triangle triangle,
                            Diagonal diagonal = Diagonal::kNonUnit) {
  return triangle_view("", matrix.device, triangle, diagonal == Diagonal::kUnit);
}

/// What a solver would ask of a device. All of its elements go there and back, and each of its
/// `columns` waits for the one before.
template <class T>
Demand solver_demand(double multiply_adds, double elements, Index columns) {
  // That keeps either side at about half of its speed in gemm.
  constexpr double kSlowdown = 2;
  Demand demand = demand_of<T>(T{1}, multiply_adds, 0, elements);
  demand.flops *= kSlowdown;
  demand.launches = as_double(columns);
  return demand;
}

/// For a square matrix that takes `cubes` n^3 multiply-adds, and `nrhs` right-hand sides.
template <class T>
Demand square_demand(double cubes, Index n, Index nrhs) {
  const double order = as_double(n);
  return solver_demand<T>(order * order * (cubes * order + as_double(nrhs)),
                          order * (order + as_double(nrhs)), n);
}

/// The multiply-adds of LU on an m x n matrix. QR has twice as many.
constexpr double elimination_work(Index m, Index n) {
  const double k = as_double(std::min(m, n));
  return k * k * (as_double(std::max(m, n)) - k / 3) / 2;
}

}  // namespace netlib
