#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/host_number.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/format.hpp>
#include <clblast/detail/core/kernel_text.hpp>

// Operands as plain values that own nothing. The public templates make them, and all code below
// those works on them.

namespace clblast::inline v1::detail {

/// A packet is the widest vector that one instruction of a GPU loads or stores.
inline constexpr Index kPacketBytes = 16;

/// The widest access that a kernel makes through a pointer cast.
inline constexpr Index kWidestAccess = 32;

/// What a kernel may assume of an operand's smaller stride. With kPackets it is 1, and the operand
/// is aligned for the widest loads and stores.
CLBLAST_DETAIL_ENUM(Access, kStrided, kContiguous, kPackets);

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
  bool is_result = false;  ///< It belongs to a Result, and so lives for only a few calls.
};

inline constexpr MemoryFacts kNoMemory{};

/// Which of BLAS's arrays holds a matrix.
CLBLAST_DETAIL_ENUM(Storage, kDense, kBand, kPacked);

/// What a triangle stands for.
CLBLAST_DETAIL_ENUM(Symmetry, kNone, kSymmetric, kHermitian);

/// Which elements of a matrix exist: (i, j) if -above <= i - j <= below.
struct Structure {
  Index below = kMaxIndex;
  Index above = kMaxIndex;
  /// Each row, or column, of a packed triangle has this many more elements than the one before.
  int row_growth = 0;
  int col_growth = 0;
  Storage storage = Storage::kDense;
  bool is_triangle = false;
  bool is_lower = false;       ///< Which triangle it is, if it is one.
  bool unit_diagonal = false;  ///< Ones stand in for a triangle's diagonal.

  bool operator==(const Structure&) const = default;
};

/// A range of rows, columns or items.
struct Span {
  Index first = 0;
  Index count = 0;

  bool operator==(const Span&) const = default;
};

/// The offsets of a listed batch's items from its first, in elements.
struct OffsetList {
  std::vector<Index> in_order;  ///< Both are empty if only the device knows the offsets.
  std::vector<Index> ascending;
  bool items_overlap = false;

  /// A kernel takes entry `first_entry + item`, clamps it, and multiplies it by `unit`.
  cl::Buffer on_device;
  Index first_entry = 0;
  Index least = -kMaxIndex;
  Index most = kMaxIndex;
  Index unit = 1;
};

/// Item i of a batch is (i % inner_count) inner_stride + (i / inner_count) outer_stride elements
/// from the first. A listed batch has its offsets in `list`, and each is a multiple of
/// `inner_stride`.
struct BatchLayout {
  int levels = 0;  ///< How deeply it nests. With 0, all items share the operand.
  Index inner_count = 1;
  Index inner_stride = 0;
  Index outer_count = 1;
  Index outer_stride = 0;
  bool is_listed = false;
  const OffsetList* list = nullptr;  ///< Null if the batch is strided, or its items are empty.
  /// If it is set, the batch consists of just these items. See `items_of`.
  std::optional<Span> window{};

  bool operator==(const BatchLayout&) const = default;
};

constexpr Index item_count(const BatchLayout& batch) {
  return batch.window ? batch.window->count : batch.inner_count * batch.outer_count;
}

constexpr Index first_item(const BatchLayout& batch) {
  return batch.window ? batch.window->first : 0;
}

constexpr bool only_device_knows(const BatchLayout& batch) {
  return batch.list != nullptr && batch.list->in_order.empty();
}

/// How a kernel finds an item, as `item_rule` in kernels/common/batch.hpp: the numbers of a
/// strided batch, or in their places a list's -most, unit and least. The first item comes last.
constexpr std::array<Index, 4> item_rule(const BatchLayout& batch) {
  if (const OffsetList* list = batch.list)
    return {-list->most, list->unit, list->least, list->first_entry + first_item(batch)};
  return {std::max<Index>(batch.inner_count, 1), batch.inner_stride, batch.outer_stride,
          first_item(batch)};
}

/// `item` counts from the first of the whole batch, whatever its window.
inline Index item_offset(const BatchLayout& batch, Index item) {
  if (only_device_knows(batch)) {
    fail(StatusCode::kInvalidValue,
         {"this call takes a batch's items one by one, so their offsets must be on the host"});
  }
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
  Format format = kOpaque<1>;

  bool operator==(const Matrix&) const = default;
};

constexpr Index element_bytes(const Matrix& matrix) { return element_bytes(matrix.format); }

/// The blocks that hold a matrix, as opaque elements. A matrix with blocks consists of whole ones,
/// which run along its stride of 1. Its batch's offsets count blocks already.
constexpr Matrix blocks_of(Matrix matrix) {
  const Index block = matrix.format->block;
  if (block == 1) return matrix;
  const bool along_rows = matrix.col_stride == 1;
  (along_rows ? matrix.cols : matrix.rows) /= block;
  (along_rows ? matrix.row_stride : matrix.col_stride) /= block;
  matrix.offset /= block;
  matrix.format = **matrix.format->opaque;
  return matrix;
}

/// Whether it may have any items but the one at its offset.
constexpr bool is_batch(const Matrix& matrix) {
  return item_count(matrix.batch) != 1 || matrix.batch.window || only_device_knows(matrix.batch);
}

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

/// The transpose, or the adjoint if `is_hermitian`. For a triangle of a symmetric or Hermitian
/// matrix, that is the other triangle, which stands for the same matrix.
constexpr Matrix mirrored(const Matrix& matrix, bool is_hermitian) {
  return conjugate_if(is_hermitian, transpose(matrix));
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

/// Whether every item of the matrix starts at a multiple of `elements` in its buffer.
constexpr bool starts_at_multiple(const Matrix& matrix, Index elements) {
  return matrix.offset % elements == 0 && matrix.batch.inner_stride % elements == 0 &&
         matrix.batch.outer_stride % elements == 0;
}

/// How far the last of `count` elements is from the first, saturated.
constexpr Index reach(Index count, Index stride) {
  return saturated_product(std::max<Index>(count - 1, 0), magnitude(stride));
}

/// Whether a size or a position within the matrix is too large for a kernel's `int`. The margin
/// lets kernels round a size up to whole tiles.
constexpr bool needs_wide_index(const Matrix& matrix) {
  constexpr Index kLimit = (Index{1} << 31) - (Index{1} << 16);
  Index span =
      saturated_sum(reach(matrix.rows, matrix.row_stride), reach(matrix.cols, matrix.col_stride));
  if (matrix.structure.storage == Storage::kPacked) {
    span =
        saturated_sum(span, reach(matrix.rows + matrix.cols, std::max(matrix.rows, matrix.cols)));
  }
  return std::max({span, matrix.rows, matrix.cols}) >= kLimit;
}

CLBLAST_DETAIL_ENUM(CoefficientSource, kHost, kDeviceReal, kDeviceComplex, kDeviceConjugate);

/// alpha or beta: a value from the host, or elements on the device.
struct Coefficient {
  using Source = CoefficientSource;

  HostNumber value{};
  Source source = Source::kHost;
  const MemoryFacts* memory = &kNoMemory;
  Index offset = 0;  ///< It counts real numbers, even if the element is complex.
  /// With one for each item of a batch: how many there are, and how many real numbers apart.
  std::optional<Index> count{};
  Index stride = 0;

  bool operator==(const Coefficient&) const = default;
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
