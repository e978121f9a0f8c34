#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <clblast/detail/base/host_number.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>

// Operands as plain values, with no element type and no ownership. Public templates make them, and
// all code below works on them.

namespace clblast::inline v1::detail {

/// What one instruction of a GPU moves.
inline constexpr Index kPacketBytes = 16;

/// The widest access that a kernel makes through a pointer cast.
inline constexpr Index kWidestAccess = 32;

/// Where a buffer's bytes are. Several handles may name the same ones: the sub-buffers of one
/// parent, or buffers that are laid over one host array.
struct Location {
  cl_mem allocation = nullptr;  ///< The parent, or the buffer itself. Null for the host's memory.
  Index first_byte = 0;         ///< Counted in the allocation; on the host, the address.
};

/// What checks and planners need to know of a buffer.
struct MemoryFacts {
  cl_mem handle = nullptr;  ///< Null for an empty buffer.
  cl_context context = nullptr;
  Index bytes = 0;
  Index alignment = kWidestAccess;  ///< Less only for a buffer laid over the user's host array.
  bool kernels_may_read = true;
  bool kernels_may_write = true;
  Location location{};
};

inline constexpr MemoryFacts kNoMemory{};

/// Which of BLAS's arrays holds a matrix. The values are the kernels' too.
enum class Storage { kDense = 0, kBand = 1, kPacked = 2 };

/// What a triangle stands for. The values are the kernels' too.
enum class Symmetry { kNone = 0, kSymmetric = 1, kHermitian = 2 };

/// Which elements of a matrix exist: (i, j) if -above <= i - j <= below.
struct Structure {
  Index below = kMaxIndex;
  Index above = kMaxIndex;
  /// Each row, or column, of a packed triangle has this many more elements than the one before.
  int row_growth = 0;
  int col_growth = 0;
  Storage storage = Storage::kDense;
  bool is_triangle = false;
  bool is_lower = false;       ///< Of a triangle.
  bool unit_diagonal = false;  ///< Of a triangle: ones stand in for the diagonal.
};

/// Rows, columns or items.
struct Span {
  Index first = 0;
  Index count = 0;
};

/// The offsets of a listed batch's items from its first, in elements.
struct OffsetList {
  std::vector<Index> in_order;
  std::vector<Index> ascending;
  bool items_overlap = false;
  cl::Buffer on_device;  ///< A copy of `in_order`.
};

/// Item i of a batch is (i % inner_count) inner_stride + (i / inner_count) outer_stride elements
/// from the first. A listed batch has its offsets in `list`, and each is a multiple of
/// `inner_stride`.
struct BatchLayout {
  int levels = 0;  ///< With none, all items share the operand.
  Index inner_count = 1;
  Index inner_stride = 0;
  Index outer_count = 1;
  Index outer_stride = 0;
  bool is_listed = false;
  const OffsetList* list = nullptr;  ///< Null if the batch is strided, or its items are empty.
  /// A planner may take just these of the items.
  std::optional<Span> window{};
};

constexpr Index item_count(const BatchLayout& batch) {
  return batch.window ? batch.window->count : batch.inner_count * batch.outer_count;
}

inline Index item_offset(const BatchLayout& batch, Index item) {
  if (batch.list != nullptr) return batch.list->in_order[static_cast<std::size_t>(item)];
  return item % batch.inner_count * batch.inner_stride +
         item / batch.inner_count * batch.outer_stride;
}

/// Element (i, j) is at offset + i row_stride + j col_stride, and if it is packed, a further
/// (row_growth i (i + 1) + col_growth j (j + 1)) / 2. A vector is one column.
struct Matrix {
  const MemoryFacts* memory = &kNoMemory;
  Index offset = 0;
  Index rows = 0;
  Index cols = 0;
  Index row_stride = 1;
  Index col_stride = 1;
  bool conjugated = false;
  bool in_scratch = false;  ///< It lies in the call's scratch buffer instead of `memory`.
  Structure structure{};
  BatchLayout batch{};
  Index element_bytes = 1;  ///< Of a user's operand. Planners leave it alone for their scratch.
};

constexpr bool is_empty(const Matrix& matrix) { return matrix.rows == 0 || matrix.cols == 0; }

constexpr Matrix transpose(Matrix matrix) {
  std::swap(matrix.rows, matrix.cols);
  std::swap(matrix.row_stride, matrix.col_stride);
  Structure& structure = matrix.structure;
  std::swap(structure.below, structure.above);
  std::swap(structure.row_growth, structure.col_growth);
  structure.is_lower = !structure.is_lower;
  return matrix;
}

constexpr Matrix conjugate_if(bool wanted, Matrix matrix) {
  matrix.conjugated = matrix.conjugated != wanted;
  return matrix;
}

/// Whether it is neither a band nor a triangle.
constexpr bool is_general(const Matrix& matrix) {
  return matrix.structure.below == kMaxIndex && matrix.structure.above == kMaxIndex;
}

/// Whether stepping down a column moves less far in memory than stepping along a row.
constexpr bool runs_down_columns(const Matrix& matrix) {
  if (matrix.structure.storage == Storage::kPacked) return matrix.structure.col_growth != 0;
  if (matrix.cols == 1) return matrix.rows == 1 || magnitude(matrix.row_stride) == 1;
  if (matrix.rows == 1) return magnitude(matrix.col_stride) != 1;
  return magnitude(matrix.row_stride) <= magnitude(matrix.col_stride);
}

/// How far the last of `count` elements is from the first, saturated.
constexpr Index reach(Index count, Index stride) {
  return saturated_product(std::max<Index>(count - 1, 0), magnitude(stride));
}

/// alpha or beta: a value from the host, or elements on the device.
struct Coefficient {
  /// The values are the kernels' too.
  enum class Source { kHost = 0, kDeviceReal = 1, kDeviceComplex = 2, kDeviceConjugate = 3 };

  HostNumber value{};
  Source source = Source::kHost;
  const MemoryFacts* memory = &kNoMemory;
  Index offset = 0;  ///< In real numbers, also where the element is complex.
  /// With one for each item of a batch: how many there are, and how many real numbers apart.
  std::optional<Index> count{};
  Index stride = 0;
};

constexpr bool is_known(const Coefficient& coefficient, double value) {
  return coefficient.source == Coefficient::Source::kHost && coefficient.value == value;
}

constexpr Coefficient conjugate_if(bool wanted, Coefficient coefficient) {
  using Source = Coefficient::Source;
  if (!wanted) return coefficient;
  coefficient.value = coefficient.value.conjugate();
  if (coefficient.source == Source::kDeviceComplex) {
    coefficient.source = Source::kDeviceConjugate;
  } else if (coefficient.source == Source::kDeviceConjugate) {
    coefficient.source = Source::kDeviceComplex;
  }
  return coefficient;
}

}  // namespace clblast::inline v1::detail
