#pragma once

#include <clblast/compat/options.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/call.hpp>
#include <clblast/detail/compat/shape.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/layout.hpp>
#include <clblast/side.hpp>
#include <clblast/status.hpp>
#include <clblast/triangle.hpp>

namespace clblast::inline v1::detail::compat {

struct ProductShapes {
  Shape a;
  Shape b;
  Shape c;
};

inline ProductShapes gemm_shapes(Layout layout, Transpose a_transpose, Transpose b_transpose,
                                 Count m, Count n, Count k) {
  require_sizes({m, n, k});
  return {Shape::factor(layout, a_transpose, m, k), Shape::factor(layout, b_transpose, k, n),
          Shape::general(layout, m, n)};
}

template <class T>
StatusCode symm(const Request& request, Symmetry symmetry, Layout layout, Side side,
                Triangle triangle, Count m, Count n, T alpha, const Array& a, const Array& b,
                T beta, const Array& c) {
  return submit(request, [&](Call& call) {
    require_sizes({m, n});
    const Shape square = Shape::triangle(layout, triangle, side == Side::kLeft ? m : n);
    const Shape general = Shape::general(layout, m, n);
    return enqueue_symm(
        call.routine(), call.stream(), side, symmetry,
        {coefficient(alpha), call.matrix(kA, square, a), call.matrix(kB, general, b),
         coefficient(beta), call.matrix(kC, general, c)});
  });
}

/// Rank 1 has A as B too. Either transposition means the one that suits the symmetry.
template <class Alpha, class Beta>
StatusCode rank_k(const Request& request, int rank, Symmetry symmetry, Layout layout,
                  Triangle triangle, Transpose transposition, Count n, Count k, Alpha alpha,
                  const Array& a, const Array& b, Beta beta, const Array& c) {
  return submit(request, [&](Call& call) {
    const Shape factor = Shape::factor(layout, transposition, n, k);
    GemmProblem problem{coefficient(alpha), call.matrix(kA, factor, a), call.matrix(kB, factor, b),
                        coefficient(beta),
                        call.matrix(kC, Shape::triangle(layout, triangle, n), c)};
    problem.a.conjugated = problem.b.conjugated =
        factor.is_transposed() && symmetry == Symmetry::kHermitian;
    return enqueue_rank_k(call.routine(), call.stream(), rank, symmetry, problem);
  });
}

template <class T>
StatusCode triangular(const Request& request, TriangularOperation operation, Layout layout,
                      Side side, Triangle triangle, Transpose transposition, Diagonal diagonal,
                      Count m, Count n, T alpha, const Array& a, const Array& b) {
  return submit(request, [&](Call& call) {
    require_sizes({m, n});
    const Shape square =
        Shape::triangle(layout, triangle, side == Side::kLeft ? m : n, diagonal).op(transposition);
    return enqueue_triangular(call.routine(), call.stream(), operation, side,
                              {coefficient(alpha), call.matrix(kA, square, a),
                               call.matrix(kB, Shape::general(layout, m, n), b)});
  });
}

}  // namespace clblast::inline v1::detail::compat
