#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ostream>
#include <random>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/reference.hpp"

namespace test {

using ComplexFloat = std::complex<float>;
using ComplexDouble = std::complex<double>;

#define ALL_ELEMENT_TYPES float, double, ComplexFloat, ComplexDouble, Half, BFloat16

inline constexpr long double kNotANumber = std::numeric_limits<long double>::quiet_NaN();

enum class Data {
  kIntegers,  ///< Every sum is exact, so the result must be.
  kRandom,    ///< The result must be within the bound of any order of summation.
};

enum class Order {
  kColumns,
  kRows,
  kScattered,  ///< No unit stride, and the rows descend.
};

/// How a matrix lies in its buffer. There is always a margin around it, and between its lines.
struct Placement {
  Order order = Order::kColumns;
  bool aligned = false;  ///< Its offset and leading dimension are multiples of four; else odd.
  bool conjugated = false;
};

inline std::ostream& operator<<(std::ostream& out, const Placement& placement) {
  constexpr std::array kOrders{"columns", "rows", "scattered"};
  return out << kOrders.at(static_cast<std::size_t>(placement.order))
             << (placement.aligned ? ", aligned" : "")
             << (placement.conjugated ? ", conjugated" : "");
}

/// Rounds; a real type takes the real part.
template <class T>
T narrowed(Exact value) {
  if constexpr (clblast::ComplexElement<T>) {
    return T(value);
  } else {
    return static_cast<T>(value.real());
  }
}

template <class T>
Exact widened(T value) {
  return Exact(static_cast<clblast::Scalar<T>>(value));
}

/// Values that T holds exactly.
template <class T>
HostMatrix make_matrix(std::int64_t rows, std::int64_t cols, Data data, std::mt19937& random) {
  const auto draw = [&] {
    return data == Data::kIntegers ? std::uniform_int_distribution(-3, 3)(random)
                                   : std::uniform_real_distribution(-1.0, 1.0)(random);
  };
  HostMatrix matrix{rows, cols, std::vector<Exact>(static_cast<std::size_t>(rows * cols))};
  for (Exact& element : matrix.elements) element = widened(narrowed<T>({draw(), draw()}));
  return matrix;
}

/// A matrix on the device, in a buffer whose other elements all hold `margin`. It moves whole
/// buffers and does its own indexing, so it does not rely on the library's views.
template <class T>
class PlacedMatrix {
 public:
  PlacedMatrix(const clblast::Queue& queue, const HostMatrix& matrix, Placement placement, T margin)
      : rows_(matrix.rows), cols_(matrix.cols), conjugated_(placement.conjugated), margin_(margin) {
    const auto padded = [&](std::int64_t size) {
      return size / 4 * 4 + (placement.aligned ? 4 : 5);
    };
    offset_ = padded(12);
    std::int64_t span = 0;
    if (placement.order == Order::kColumns) {
      col_stride_ = padded(rows_);
      span = col_stride_ * cols_;
    } else if (placement.order == Order::kRows) {
      row_stride_ = padded(cols_);
      span = row_stride_ * rows_;
    } else {
      row_stride_ = -2;
      col_stride_ = padded(2 * rows_);
      offset_ += 2 * rows_;
      span = col_stride_ * cols_;
    }

    std::vector<T> stored(static_cast<std::size_t>(offset_ + span + 8), margin);
    for (std::size_t i = 0; i < matrix.elements.size(); ++i) {
      stored[position(i)] = narrowed<T>(as_viewed(matrix.elements[i]));
    }
    buffer_ = clblast::Buffer<T>(queue, stored);
  }

  clblast::MatrixView<T> view() {
    const auto matrix = buffer_.strided_matrix(rows_, cols_, row_stride_, col_stride_, offset_);
    return conjugated_ ? conjugated(matrix) : matrix;
  }

  struct Contents {
    std::vector<Exact> elements;
    std::size_t damaged_margins = 0;
  };

  [[nodiscard]] Contents read(const clblast::Queue& queue) const {
    std::vector<T> stored = buffer_.read(queue);
    Contents contents;
    for (std::size_t i = 0; i < static_cast<std::size_t>(rows_ * cols_); ++i) {
      contents.elements.push_back(as_viewed(widened(stored[position(i)])));
      stored[position(i)] = margin_;
    }
    for (const T& value : stored) contents.damaged_margins += value == margin_ ? 0U : 1U;
    return contents;
  }

 private:
  [[nodiscard]] Exact as_viewed(Exact value) const {
    return conjugated_ ? std::conj(value) : value;
  }

  [[nodiscard]] std::size_t position(std::size_t column_major_index) const {
    const auto index = static_cast<std::int64_t>(column_major_index);
    return static_cast<std::size_t>(offset_ + index % rows_ * row_stride_ +
                                    index / rows_ * col_stride_);
  }

  std::int64_t rows_;
  std::int64_t cols_;
  std::int64_t row_stride_ = 1;
  std::int64_t col_stride_ = 1;
  std::int64_t offset_ = 0;
  bool conjugated_;
  T margin_;
  clblast::Buffer<T> buffer_;
};

}  // namespace test
