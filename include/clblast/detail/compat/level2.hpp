#pragma once

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/call.hpp>
#include <clblast/detail/compat/shape.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail::compat {

template <class T>
StatusCode matvec(const Request& request, Symmetry symmetry, const Shape& shape, T alpha,
                  const Array& a, const Array& x, T beta, const Array& y) {
  return submit(request, [&](Call& call) {
    const Matrix matrix = call.matrix(kA, shape, a);
    return enqueue_matvec(call.routine(), call.stream(),
                          {coefficient(alpha), matrix, symmetry, call.vector(kX, matrix.cols, x),
                           coefficient(beta), call.vector(kY, matrix.rows, y)});
  });
}

inline StatusCode triangular(const Request& request, TriangularOperation operation,
                             const Shape& shape, const Array& a, const Array& x) {
  return submit(request, [&](Call& call) {
    const Matrix matrix = call.matrix(kA, shape, a);
    return enqueue_triangular(call.routine(), call.stream(), operation, matrix,
                              call.vector(kX, matrix.cols, x));
  });
}

/// A symmetric update of rank 1 has x as y too.
template <class T>
StatusCode rank_update(const Request& request, int rank, Symmetry symmetry, const Shape& shape,
                       T alpha, const Array& x, const Array& y, const Array& a,
                       bool conjugates_y = false) {
  return submit(request, [&](Call& call) {
    const Matrix matrix = call.matrix(kA, shape, a);
    return enqueue_rank_update(
        call.routine(), call.stream(),
        {rank, symmetry, coefficient(alpha), call.vector(kX, matrix.rows, x),
         conjugate_if(conjugates_y, call.vector(kY, matrix.cols, y)), matrix});
  });
}

}  // namespace clblast::inline v1::detail::compat
