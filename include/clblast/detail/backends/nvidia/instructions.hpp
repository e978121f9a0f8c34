#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>
#include <clblast/kernels/common/formats.hpp>
#include <clblast/kernels/nvidia/tensor_tile.hpp>
#include <clblast/kernels/storage/byte_formats.hpp>
#include <clblast/kernels/storage/integer_formats.hpp>

namespace clblast::inline v1::detail::nvidia {

struct Instruction;

/// The shape of gemm_mma or gemm_wgmma. Sizes are powers of two, or for wgmma multiples of 64.
struct TensorShape {
  int rows = 0;                 ///< The tile's real rows of A, of which a complex row is two.
  int cols = 0;                 ///< The tile's columns of B.
  int depth_bytes = 0;          ///< How much of k a stage holds, for each term.
  int warp_rows = 0;            ///< A consumer warp's share of the rows.
  int warp_cols = 0;            ///< Its share of the columns.
  int stages = 0;               ///< The length of the pipeline.
  int warps_deep = 1;           ///< How many warps share the depth of each stage.
  int staging_buffers = 0;      ///< How many each warp has, for TMA's stores of C.
  bool loads_elements = false;  ///< It reads even a 16-bit factor that cp.async cannot.
  int unused_rows = 0;  ///< How much lower the tiles of one launch are. See `varies_height`.
  const Instruction* instruction = nullptr;  ///< kTensorShapes has it set.
};

/// With wgmma, each warp takes all rows and 16 columns, and a stage is one swizzled row deep.
constexpr TensorShape wgmma_shape(int rows, int cols, int stages, int staging_buffers = 0) {
  return {rows, cols, 128, rows, 16, stages, 1, staging_buffers};
}

// Each list runs from large to small, and ends with the shape for most small problems. Each shape
// is a program to compile, so it is here only if some kind of problem runs clearly faster on it.

inline constexpr std::array kWgmma16BitShapes{
    wgmma_shape(256, 128, 4, 2), wgmma_shape(192, 192, 4, 1), wgmma_shape(128, 128, 6, 2),
    wgmma_shape(128, 64, 4, 1),  wgmma_shape(64, 128, 8, 1),  wgmma_shape(64, 64, 6, 1)};
inline constexpr std::array kWgmmaTf32Shapes{wgmma_shape(256, 128, 4), wgmma_shape(128, 128, 6)};
inline constexpr std::array kWgmma8BitShapes{
    wgmma_shape(256, 128, 4, 2), wgmma_shape(128, 128, 6, 2), wgmma_shape(64, 64, 6, 1)};
inline constexpr std::array kWgmmaSplitShapes{wgmma_shape(128, 128, 2)};

inline constexpr std::array<TensorShape, 8> kMma16BitShapes{{
    {256, 128, 128, 64, 64, 3},
    {128, 64, 128, 64, 32, 3},
    {64, 64, 64, 32, 32, 3, 1, 0, true},
    {32, 16, 512, 16, 16, 4, 4},
    {16, 32, 512, 16, 16, 4, 4},
    {32, 32, 64, 32, 16, 2, 1, 0, true},
    {16, 16, 64, 16, 16, 2, 1, 0, true},
    {32, 32, 256, 32, 16, 4, 2},
}};
inline constexpr std::array<TensorShape, 2> kMma32BitShapes{
    {{128, 128, 128, 64, 64, 3}, {64, 64, 128, 32, 32, 4}}};
inline constexpr std::array<TensorShape, 1> kMmaSplitShapes{{{128, 64, 64, 32, 32, 3}}};
inline constexpr std::array<TensorShape, 8> kMmaDoubleShapes{{
    {128, 128, 128, 64, 32, 5},
    {128, 64, 128, 64, 32, 3},
    {64, 64, 128, 32, 32, 3},
    {64, 32, 128, 32, 16, 4},
    {32, 64, 128, 32, 16, 4},
    {64, 16, 256, 16, 16, 4},
    {16, 64, 256, 16, 16, 4},
    {32, 32, 128, 16, 16, 4},
}};

/// A way for tensor cores to multiply the numbers of one format.
struct Instruction {
  bool is_wgmma;  ///< Otherwise it is mma.sync.
  Format input;  ///< The format of the problem's real numbers, or of each part of its complex ones.
  Math math;     ///< The permission that it needs, unless that is kDefault.
  int terms;     ///< With 3, each float is split into that many bfloat16s.
  /// Bytes of k times elements of C, per cycle on one compute unit of an H100. It is fitted
  /// together with the other costs of a step, and so may exceed the chip's peak.
  double rate;
  std::span<const TensorShape> shapes;
};

inline constexpr std::array<Instruction, 13> kInstructions{{
    {true, formats::kHalf, Math::kDefault, 1, 5980, kWgmma16BitShapes},
    {false, formats::kHalf, Math::kDefault, 1, 1980, kMma16BitShapes},
    {true, formats::kBFloat16, Math::kDefault, 1, 5980, kWgmma16BitShapes},
    {false, formats::kBFloat16, Math::kDefault, 1, 1980, kMma16BitShapes},
    {true, formats::kFloat, Math::kTf32, 1, 5980, kWgmmaTf32Shapes},
    {false, formats::kFloat, Math::kTf32, 1, 1980, kMma32BitShapes},
    {true, formats::kFloat, Math::kSplit, 3, 5980, kWgmmaSplitShapes},
    {false, formats::kFloat, Math::kSplit, 3, 1980, kMmaSplitShapes},
    {false, formats::kDouble, Math::kDefault, 1, 1120, kMmaDoubleShapes},
    {true, formats::kInt8x4, Math::kDefault, 1, 5980, kWgmma8BitShapes},
    {false, formats::kInt8x4, Math::kDefault, 1, 1980, kMma32BitShapes},
    {true, formats::kE4M3, Math::kDefault, 1, 5980, kWgmma8BitShapes},
    {true, formats::kE5M2, Math::kDefault, 1, 5980, kWgmma8BitShapes},
}};

/// Every instruction's shapes, in the order of the table.
inline constexpr auto kTensorShapes = [] {
  constexpr std::size_t kCount = [] {
    std::size_t count = 0;
    for (const Instruction& instruction : kInstructions) count += instruction.shapes.size();
    return count;
  }();
  std::array<TensorShape, kCount> all{};
  std::size_t count = 0;
  for (const Instruction& instruction : kInstructions) {
    for (const TensorShape& shape : instruction.shapes)
      (all.at(count++) = shape).instruction = &instruction;
  }
  return all;
}();

/// The shapes of the instructions that may multiply factors of this format. They are neighbours.
constexpr std::span<const TensorShape> tensor_shapes(Format format, Math math) {
  const TensorShape* first = kTensorShapes.data();
  std::size_t count = 0;
  for (const Instruction& instruction : kInstructions) {
    const bool suits = instruction.input == real_format(format) &&
                       (!is_complex(format) || instruction.terms == 1) &&
                       (instruction.math == Math::kDefault || instruction.math == math);
    if (suits) count += instruction.shapes.size();
    if (count == 0) first += instruction.shapes.size();
  }
  return {first, count};
}

constexpr bool is_wgmma(const TensorShape& shape) { return shape.instruction->is_wgmma; }
constexpr Index terms(const TensorShape& shape) { return shape.instruction->terms; }

/// The format in which factors of the problem's format reach the tensor cores.
constexpr Format factor_format(const TensorShape& shape, Format format) {
  return terms(shape) > 1 ? formats::kBFloat16 : format;
}

constexpr kernels::PtxType ptx_type_of(Format format) {
  using enum kernels::PtxType;
  if (format == formats::kHalf) return kF16;
  if (format == formats::kBFloat16) return kBf16;
  if (format == formats::kE4M3) return kE4m3;
  if (format == formats::kE5M2) return kE5m2;
  return format == formats::kInt8x4 ? kS8 : kOther;
}

/// How a profile names the shape. If two listed shapes have the same name, it selects the first.
constexpr Parameters name_of(const TensorShape& shape) {
  return {shape.rows, shape.cols, is_wgmma(shape) ? 1 : 0};
}

/// How a Candidate records the shape: its name, then its depth, which tells shapes of the same name
/// apart, and then the rows that this launch leaves unused.
constexpr Parameters parameters_of(const TensorShape& shape) {
  Parameters parameters = name_of(shape);
  parameters[3] = shape.depth_bytes;
  parameters.back() = shape.unused_rows;
  return parameters;
}

/// The other chips' tensor cores are several times slower, and in double are no faster than their
/// few plain units.
constexpr bool has_full_tensor_cores(const DeviceFacts& device) {
  return device.compute_capability == 80 || device.compute_capability == 90 ||
         device.compute_capability == 100;
}

/// How much local memory a kernel may declare, which is more than the driver reports.
constexpr Index true_local_bytes(const DeviceFacts& device) {
  const int capability = device.compute_capability;
  if (capability == 90 || capability == 100) return 227 << 10;
  return capability == 80 || capability == 87 ? 163 << 10 : 99 << 10;
}

}  // namespace clblast::inline v1::detail::nvidia
