#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include <clblast/batch.hpp>
#include <clblast/buffer.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/core/slicing.hpp>
#include <clblast/storage/formats.hpp>

namespace clblast::inline v1 {

/// A matrix of weights that a buffer stores in blocks. Sizes and positions count weights, but the
/// stride of a `batch` counts blocks. A small value that keeps its memory alive. With a const Block
/// it cannot be written.
template <class Block>
class QuantizedView : public detail::ViewBase<Block> {
 public:
  using value_type = std::remove_const_t<Block>;

  /// A 0x0 matrix.
  QuantizedView() = default;

  QuantizedView(const QuantizedView&) = default;
  QuantizedView& operator=(const QuantizedView&) & = default;

  template <class Mutable>
    requires detail::AddsConst<Block, Mutable>
  QuantizedView(const QuantizedView<Mutable>& other)
      : detail::ViewBase<Block>(detail::Internals::of(other)) {}

  [[nodiscard]] QuantizedView<const Block> as_const() const { return *this; }

  [[nodiscard]] std::int64_t rows() const { return this->shape().rows; }
  [[nodiscard]] std::int64_t cols() const { return this->shape().cols; }

  /// The `rows` x `cols` part whose first weight is (row, col). It must consist of whole blocks.
  [[nodiscard]] QuantizedView block(std::int64_t row, std::int64_t col, std::int64_t rows,
                                    std::int64_t cols) const {
    const detail::Matrix part = detail::block("block", this->shape(), row, col, rows, cols);
    const bool along_rows = part.col_stride == 1;
    if (((along_rows ? col | cols : row | rows) % Block::kWeights) != 0) {
      detail::fail(StatusCode::kInvalidDimension,
                   {"block: ", rows, "x", cols, " at (", row, ", ", col,
                    ") cuts through the blocks, which have ", Block::kWeights, " weights of a ",
                    along_rows ? "row" : "column"});
    }
    return this->template view<QuantizedView>(part);
  }

 private:
  friend detail::Internals;

  QuantizedView(detail::Internals /*key*/, const detail::Region& region)
      : detail::ViewBase<Block>(region) {}
};

namespace detail {

template <class Block>
inline constexpr bool kIsBatchable<QuantizedView<Block>> = true;

inline Matrix quantized_matrix(Matrix blocks, Format format, Index rows, Index cols) {
  const Index weights = format->block;
  if (std::min(rows, cols) < 0 || cols % weights != 0) {
    fail(StatusCode::kInvalidDimension,
         {"quantized: a ", rows, "x", cols, " matrix of ", format->name, " needs whole blocks of ",
          weights, " weights in each row"});
  }
  const Index needed = saturated_product(rows, cols / weights);
  if (blocks.rows != needed) {
    fail(StatusCode::kInvalidDimension,
         {"quantized: a ", rows, "x", cols, " matrix of ", format->name, " has ", needed,
          " blocks, and not ", blocks.rows});
  }
  if ((needed > 1 && blocks.row_stride != 1) || blocks.memory->alignment < 2) {
    fail(StatusCode::kInvalidValue,
         {"quantized: the blocks must follow each other, in a buffer at an even address"});
  }
  return {.memory = blocks.memory,
          .offset = blocks.offset * weights,
          .rows = rows,
          .cols = cols,
          .row_stride = std::max(cols, weights),
          .format = format};
}

}  // namespace detail

/// The rows x cols matrix that these blocks hold, one row after another, as a GGUF tensor does.
template <detail::BlockFormat Block>
[[nodiscard]] QuantizedView<Block> quantized(const VectorView<Block>& blocks, std::int64_t rows,
                                             std::int64_t cols) {
  detail::Region region = detail::Internals::of(blocks);
  region.matrix =
      detail::quantized_matrix(region.matrix, detail::StorageTraits<Block>::kFormat, rows, cols);
  return detail::Internals::make<QuantizedView<Block>>(region);
}

template <detail::BlockFormat Block>
[[nodiscard]] QuantizedView<Block> quantized(Buffer<Block>& blocks, std::int64_t rows,
                                             std::int64_t cols) {
  return quantized(blocks.vector(), rows, cols);
}

template <detail::BlockFormat Block>
[[nodiscard]] QuantizedView<const Block> quantized(const Buffer<Block>& blocks, std::int64_t rows,
                                                   std::int64_t cols) {
  return quantized(blocks.vector(), rows, cols);
}

/// Its blocks then run down its columns.
template <class Block>
[[nodiscard]] QuantizedView<Block> transposed(QuantizedView<Block> matrix) {
  detail::Matrix& shape = detail::Internals::of(matrix).matrix;
  shape = detail::transpose(shape);
  return matrix;
}

}  // namespace clblast::inline v1
