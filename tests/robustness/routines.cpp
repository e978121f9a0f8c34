#include "robustness/routines.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <utility>

#include "support/queues.hpp"

namespace test {

using namespace clblast;

namespace {

constexpr std::int64_t kN = Operands::kOrder;
constexpr std::int64_t kSystem = Operands::kSystemOrder;
constexpr std::int64_t kLine = kN * (kN + 1) / 2;  // Holds a packed triangle.
constexpr Convolution kGeometry{.channels = 2, .image = {2, kN / 2 + 1}, .kernel = {2, 2}};

constexpr auto kCentred = [](auto a, auto b) { return (a - row_max(a)) * b; };

/// From -2 to 2.
float small_integer(std::int64_t key) {
  return static_cast<float>((static_cast<std::uint32_t>(key) * 2654435761U >> 16) % 5) - 2;
}

TriangleView<float> packed_in(Operands& o, const VectorView<float>& array) {
  return o.memory.packed_matrix(kN, Triangle::kLower, Layout::kColMajor, array.offset());
}

BandView<float> band_in_a(Operands& o, std::int64_t below) {
  return o.memory.band_matrix(kN, kN, below, 0, Layout::kColMajor, o.a.col_stride(), o.a.offset());
}

/// Each pair of columns.
Batch<MatrixView<float>> pairs_of(const MatrixView<float>& matrix) {
  return batch(matrix.block(0, 0, matrix.rows(), 2), matrix.cols() / 2, 2 * matrix.col_stride());
}

/// The columns from the last to the first, by a list of offsets.
Batch<VectorView<float>> listed_columns_of(const MatrixView<float>& matrix) {
  std::vector<std::int64_t> offsets;
  for (std::int64_t j = matrix.cols(); j-- > 0;) offsets.push_back(j * matrix.col_stride());
  return batch(matrix.col(0), offsets);
}

Batch<VectorView<float>> columns_of(const MatrixView<float>& matrix) {
  return batch(matrix.col(0), matrix.cols(), matrix.col_stride());
}

}  // namespace

Operands::Operands(const Queue& queue, int seed, Placement placement) {
  constexpr std::int64_t kAllElements = 4 * kN * kN;
  memory = Buffer<float>(queue, placement.origin + placement.reach + kAllElements);
  const std::int64_t pitch = placement.reach / (kN - 1);
  std::int64_t next = placement.origin;
  const auto add = [&](std::int64_t rows, std::int64_t cols, bool is_input) {
    const bool is_spread = pitch > 0 && cols > 1;
    const std::int64_t col_stride = is_spread ? pitch * ((kN - 1) / (cols - 1)) : rows;
    std::vector<float> values(static_cast<std::size_t>(rows * cols));
    std::int64_t key = seed + 7 * static_cast<std::int64_t>(blocks_.size());
    for (float& value : values) value = small_integer(++key);
    blocks_.push_back(
        {memory.strided_matrix(rows, cols, 1, col_stride, next), std::move(values), is_input});
    next += is_spread ? rows : rows * cols;
    return blocks_.back().view;
  };
  a = add(kN, kN, true);
  b = add(kN, kWidth, true);
  x = add(1, kN, true).row(0);
  z = add(1, kN, true).row(0);
  line = add(kLine, 1, true).col(0);
  square = add(kN, kN, false);
  c = add(kN, kWidth, false);
  y = add(1, kN, false).row(0);
  w = add(1, kN, false).row(0);
  out_line = add(kLine, 1, false).col(0);
  pivots = Buffer<std::int64_t>(queue, {kN - 1, 7, 3});
  bounds = Buffer<std::int64_t>(queue, {5, 200, kN});
  position = Buffer<std::int64_t>(queue, 1);
  found_pivots = Buffer<std::int64_t>(queue, kSystem);

  const auto add_formula = [&](std::int64_t rows, auto formula) {
    const MatrixView<float> view = add(rows, kSystem, false);
    std::int64_t at = 0;
    for (float& value : blocks_.back().values) {
      value = formula(at % rows, at / rows);
      ++at;
    }
    return view;
  };
  const auto factor = [&](std::int64_t i, std::int64_t j) {
    return i > j ? small_integer(seed + i * kSystem + j) / 4 : i == j ? 1.0F : 0.0F;
  };
  positive = add_formula(kSystem, [&](std::int64_t i, std::int64_t j) {
    float sum = 0;
    for (std::int64_t k = 0; k <= std::min(i, j); ++k) sum += factor(i, k) * factor(j, k);
    return sum;
  });
  sunken = add_formula(2 * kSystem, [&](std::int64_t i, std::int64_t j) {
    return i < kSystem ? 0.0F : factor(j, i - kSystem);
  });

  // A = I + N, with N N = 0.
  float* element = blocks_.front().values.data();
  for (std::int64_t j = 0; j < kN; ++j) {
    for (std::int64_t i = 0; i < kN; ++i, ++element) {
      if (i % 2 == 0 || j % 2 == 1) *element = i == j ? 1 : 0;
    }
  }
  reset(queue);
}

void Operands::reset(const Queue& queue) const {
  for (const Block& block : blocks_) block.view.write(queue, block.values, Layout::kColMajor);
  position.write(queue, {-1});
  found_pivots.write(queue, std::vector<std::int64_t>(kSystem, -1));
}

Operands::Values Operands::read(const Queue& queue, bool is_input) const {
  Values values;
  for (const Block& block : blocks_) {
    if (block.is_input == is_input) values.push_back(contents(queue, block.view));
  }
  return values;
}

Operands::Values Operands::inputs(const Queue& queue) const { return read(queue, true); }

Operands::Values Operands::outputs(const Queue& queue) const {
  Values values = read(queue, false);
  for (const auto& integers : {position.read(queue), found_pivots.read(queue)})
    values.emplace_back(integers.begin(), integers.end());
  return values;
}

Operands::Values Routine::expected(const Queue& queue, int seed) const {
  Operands operands(queue, seed);
  call(queue, operands).wait();
  return operands.outputs(queue);
}

#define ROUTINE(note, function, ...) \
  {#function note, [](const Queue& q, Operands& o) { return function(q, __VA_ARGS__); }}

const std::vector<Routine>& all_routines() {
  static const std::vector<Routine> routines{
      ROUTINE("", copy, o.x, o.y),
      ROUTINE("", swap, o.y, o.w),
      ROUTINE("", fill, 3, o.y),
      ROUTINE("", scal, 3, o.y),
      ROUTINE("", rscl, 4, o.y),
      ROUTINE("", axpy, 3, o.x, o.y),
      ROUTINE("", axpby, o.a.scalar(0, 0), o.x, 2, o.y),
      ROUTINE("", hadamard, 3, o.x, o.z, 2, o.y),
      ROUTINE("", rot, o.y, o.w, 2, 3),
      ROUTINE("", rotm, o.y, o.w, o.a.diagonal().slice(0, 5)),
      ROUTINE("", laswp, o.c, o.pivots),
      ROUTINE("", ratio_or_zero, o.x.scalar(kN - 1), o.a.scalar(0, 0), o.y.scalar(0)),
      ROUTINE("", rotg, o.y.scalar(0), o.y.scalar(1), o.w.scalar(0), o.w.scalar(kN - 1)),
      ROUTINE("", rotmg, o.y.scalar(0), o.y.scalar(1), o.y.scalar(kN - 1), o.a.scalar(0, 0),
              o.w.slice(0, 5)),
      ROUTINE("", dot, o.line, o.line, o.y.scalar(0)),
      ROUTINE("", dotc, o.x, o.z, o.y.scalar(0)),
      ROUTINE("", sum, o.x, o.y.scalar(0)),
      ROUTINE("", asum, o.x, o.y.scalar(0)),
      ROUTINE("", nrm2, o.x, o.y.scalar(0)),
      ROUTINE("", iamax, o.x, o.position.scalar(0)),
      ROUTINE("", iamin, o.x, o.position.scalar(0)),
      ROUTINE("", imax, o.x, o.position.scalar(0)),
      ROUTINE("", imin, o.x, o.position.scalar(0)),

      ROUTINE("", gemv, 3, o.a, o.x, 2, o.y),
      ROUTINE(" transposed", gemv, 3, transposed(o.a), o.x, 2, o.y),
      ROUTINE(" of a band", gemv, 3, band_in_a(o, 3), o.x, 2, o.y),
      ROUTINE("", symv, 3, lower(o.a), o.x, 2, o.y),
      ROUTINE(" packed", hemv, 3, packed_in(o, o.line), o.x, 2, o.y),
      ROUTINE("", trmv, lower(o.a), o.y),
      ROUTINE("", trsv, lower(o.a), o.y),
      ROUTINE("", ger, 3, o.x, o.z, o.square),
      ROUTINE("", gerc, 3, o.x, o.z, o.square),
      ROUTINE("", syr, 3, o.x, lower(o.square)),
      ROUTINE(" packed", her, 3, o.x, packed_in(o, o.out_line)),
      ROUTINE("", syr2, 3, o.x, o.z, upper(o.square)),
      ROUTINE("", her2, 3, o.x, o.z, lower(o.square)),

      ROUTINE("", gemm, 3, o.a, o.b, 2, o.c),
      ROUTINE("", grouped_gemm, 3, o.a, o.bounds,
              batch(o.b.block(0, 0, kN, 4), 2, 4 * o.b.col_stride()), 2, o.c.block(0, 0, kN, 4)),
      ROUTINE(" with scales", gemm, 3, row_scaled(o.a, o.x), o.b, 2, o.c),
      ROUTINE("", gemmt, 3, o.b, transposed(o.b), 2, lower(o.square)),
      ROUTINE("", symm, Side::kLeft, 3, lower(o.a), o.b, 2, o.c),
      ROUTINE("", hemm, Side::kLeft, 3, upper(o.a), o.b, 2, o.c),
      ROUTINE("", syrk, 3, o.b, 2, lower(o.square)),
      ROUTINE("", herk, 3, o.b, 2, upper(o.square)),
      ROUTINE("", syr2k, 3, o.b, o.c, 2, lower(o.square)),
      ROUTINE("", her2k, 3, o.b, o.c, 2, upper(o.square)),
      ROUTINE("", trmm, Side::kLeft, 3, lower(o.a), o.c),
      ROUTINE("", trsm, Side::kLeft, 3, lower(o.a), o.c),

      ROUTINE(" batched", gemm, std::vector<float>{1, 2, 3, 4}, o.a, pairs_of(o.b), 2,
              pairs_of(o.c)),
      ROUTINE(" batched", gemv, 3, o.a, listed_columns_of(o.b), 2, columns_of(o.c)),
      ROUTINE(" batched", axpy, 3, listed_columns_of(o.b), columns_of(o.c)),
      ROUTINE(" batched", trsm, Side::kLeft, 3, lower(o.a), pairs_of(o.c)),

      ROUTINE("", transform, kCentred, o.b, per_row(o.x), o.c),
      ROUTINE("", transform_reduce, Reduce::kSum, kCentred, o.line, o.line, o.y.scalar(0)),
      ROUTINE(" fused", gemv, 3, o.a, o.x, 2, fused(o.y, std::multiplies(), o.z)),
      ROUTINE("", scatter, o.b.block(0, 0, 3, Operands::kWidth), o.pivots, o.c),

      ROUTINE("", potrf, lower(o.positive), o.position),
      ROUTINE("", potrs, lower(o.a), o.c),
      ROUTINE("", getrf, o.positive, o.found_pivots, o.position),
      ROUTINE("", geqrf, o.sunken, o.y.slice(0, kSystem)),

      ROUTINE("", omatcopy, 3, transposed(o.a), o.square),
      ROUTINE(" of a matrix", copy, o.b, o.c),
      ROUTINE("", im2col, kGeometry, o.line.slice(0, kGeometry.image_size()),
              transposed(o.c.block(0, 0, kN / 2, Operands::kWidth))),
      ROUTINE("", col2im, kGeometry, transposed(o.b.block(0, 0, kN / 2, Operands::kWidth)),
              o.out_line.slice(0, kGeometry.image_size())),
      ROUTINE("", convgemm, kGeometry, o.b, o.line.slice(0, kGeometry.image_size()),
              o.square.block(0, 0, kN, kN / 2))};
  return routines;
}

const Routine& routine_named(const std::string& name) {
  for (const Routine& routine : all_routines()) {
    if (routine.name == name) return routine;
  }
  throw std::invalid_argument("no routine is named " + name);
}

}  // namespace test
