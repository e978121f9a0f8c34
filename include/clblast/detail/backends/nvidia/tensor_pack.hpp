#pragma once

#include <array>

#include <clblast/detail/backends/nvidia/gemm_tensor.hpp>
#include <clblast/detail/backends/product_launch.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/kernels/nvidia/tensor_pack.hpp>

namespace clblast::inline v1::detail {

// The host's half of kernels/nvidia/tensor_pack.hpp.

/// A or the transpose of B, so lines x k, with what decides whether it must be packed.
struct TensorFactor {
  Matrix matrix;
  Form form = Form::kPlain;
  bool expands = false;  ///< It is a complex A.
  bool along_k = false;
  bool suits_mma = false;  ///< That kernel's copies can read it.
  bool suits_wgmma = false;
};

using TensorFactors = std::array<TensorFactor, 2>;

inline TensorFactors factors_of(const GemmProblem& problem) {
  const ElementType type = problem.input;
  TensorFactors factors{
      {{problem.a, problem.a_form, is_complex(type)}, {transpose(problem.b), problem.b_form}}};
  for (TensorFactor& factor : factors) {
    factor.along_k = runs_along_k(factor.matrix);
    const Matrix columns = factor.along_k ? transpose(factor.matrix) : factor.matrix;
    factor.suits_mma =
        is_16_bit(type) ? has_aligned_columns(columns, type) : columns.row_stride == 1;
    factor.suits_wgmma = can_map(columns, type);
  }
  return factors;
}

/// Why tensor cores cannot read the factor where it lies; null if they can.
inline const char* packing_reason(const TensorFactor& factor, ElementType type,
                                  const TensorShape& shape) {
  if (shape.terms > 1) return "floats are split into three terms";
  if (factor.form != Form::kPlain) return "tensor cores read only plain matrices";
  if (is_complex(type) && (factor.expands || factor.matrix.conjugated || !factor.along_k))
    return "tensor cores multiply only real numbers";
  if (shape.is_wgmma && !is_16_bit(type) && !factor.along_k)
    return "wgmma reads floats only along k";
  if (shape.is_wgmma ? factor.suits_wgmma : factor.suits_mma) return nullptr;
  return "the factor's lines are not contiguous, or not aligned to 16 bytes";
}

/// Whether all items of a batch have the same matrix.
constexpr bool is_shared(const BatchLayout& batch) {
  return batch.inner_stride == 0 && batch.outer_stride == 0;
}

/// Lines are padded to a multiple of this.
inline constexpr Index kPackedLineBytes = 128;

/// A block of a factor when it is packed at the start of scratch, in elements of its `factor_type`.
/// Its sizes are the block's, whatever its lines hold.
constexpr Matrix packed_block(const TensorFactor& factor, ElementType input,
                              const TensorShape& shape, Index lines, Index depth, Index items) {
  const Index line_unit = kPackedLineBytes / element_bytes(factor_type(shape, input));
  const Index pitch = round_up(depth, line_unit) * shape.terms;
  return {.rows = lines,
          .cols = depth,
          .row_stride = pitch,
          .in_scratch = true,
          .batch = {.inner_count = is_shared(factor.matrix.batch) ? 1 : items,
                    .inner_stride = saturated_product(pitch, factor.expands ? 2 * lines : lines)}};
}

/// The scratch that such a block takes; none if the factor needs no packing.
inline Index packed_bytes(const TensorFactor& factor, ElementType input, const TensorShape& shape,
                          Index lines, Index depth, Index items) {
  if (packing_reason(factor, input, shape) == nullptr) return 0;
  const BatchLayout batch = packed_block(factor, input, shape, lines, depth, items).batch;
  return saturated_product(batch.inner_stride,
                           batch.inner_count * element_bytes(factor_type(shape, input)));
}

/// Packs the block of `factor` that starts at (`first_line`, `first_k`).
inline Launch pack_launch(const TensorFactor& factor, const GemmProblem& problem,
                          const TensorShape& shape, Index first_line, Index first_k,
                          const Matrix& packed) {
  const ElementType type = problem.input;
  const FactorLayout source = factor_layout(factor.matrix, factor.form, 0);
  const Convolution* convolution = factor.form == Form::kPatches ? problem.convolution : nullptr;
  const Index tile = element_bytes(type) <= 4 ? 64 : 32;
  const Index padded_depth = packed.row_stride / shape.terms;

  Launch launch;
  launch.kernel.text = &kernels::kTensorPack;
  launch.reason = packing_reason(factor, type, shape);
  define_types(launch, type, factor_type(shape, type),
               needs_wide_index(source.matrix, convolution));
  define(launch, {{"A_FORM", static_cast<int>(factor.form)},
                  {"B_FORM", static_cast<int>(Form::kPlain)},
                  {"A_CONJUGATED", flag(source.matrix.conjugated)},
                  {"A_ALONG_K", flag(source.along_k)},
                  {"A_ACCESS", static_cast<int>(source.access)},
                  {"EXPANDS", flag(factor.expands)},
                  {"SPLIT_DEPTH", shape.terms > 1 ? static_cast<int>(tile_depth(shape, type)) : 0},
                  {"TILE", static_cast<int>(tile)}});
  pass(launch, {first_line, packed.rows, first_k, packed.cols, padded_depth});
  pass(launch, source.matrix);
  pass(launch, packed);
  pass_form(launch, source.matrix.structure, convolution);
  const Index tiles = ceil_div(packed.rows, tile) * ceil_div(padded_depth, tile);
  pass_batch(launch, item_count(packed.batch), tiles, source.matrix, packed, {});
  launch.group_size = 256;
  launch.groups[0] = item_count(packed.batch) * tiles;
  return launch;
}

}  // namespace clblast::inline v1::detail
