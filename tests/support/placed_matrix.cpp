#include "support/placed_matrix.hpp"

#include <utility>

namespace test {

using clblast::Layout;

Arrangement::Arrangement(std::int64_t row_count, std::int64_t col_count, Placement placement,
                         Pattern stored)
    : rows(row_count),
      cols(col_count),
      pattern(stored),
      layout(placement.order == Order::kRows ? Layout::kRowMajor : Layout::kColMajor) {
  const std::int64_t padding = placement.aligned ? 8 : placement.paired ? 10 : 9;
  const auto padded = [&](std::int64_t size) { return size / 8 * 8 + padding; };
  offset = padded(12);
  std::int64_t span = 0;
  if (pattern.storage == Storage::kPacked) {
    span = rows * (rows + 1) / 2;
  } else if (pattern.storage == Storage::kBand) {
    band_pitch = padded(pattern.below + pattern.above + 1);
    span = band_pitch * (layout == Layout::kRowMajor ? rows : cols);
  } else if (placement.order == Order::kColumns) {
    col_stride = padded(rows);
    span = col_stride * cols;
  } else if (placement.order == Order::kRows) {
    row_stride = padded(cols);
    span = row_stride * rows;
  } else {
    row_stride = -2;
    col_stride = padded(2 * rows);
    offset += 2 * rows;
    span = col_stride * cols;
  }
  buffer_size = offset + span + 8;
}

std::int64_t Arrangement::position(std::int64_t row, std::int64_t col) const {
  if (!pattern.stores(row, col)) return -1;
  if (pattern.storage == Storage::kDense) return offset + row * row_stride + col * col_stride;

  // A row-major array is the column-major one of the transpose.
  const bool by_rows = layout == Layout::kRowMajor;
  if (by_rows) std::swap(row, col);
  const std::int64_t above = by_rows ? pattern.below : pattern.above;
  if (pattern.storage == Storage::kBand) return offset + above + row - col + col * band_pitch;
  return offset + row + (above > 0 ? col * (col + 1) / 2 : col * (2 * rows - col - 1) / 2);
}

template <class T>
PlacedMatrix<T>::PlacedMatrix(const clblast::Queue& queue, const HostMatrix& matrix,
                              Placement placement, T margin, Pattern pattern)
    : at_(matrix.rows, matrix.cols, placement, pattern),
      conjugated_(placement.conjugated),
      margin_(margin) {
  std::vector<T> stored(static_cast<std::size_t>(at_.buffer_size), margin);
  for (std::int64_t col = 0; col < at_.cols; ++col) {
    for (std::int64_t row = 0; row < at_.rows; ++row) {
      const std::int64_t position = at_.position(row, col);
      if (position < 0) continue;
      const Exact value = matrix(row, col);
      stored[static_cast<std::size_t>(position)] =
          narrowed<T>(conjugated_ ? std::conj(value) : value);
    }
  }
  buffer_ = clblast::Buffer<T>(queue, stored);
}

template <class T>
clblast::MatrixView<T> PlacedMatrix<T>::view() {
  const auto matrix =
      buffer_.strided_matrix(at_.rows, at_.cols, at_.row_stride, at_.col_stride, at_.offset);
  return conjugated_ ? conjugated(matrix) : matrix;
}

template <class T>
clblast::BandView<T> PlacedMatrix<T>::band() {
  const auto matrix = buffer_.band_matrix(at_.rows, at_.cols, at_.pattern.below, at_.pattern.above,
                                          at_.layout, at_.band_pitch, at_.offset);
  return conjugated_ ? conjugated(matrix) : matrix;
}

template <class T>
clblast::TriangleView<T> PlacedMatrix<T>::triangle() {
  const Pattern& pattern = at_.pattern;
  const auto name = [&](const auto& matrix) {
    if (pattern.is_lower()) return pattern.is_unit ? unit_lower(matrix) : lower(matrix);
    return pattern.is_unit ? unit_upper(matrix) : upper(matrix);
  };
  if (pattern.storage == Storage::kDense) return name(view());
  if (pattern.storage == Storage::kBand) return name(band());
  const auto packed = buffer_.packed_matrix(
      at_.rows, pattern.is_lower() ? clblast::Triangle::kLower : clblast::Triangle::kUpper,
      at_.layout, at_.offset);
  return name(conjugated_ ? conjugated(packed) : packed);
}

template <class T>
Contents PlacedMatrix<T>::read(const clblast::Queue& queue) const {
  std::vector<T> stored = buffer_.read(queue);
  Contents contents;
  for (std::int64_t col = 0; col < at_.cols; ++col) {
    for (std::int64_t row = 0; row < at_.rows; ++row) {
      const std::int64_t position = at_.position(row, col);
      Exact value = 0;
      if (position >= 0)
        value = widened(std::exchange(stored[static_cast<std::size_t>(position)], margin_));
      contents.elements.push_back(conjugated_ ? std::conj(value) : value);
    }
  }
  for (const T& value : stored) contents.damaged_margins += value == margin_ ? 0U : 1U;
  return contents;
}

template class PlacedMatrix<float>;
template class PlacedMatrix<double>;
template class PlacedMatrix<ComplexFloat>;
template class PlacedMatrix<ComplexDouble>;
template class PlacedMatrix<clblast::Half>;
template class PlacedMatrix<clblast::BFloat16>;

}  // namespace test
