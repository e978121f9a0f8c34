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
  kSigns,     ///< -1, 0 and 1, whose sums even 16 bits hold.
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
  bool aligned = false;  ///< Its offset and leading dimension are multiples of eight; else odd.
  bool conjugated = false;
  bool paired = false;  ///< They are even instead of odd, though no multiples of four.
};

inline std::ostream& operator<<(std::ostream& out, const Placement& placement) {
  constexpr std::array kOrders{"columns", "rows", "scattered"};
  return out << kOrders.at(static_cast<std::size_t>(placement.order))
             << (placement.aligned ? ", aligned" : "") << (placement.paired ? ", paired" : "")
             << (placement.conjugated ? ", conjugated" : "");
}

using clblast::detail::Storage;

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
    if (data == Data::kRandom) return std::uniform_real_distribution(-1.0, 1.0)(random);
    const int largest = data == Data::kSigns ? 1 : 3;
    return static_cast<double>(std::uniform_int_distribution(-largest, largest)(random));
  };
  HostMatrix matrix{rows, cols, std::vector<Exact>(static_cast<std::size_t>(rows * cols))};
  for (Exact& element : matrix.elements) element = widened(narrowed<T>({draw(), draw()}));
  return matrix;
}

/// Which elements of a matrix are stored, and in which of BLAS's arrays.
struct Pattern {
  static constexpr std::int64_t kAll = std::int64_t{1} << 40;

  Storage storage = Storage::kDense;
  std::int64_t below = kAll;
  std::int64_t above = kAll;
  bool is_unit = false;

  /// Of a triangle. One that is just a diagonal counts as lower.
  [[nodiscard]] bool is_lower() const { return above == 0; }

  [[nodiscard]] bool stores(std::int64_t row, std::int64_t col) const {
    return row - col <= below && col - row <= above && !(is_unit && row == col);
  }
};

inline std::ostream& operator<<(std::ostream& out, const Pattern& pattern) {
  constexpr std::array kStorages{"dense", "band", "packed"};
  return out << kStorages.at(static_cast<std::size_t>(pattern.storage)) << ' ' << pattern.below
             << '/' << pattern.above << (pattern.is_unit ? " unit" : "");
}

/// Where each element lies in a buffer, by BLAS's own formulas. Only a dense matrix can be
/// scattered.
class Arrangement {
 public:
  Arrangement(std::int64_t row_count, std::int64_t col_count, Placement placement, Pattern stored);

  /// -1 if the element is not stored.
  [[nodiscard]] std::int64_t position(std::int64_t row, std::int64_t col) const;

  std::int64_t rows;
  std::int64_t cols;
  Pattern pattern;
  clblast::Layout layout;
  std::int64_t row_stride = 1;
  std::int64_t col_stride = 1;
  std::int64_t band_pitch = 0;
  std::int64_t offset = 0;
  std::int64_t buffer_size = 0;
};

struct Contents {
  std::vector<Exact> elements;  ///< Zero where nothing is stored.
  std::size_t damaged_margins = 0;
};

/// A matrix on the device, in a buffer whose other elements all hold `margin`. It moves whole
/// buffers and does its own indexing, so it does not rely on the library's views.
template <class T>
class PlacedMatrix {
 public:
  PlacedMatrix(const clblast::Queue& queue, const HostMatrix& matrix, Placement placement, T margin,
               Pattern pattern = {});

  clblast::MatrixView<T> view();
  clblast::BandView<T> band();
  clblast::TriangleView<T> triangle();

  [[nodiscard]] Contents read(const clblast::Queue& queue) const;

 private:
  Arrangement at_;
  bool conjugated_;
  T margin_;
  clblast::Buffer<T> buffer_;
};

}  // namespace test
