#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include <clblast/detail/compat/elements.hpp>
#include <clblast/detail/compat/shape.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/overlap.hpp>
#include <clblast/detail/core/structure.hpp>

namespace netlib {

using namespace clblast;
using namespace clblast::detail;
using compat::coefficient;
using compat::kTypeOf;

/// An operand in the program's memory.
struct HostArray {
  const void* data;  ///< Written to if the operand is an output.
  Format type;
  Shape shape;
  Index step;  ///< The leading dimension, or the increment.
};

template <class T>
HostArray array(const Shape& shape, const T* data, Index step = 1) {
  return {data, kTypeOf<T>, shape, step};
}

template <class T>
HostArray vector(Index size, const T* data, Index increment = 1) {
  return array(Shape::vector(size), data, increment);
}

/// Whether the leading dimension is one that BLAS allows.
inline bool has_valid_step(const HostArray& a) {
  return a.shape.is_packed() || a.step >= std::max<Index>(a.shape.line_length(), 1);
}

/// Where the elements are in the program's array. With a negative increment, the first is the last.
inline Matrix host_layout(const HostArray& a) {
  const Index first = a.step < 0 ? reach(a.shape.line_count(), a.step) : 0;
  return a.shape.describe(a.type, &kNoMemory, first, a.step);
}

/// Where they are on the device: in the same order, with no gaps between lines.
inline Matrix device_layout(const HostArray& a, const MemoryFacts* memory = &kNoMemory) {
  return a.shape.describe(a.type, memory, 0, a.shape.line_length());
}

inline Index device_bytes(const HostArray& a) {
  return saturated_product(a.shape.extent(a.shape.line_length()), element_bytes(a.type));
}

/// Whether the program's array is laid out as the device's, and holds nothing but the operand.
inline bool is_one_run(const HostArray& a) {
  const Matrix host = host_layout(a);
  return a.shape.is_packed() || (is_general(host) && is_same_view(host, device_layout(a)));
}

/// A dense matrix or triangle in the program's memory, or a tile of one.
struct HostMatrix {
  const void* data;  ///< Written to if the operand is an output.
  Matrix layout;
};

inline HostMatrix dense(const HostArray& a) { return {a.data, host_layout(a)}; }

/// The same matrix from the start of other memory, in the same order, with no gaps between lines.
inline Matrix without_gaps(Matrix matrix, const MemoryFacts* memory = &kNoMemory) {
  const bool by_columns = runs_down_columns(matrix);
  matrix.memory = memory;
  matrix.offset = 0;
  matrix.row_stride = by_columns ? 1 : matrix.cols;
  matrix.col_stride = by_columns ? matrix.rows : 1;
  return matrix;
}

/// What it takes with no gaps.
inline std::size_t bytes_of(const HostMatrix& a) {
  return static_cast<std::size_t>(a.layout.rows * a.layout.cols * element_bytes(a.layout));
}

/// Copies the elements that a matrix stores, and no others, between two layouts of it.
inline void copy_elements(Format type, const void* source, Matrix from, void* destination,
                          Matrix to) {
  if (!runs_down_columns(to) && to.cols > 1) {
    from = transpose(from);
    to = transpose(to);
  }
  const Index size = element_bytes(type);
  const Structure stored = clamped(to).structure;
  for (Index col = 0; col < to.cols; ++col) {
    const Index first = std::max<Index>(col - stored.above, 0);
    const Span rows{first, std::min(col + stored.below + 1, to.rows) - first};
    const Matrix in = part(from, rows, {col, 1});
    const Matrix out = part(to, rows, {col, 1});
    const Index run = in.row_stride == 1 && out.row_stride == 1 ? rows.count : 1;
    for (Index row = 0; row < rows.count; row += run) {
      std::memcpy(static_cast<std::byte*>(destination) + (out.offset + row * out.row_stride) * size,
                  static_cast<const std::byte*>(source) + (in.offset + row * in.row_stride) * size,
                  static_cast<std::size_t>(run * size));
    }
  }
}

}  // namespace netlib
