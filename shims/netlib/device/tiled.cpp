#include "tiled.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/core/parts.hpp>

#include "accelerator.hpp"
#include "team.hpp"

namespace netlib {
namespace {

std::vector<Span> cut(Index size, Index step) {
  std::vector<Span> spans;
  for (const Span span : Spans(size, step)) spans.push_back(span);
  return spans;
}

/// A tile that the matrix stores. Only one on a triangle's diagonal is a triangle itself.
HostMatrix tile_of(const HostMatrix& a, Span rows, Span cols) {
  return {a.data, rows.first == cols.first ? part(a.layout, rows, cols)
                                           : general_part(a.layout, rows, cols)};
}

/// Where a symmetric or Hermitian factor stores no tile, the one across the diagonal stands for it.
Factor tile_of(const Factor& factor, Span rows, Span cols) {
  const HostMatrix& a = factor.matrix;
  if (rows.first == cols.first) return {tile_of(a, rows, cols), factor.form};
  if (stores_block(a.layout, rows, cols)) return {tile_of(a, rows, cols)};
  const bool is_hermitian = factor.form == Form::kHermitian;
  return {{a.data, general_part(mirrored(a.layout, is_hermitian), rows, cols)}};
}

/// C = alpha A B + beta C, for tiles. C is on the device.
void add_product(const char* routine, Worker& worker, const Term& term, const Coefficient& beta,
                 const Matrix& c, bool is_hermitian = false) {
  const Region a = worker.input(term.a.matrix);
  const Region b = worker.input(term.b.matrix);
  const GemmProblem problem{.alpha = term.alpha,
                            .a = a.matrix,
                            .b = b.matrix,
                            .beta = beta,
                            .c = c,
                            .a_form = term.a.form,
                            .b_form = term.b.form,
                            .is_hermitian = is_hermitian};
  enqueue_gemm({routine}, worker.stream(), problem).wait(routine);
}

/// C = beta C, as a product with k = 0.
void scale(const char* routine, Worker& worker, const Coefficient& beta, const Matrix& c,
           bool is_hermitian) {
  const GemmProblem problem{.a = {.rows = c.rows, .format = c.format},
                            .b = {.cols = c.cols, .format = c.format},
                            .beta = beta,
                            .c = c,
                            .is_hermitian = is_hermitian};
  enqueue_gemm({routine}, worker.stream(), problem).wait(routine);
}

/// One tile of C, which stays on the device until its sum over `depths` is done.
void compute_tile(const char* routine, Worker& worker, const HostProduct& product, Span rows,
                  Span cols, const std::vector<Span>& depths) {
  const HostMatrix tile = tile_of(product.c, rows, cols);
  const bool is_hermitian = product.is_hermitian && rows.first == cols.first;
  const Region c = worker.output(tile, !is_known(product.beta, 0));
  Coefficient beta = product.beta;
  if (product.terms.empty()) scale(routine, worker, beta, c.matrix, is_hermitian);
  for (const Span depth : depths) {
    for (const auto& [alpha, a, b] : product.terms) {
      add_product(routine, worker, {alpha, tile_of(a, rows, depth), tile_of(b, depth, cols)},
                  std::exchange(beta, {1.0}), c.matrix, is_hermitian);
    }
  }
  worker.write_back(c, tile);
}

/// One column of B's tiles. Row i of the triangle has the tiles A_ij for j in `order` up to i:
///
///     solve      B_i = A_ii^-1 (alpha B_i - sum A_ij B_j)    forwards, so each B_j is a solution
///     multiply   B_i = alpha (A_ii B_i + sum A_ij B_j)       backwards, so each B_j is as it was
void apply_to_panel(const char* routine, Worker& worker, TriangularOperation operation,
                    const Coefficient& alpha, const HostMatrix& a, const HostMatrix& b, Span cols,
                    const std::vector<Span>& order) {
  const bool is_solve = operation == TriangularOperation::kSolve;
  for (std::size_t turn = 0; turn < order.size(); ++turn) {
    const std::size_t i = is_solve ? turn : order.size() - 1 - turn;
    const HostMatrix tile = tile_of(b, order[i], cols);
    const Region result = worker.output(tile, true);
    Coefficient pending = alpha;  // The first step on the tile applies it.

    const auto apply_diagonal = [&] {
      const Region triangle = worker.input(tile_of(a, order[i], order[i]));
      const TriangularProblem problem{std::exchange(pending, {1.0}), triangle.matrix,
                                      result.matrix};
      enqueue_triangular(routine, worker.stream(), operation, Side::kLeft, problem).wait(routine);
    };
    if (!is_solve) apply_diagonal();
    for (std::size_t j = 0; j < i; ++j) {
      const Term term{is_solve ? Coefficient{-1.0} : alpha,
                      {tile_of(a, order[i], order[j])},
                      {tile_of(b, order[j], cols)}};
      add_product(routine, worker, term, std::exchange(pending, {1.0}), result.matrix);
    }
    if (is_solve) apply_diagonal();
    worker.write_back(result, tile);
  }
}

}  // namespace

void multiply_in_tiles(const char* routine, HostProduct product) {
  std::erase_if(product.terms, [](const Term& term) {
    return is_known(term.alpha, 0) || is_empty(term.a.matrix.layout);
  });
  const Matrix& c = product.c.layout;
  if (is_empty(c) || (product.terms.empty() && is_known(product.beta, 1))) return;
  const Index k = product.terms.empty() ? 0 : product.terms.front().a.matrix.layout.cols;

  as_device_work([&] {
    const Team team(c.format);
    const Index step = team.choose_step(c.rows, c.cols, k, [&](Index tried) {
      return ceil_div(c.rows, tried) * ceil_div(c.cols, tried);
    });
    std::vector<std::pair<Span, Span>> tiles;
    for (const Span cols : Spans(c.cols, step)) {
      for (const Span rows : Spans(c.rows, step))
        if (stores_block(c, rows, cols)) tiles.emplace_back(rows, cols);
    }
    team.run(std::ssize(tiles), [&](Worker& worker, Index task) {
      const auto [rows, cols] = tiles[static_cast<std::size_t>(task)];
      // As in Cannon's algorithm, each tile starts its sum elsewhere. Lanes then begin by copying
      // different tiles of A and B, and do not all wait for the same ones.
      std::vector<Span> depths = cut(k, step);
      const Index first = k == 0 ? 0 : (rows.first + cols.first) / step % std::ssize(depths);
      std::rotate(depths.begin(), depths.begin() + first, depths.end());
      compute_tile(routine, worker, product, rows, cols, depths);
    });
  });
}

void apply_triangle_in_tiles(const char* routine, TriangularOperation operation,
                             const Coefficient& alpha, const HostMatrix& a, const HostMatrix& b) {
  if (is_empty(b.layout) || is_known(alpha, 0)) return multiply_in_tiles(routine, {{}, {0.0}, b});
  const Index m = b.layout.rows;
  const Index n = b.layout.cols;

  as_device_work([&] {
    const Team team(b.layout.format);
    const Index step = team.choose_step(m, n, m, [&](Index tried) { return ceil_div(n, tried); });
    std::vector<Span> order = cut(m, step);
    if (!a.layout.structure.is_lower) std::reverse(order.begin(), order.end());
    const std::vector<Span> panels = cut(n, step);
    team.run(std::ssize(panels), [&](Worker& worker, Index task) {
      apply_to_panel(routine, worker, operation, alpha, a, b,
                     panels[static_cast<std::size_t>(task)], order);
    });
  });
}

}  // namespace netlib
