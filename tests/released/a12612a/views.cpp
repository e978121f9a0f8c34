// This file makes every kind of buffer and view, and moves data through each.

#include <array>
#include <complex>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "check.hpp"
#include "typed_api.hpp"

namespace {

using namespace clblast;
using namespace released;

constexpr Layout kRows = Layout::kRowMajor;
constexpr Layout kCols = Layout::kColMajor;

/// Uses every transfer of a buffer or view whose array on the host has four elements.
template <class View, class... Order>
void transfers(const Queue& q, View&& view, Order... layout) {
  view.write(q, {4, 3, 2, 1}, layout...);
  check_values(view.read(q, layout...), {4, 3, 2, 1});
  const std::vector<float> first{1, 2, 3, 4};
  const std::vector<float> second{5, 6, 7, 8};
  std::vector<float> host(4);
  view.write(q, first, layout...);
  view.read(q, host, layout...);
  check(host == first);
  view.write_async(q, second, layout...).wait();
  view.read_async(q, std::span(host), layout...).wait();
  check(host == second);
}

void buffers(const Queue& q) {
  Buffer<float> buffer;
  check(buffer.empty() && buffer.native().get() == nullptr);
  buffer = Buffer<float>(q, 4);
  check(buffer.size() == 4);
  transfers(q, buffer);
  const Buffer<float> moved(std::move(buffer));
  check_values(Buffer<float>(moved.native()).read(q), {5, 6, 7, 8});

  const std::array<float, 2> host{1, 2};
  check_values(Buffer(q, host).read(q), {1, 2});
  check_values(Buffer<float>(q, std::span<const float>(host)).read(q), {1, 2});
  check(Buffer<float>(q, host.size()).size() == 2);
  check(Buffer<std::int64_t>(q, {7, 8}).read(q).back() == 8);
  check(Buffer<Extent>(q, {Extent{2, 3}}).read(q).front().width == 3);
}

/// Makes each view of a buffer that holds 0 to 7. It may be const.
template <class Floats>
void views_of(const Queue& q, Floats& buffer) {
  check(buffer.vector().size() == 8 && buffer.as_const().size() == 8);
  check(as_const(buffer).size() == 8 && conjugated(buffer).size() == 8);
  check_values(buffer.slice(1, 2).read(q), {1, 2});
  check_values(buffer.slice(1, 3, 2).read(q), {1, 3, 5});
  check(buffer.reversed().scalar(0).read(q) == 7 && buffer.scalar(2).read(q) == 2);
  check_values(buffer.matrix(2, 2, kRows).read(q, kCols), {0, 2, 1, 3});
  check_values(buffer.matrix(2, 2, kCols, 3).read(q, kCols), {0, 1, 3, 4});
  check_values(buffer.matrix(2, 2, kCols, std::nullopt, 1).read(q, kCols), {1, 2, 3, 4});
  check_values(buffer.strided_matrix(2, 2, 2, 4).read(q, kCols), {0, 2, 4, 6});
  check_values(buffer.strided_matrix(2, 2, -1, 0, 3).read(q, kCols), {3, 2, 3, 2});
  check_values(buffer.band_matrix(2, 2, 1, 0, kCols).read(q, kCols), {0, 1, 2, 0});
  check_values(buffer.band_matrix(2, 2, 1, 0, kCols, 3, 1).read(q, kCols), {1, 2, 4, 0});
  check_values(buffer.packed_matrix(2, Triangle::kUpper, kCols).read(q, kCols), {0, 1, 2});
  check_values(buffer.packed_matrix(2, Triangle::kLower, kRows, 4).read(q, kRows), {4, 5, 6});
  const VectorView<const float> whole = buffer;
  check(whole.native().get() == buffer.native().get());
}

void vectors_and_scalars(const Queue& q) {
  Buffer<float> buffer(q, 8);
  VectorView<float> x;
  check(x.empty());
  x = buffer;
  x = x.slice(1, 4, 2);
  transfers(q, x);
  const VectorView<const float> input = x;
  check(input.size() == 4 && input.offset() == 1 && input.stride() == 2);
  check_values(as_const(x).reversed().slice(0, 2).read(q), {8, 7});
  check(x.as_const().scalar(1).read(q) == 6);

  ScalarView<float> scalar = x.scalar(0);
  scalar = x.scalar(1);
  scalar.write(q, 9);
  const ScalarView<const float> fixed = scalar;
  check(fixed.read(q) == 9 && fixed.offset() == 3 && !fixed.is_conjugated());
  const float sent = 10;
  float received = 0;
  scalar.write_async(q, sent).wait();
  scalar.as_const().read_async(q, received).wait();
  check(received == sent && as_const(scalar).native().get() == buffer.native().get());
}

void matrices(const Queue& q) {
  Buffer<float> buffer(q, {1, 2, 3, 4, 5, 6});
  MatrixView<float> a;
  check(a.empty());
  a = buffer.matrix(2, 3, kRows);
  const MatrixView<const float> input = a;
  check(input.rows() == 2 && input.cols() == 3);
  check(a.as_const().row_stride() == 3 && as_const(a).col_stride() == 1);
  check_values(a.row(1).read(q), {4, 5, 6});
  check_values(a.col(1).read(q), {2, 5});
  check_values(a.diagonal().read(q), {1, 5});
  check(a.scalar(1, 2).read(q) == 6 && a.block(0, 1, 2, 2).offset() == 1);
  check_values(transposed(a).read(q, kCols), {1, 2, 3, 4, 5, 6});
  transfers(q, a.block(0, 1, 2, 2), kCols);

  using Complex = std::complex<float>;
  Buffer<Complex> z(q, {Complex(1, 2), Complex(3, 4)});
  check(conjugated(z).is_conjugated() && conjugated(z.scalar(1)).read(q) == Complex(3, -4));
  const MatrixView<Complex> row = adjoint(z.matrix(2, 1, kCols));
  check(row.rows() == 1 && row.read(q, kCols).front() == Complex(1, -2));
}

void bands_and_triangles(const Queue& q) {
  Buffer<float> buffer(q, {1, 2, 3, 4});
  const auto a = buffer.matrix(2, 2, kCols);
  check_values(upper(a).read(q, kCols), {1, 0, 3, 4});
  check_values(lower(a).read(q, kCols), {1, 2, 0, 4});
  check_values(unit_upper(a).read(q, kCols), {1, 0, 3, 1});
  check_values(unit_lower(a).read(q, kCols), {1, 2, 0, 1});
  TriangleView<float> half = upper(a);
  half = adjoint(half);
  half.write(q, {5, 6, 7, 8}, kCols);
  check_values(buffer.read(q), {5, 2, 6, 8});
  const TriangleView<const float> input = half;
  check(input.triangle() == Triangle::kLower && input.bandwidth() == 1 && input.rows() == 2);
  check(unit_lower(half).as_const().has_unit_diagonal());
  check(as_const(buffer.packed_matrix(2, Triangle::kUpper, kCols)).is_packed());

  BandView<float> band = buffer.band_matrix(2, 2, 1, 0, kCols);
  band = transposed(band);
  const BandView<const float> fixed = band;
  check(fixed.below() == 0 && band.as_const().above() == 1 && as_const(band).cols() == 2);
  check(upper(band).is_band() && upper(conjugated(band)).bandwidth() == 1);
  transfers(q, buffer.band_matrix(4, 4, 0, 0, kCols), kCols);
}

void batches(const Queue& q) {
  Buffer<float> buffer(q, 32);
  const auto a = buffer.matrix(2, 2, kCols);
  Batch<MatrixView<float>> items = batch(a, 2, 4);
  check(items.count() == 2 && items.item(1).offset() == 4);
  check(batch(items, 2, 16).count() == 4 && batch(items, 2, 16).item(3).offset() == 20);
  items = batch(a, {8, 0, 4});
  check(items.as_const().count() == 3 && as_const(items).item(0).offset() == 8);
  check(batch(buffer.slice(0, 2), std::vector<int>{0, 6}).item(1).offset() == 6);
  check(batch(upper(a), 2, 4).item(1).triangle() == Triangle::kUpper);
  check(transposed(items).item(0).row_stride() == 2 && adjoint(items).item(0).row_stride() == 2);
  check(conjugated(items).count() == 3);
  check(upper(items).item(0).triangle() == Triangle::kUpper);
  check(lower(items).item(0).triangle() == Triangle::kLower);
  check(unit_upper(items).item(0).has_unit_diagonal());
  check(unit_lower(items).item(0).has_unit_diagonal());
}

}  // namespace

void released::use_views() {
  const Queue q{default_device()};
  buffers(q);
  Buffer<float> counting(q, {0, 1, 2, 3, 4, 5, 6, 7});
  views_of(q, counting);
  views_of(q, std::as_const(counting));
  vectors_and_scalars(q);
  matrices(q);
  bands_and_triangles(q);
  batches(q);
}
