#pragma once

#include <array>

#include <clblast/detail/backends/nvidia/launches.hpp>
#include <clblast/kernels/nvidia/tensor_pack.hpp>

namespace clblast::inline v1::detail::nvidia {

// A factor that tensor cores cannot read where it lies is first packed into scratch.

/// A, or the transpose of B, so rows x k.
struct TensorFactor {
  Matrix matrix;
  Form form = Form::kPlain;
  bool expands = false;  ///< It is a complex A, each of whose rows becomes two real ones.
  bool along_k = false;
  bool suits_mma = false;    ///< cp.async can read it.
  bool suits_wgmma = false;  ///< TMA can read it.
};

using TensorFactors = std::array<TensorFactor, 2>;

inline TensorFactors factors_of(const GemmProblem& problem) {
  TensorFactors factors{{{problem.a, problem.a_form, is_complex(problem.a.format)},
                         {transpose(problem.b), problem.b_form}}};
  for (TensorFactor& factor : factors) {
    factor.along_k = runs_along_k(factor.matrix);
    const Matrix columns = memory_columns(factor.matrix);
    factor.suits_mma = columns.row_stride == 1 && copy_bytes(columns) >= kLeastAsyncBytes;
    factor.suits_wgmma = can_map(columns);
  }
  return factors;
}

/// Why tensor cores cannot read the factor where it lies, or null if they can.
inline const char* packing_reason(const TensorFactor& factor, const TensorShape& shape) {
  const Matrix& matrix = factor.matrix;
  if (terms(shape) > 1) return "floats are split into three terms";
  if (factor.form != Form::kPlain) return "tensor cores read only plain matrices";
  if (is_complex(matrix.format) && (factor.expands || matrix.conjugated || !factor.along_k))
    return "tensor cores multiply only real numbers";
  if (is_wgmma(shape) && element_bytes(matrix) != 2 && !factor.along_k)
    return "wgmma reads only 16-bit factors across k";
  if (is_wgmma(shape) ? factor.suits_wgmma : factor.suits_mma) return nullptr;
  if (shape.loads_elements && (factor.along_k || matrix.row_stride == 1)) return nullptr;
  return "the factor is not contiguous, or not aligned to 16 bytes";
}

inline bool needs_packing(const TensorFactors& factors, const TensorShape& shape) {
  return packing_reason(factors[0], shape) != nullptr ||
         packing_reason(factors[1], shape) != nullptr;
}

/// Whether all items of a batch are the same matrix.
constexpr bool is_shared(const BatchLayout& batch) {
  return batch.inner_stride == 0 && batch.outer_stride == 0;
}

/// Packed rows are padded to a multiple of this.
inline constexpr Index kPackedRowBytes = 128;

/// A block of a factor, once it is packed at offset 0 of scratch. Its sizes are the block's own,
/// though its rows may be expanded or split.
constexpr Matrix packed_block(const TensorFactor& factor, const TensorShape& shape, Index rows,
                              Index depth, Index items) {
  const Format format = factor_format(shape, factor.matrix.format);
  const Index pitch = round_up(depth, kPackedRowBytes / element_bytes(format)) * terms(shape);
  return {.rows = rows,
          .cols = depth,
          .row_stride = pitch,
          .in_scratch = true,
          .batch = {.inner_count = is_shared(factor.matrix.batch) ? 1 : items,
                    .inner_stride = saturated_product(pitch, factor.expands ? 2 * rows : rows)},
          .format = format};
}

/// The scratch that such a block takes, which is none if the factor needs no packing.
inline Index packed_bytes(const TensorFactor& factor, const TensorShape& shape, Index rows,
                          Index depth, Index items) {
  if (packing_reason(factor, shape) == nullptr) return 0;
  const Matrix block = packed_block(factor, shape, rows, depth, items);
  return saturated_product(block.batch.inner_stride,
                           block.batch.inner_count * element_bytes(block));
}

/// Packs the block of `factor` that starts at (`first_row`, `first_k`).
inline Launch pack_launch(const TensorFactor& factor, const Convolution* convolution,
                          const TensorShape& shape, Index first_row, Index first_k,
                          const Matrix& packed) {
  const Format format = factor.matrix.format;
  const FactorLayout source = factor_layout(factor.matrix, factor.form, 0);
  if (factor.form != Form::kPatches) convolution = nullptr;
  const Index tile = element_bytes(format) <= 4 ? 64 : 32;
  const Index padded_depth = packed.row_stride / terms(shape);
  const Index tiles = ceil_div(packed.rows, tile) * ceil_div(padded_depth, tile);
  const bool is_wide = factor_needs_wide_index(source.matrix, convolution);

  Launch launch(kernels::kTensorPack, {256, item_count(packed.batch) * tiles},
                {.arithmetic = kernels::arithmetic_in(accumulator_of(format), is_wide),
                 .a_format = format,
                 .b_format = format,
                 .output_format = packed.format,
                 .a_form = factor.form,
                 .b_form = Form::kPlain,
                 .a_conjugated = source.matrix.conjugated,
                 .a_along_k = source.along_k,
                 .a_access = source.access,
                 .expands = factor.expands,
                 .split_depth = terms(shape) > 1 ? tile_depth(shape, format) : 0,
                 .tile = tile,
                 .first_row = first_row,
                 .rows = packed.rows,
                 .first_k = first_k,
                 .depth = packed.cols,
                 .padded_depth = padded_depth,
                 .source = source.matrix,
                 .packed = packed,
                 .form = kernels::form_of(source.matrix.structure, convolution),
                 .batch = kernels::batching_of(tiles, source.matrix, {}, packed)});
  launch.reason = packing_reason(factor, shape);
  return launch;
}

}  // namespace clblast::inline v1::detail::nvidia
