#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "property/level1.hpp"
#include "property/level3.hpp"
#include "property/trial.hpp"
#include "support/queues.hpp"

namespace test::property {

inline void omatcopy_property(Trial& t) {
  auto [rows, cols] = t.sizes<2>();
  const bool is_in_place = t.family.one_in(3);
  const bool is_mirrored = is_in_place && t.family.one_in(2);
  if (is_mirrored) rows = cols = std::min(rows, cols);
  const Coefficient& alpha = t.alpha();
  Operand& b = t.out({"B", rows, cols});
  const Operand& a = is_in_place ? b : t.in({"A", rows, cols, {}, nullptr, &alpha});
  t.call([&]<class T>(T) {
    const auto from = is_mirrored ? transposed(a.matrix<T>()) : a.matrix<T>();
    with<T>(alpha, [&](const auto& al) { omatcopy(t.q, al, from, b.matrix<T>()); });
  });
  b.expected = {alpha.value() * Expected(is_mirrored ? transpose(a.old(), false) : a.old())};
}

inline void matrix_copy_property(Trial& t) {
  const auto [rows, cols] = t.sizes<2>();
  const Operand& a = t.in({"A", rows, cols});
  Operand& b = t.out({"B", rows, cols});
  call_conversion(
      t, [&]<class In, class Out>(In, Out) { copy(t.q, a.matrix<In>(), b.matrix<Out>()); });
  b.expected = {a.old()};
}

// Convolutions.

inline clblast::Convolution any_convolution(Trial& t) {
  using clblast::Extent;
  clblast::Convolution c{.channels = t.draw.one_in(30) ? 0 : t.draw.between(1, 6),
                         .padding = {t.draw.between(0, 3), t.draw.between(0, 3)}};
  const auto image = t.draw.sizes<2>(t.bits() - 6);
  for (const auto side : {&Extent::height, &Extent::width}) {
    c.kernel.*side = t.draw.between(1, 4);
    c.stride.*side = t.draw.among({1, 1, 2, 3});
    c.dilation.*side = t.draw.among({1, 1, 2, 3});
    const Index covered = c.dilation.*side * (c.kernel.*side - 1) + 1;
    const bool is_height = side == &Extent::height;
    const Index padding = is_height ? c.padding.height : c.padding.width;
    c.image.*side = std::max<Index>({image[is_height ? 0 : 1], covered - 2 * padding, 1});
    t.note("image ", c.image.*side, ", kernel ", c.kernel.*side, ", padding ", padding, ", stride ",
           c.stride.*side, ", dilation ", c.dilation.*side);
  }
  if (t.draw.one_in(2)) c.mode = clblast::KernelMode::kConvolution;
  t.note(c.channels, " channels, mode ", static_cast<int>(c.mode));
  return c;
}

/// Calls `visitor(row, col, pixel)` for the elements of the matrix of patches that are no padding.
template <class Visitor>
void for_patch_pixels(const clblast::Convolution& c, Visitor visitor) {
  const Index taps = c.kernel.height * c.kernel.width;
  const clblast::Extent output = c.output();
  for (Index row = 0; row < c.channels * taps; ++row) {
    const Index tap =
        c.mode == clblast::KernelMode::kConvolution ? taps - 1 - row % taps : row % taps;
    for (Index col = 0; col < output.height * output.width; ++col) {
      const Index y = col / output.width * c.stride.height +
                      tap / c.kernel.width * c.dilation.height - c.padding.height;
      const Index x = col % output.width * c.stride.width +
                      tap % c.kernel.width * c.dilation.width - c.padding.width;
      if (y >= 0 && y < c.image.height && x >= 0 && x < c.image.width)
        visitor(row, col, (row / taps * c.image.height + y) * c.image.width + x);
    }
  }
}

inline HostMatrix patches_of(const clblast::Convolution& c, const HostMatrix& image) {
  HostMatrix patches = zeros(c.patch_size(), c.positions());
  for_patch_pixels(c, [&](Index row, Index col, Index at) { patches(row, col) = image(at, 0); });
  return patches;
}

inline void im2col_property(Trial& t) {
  const clblast::Convolution c = any_convolution(t);
  const Operand& image = t.in({"image", c.image_size()});
  Operand& patches = t.out({"patches", c.patch_size(), c.positions()});
  t.call([&]<class T>(T) { im2col(t.q, c, image.vector<T>(), patches.matrix<T>()); });
  patches.expected = {patches_of(c, image.old())};
}

inline void col2im_property(Trial& t) {
  const clblast::Convolution c = any_convolution(t);
  const Operand& patches = t.in({"patches", c.patch_size(), c.positions()});
  Operand& image = t.out({"image", c.image_size()});
  t.call([&]<class T>(T) { col2im(t.q, c, patches.matrix<T>(), image.vector<T>()); });
  Expected& sums = image.expected.emplace_back(image.old());
  sums.terms = c.kernel.height * c.kernel.width;
  for_patch_pixels(c, [&](Index row, Index col, Index at) {
    sums.values(at, 0) += patches.old()(row, col);
    sums.magnitude_at(at, 0) += magnitude(patches.old()(row, col));
  });
}

/// A batch shares its kernels.
template <bool IsBatch, class Epilogue>
void convgemm_property(Trial& t) {
  if (IsBatch) t.make_batch();
  const clblast::Convolution c = any_convolution(t);
  const Index count = t.draw.between(1, t.draw.among({8, 8, 40}));
  const Operand& kernels = t.in({"kernels", count, c.patch_size()});
  const Operand& image = t.in({.name = "image", .rows = c.image_size(), .is_batch = IsBatch});
  Operand& result =
      t.out({.name = "result", .rows = count, .cols = c.positions(), .is_batch = IsBatch});
  const Epilogue epilogue(t, result);
  t.call_product([&]<class T, class Out>(T, Out) {
    convgemm(t.q, c, kernels.matrix<T>(), image.all<IsBatch>(image.vector<T>()),
             epilogue.around(result.all<IsBatch>(result.matrix<Out>())));
  });
  for (Index i = 0; i < t.count(); ++i) {
    result.expected.push_back(
        epilogue.applied_to(product(kernels.old(), patches_of(c, image.old(i)))));
  }
}

// The kernels that no routine reaches on every device.

/// Reads or writes a band or a triangle, which takes a kernel: a packed one has a unit diagonal.
template <bool Writes>
void transfer_property(Trial& t) {
  namespace detail = clblast::detail;
  const Index n = t.order();
  Pattern pattern = any_triangle(t, true);
  pattern.is_unit = pattern.is_unit || pattern.storage == Storage::kPacked;
  Operand& a = t.out({.name = "A", .rows = n, .cols = n, .pattern = pattern, .stays_finite = true});
  Arrangement host(n, n, {t.draw.among({Order::kColumns, Order::kRows})},
                   pattern.storage == Storage::kDense ? Pattern{} : pattern);
  host.pattern.is_unit = false;
  host.offset = 0;
  host.band_pitch = pattern.below + pattern.above + 1;
  (host.layout == clblast::Layout::kRowMajor ? host.row_stride : host.col_stride) = n;

  std::vector<Exact> array;
  t.call([&]<class T>(T) {
    const auto view = a.triangle<T>();
    const detail::Matrix& matrix = detail::describe(view);
    const auto direction = Writes ? detail::Direction::kToDevice : detail::Direction::kToHost;
    Trial::announce({{staging_launch({direction, matrix}, matrix, {0, 1}, context_of(t.q).facts)}});
    std::vector<T> elements;
    for (Index i = 0; i < array_size(matrix); ++i)
      elements.push_back(narrowed<T>(Exact(1, -2) * static_cast<long double>(i % 251)));
    if (Writes) view.write(t.q, elements, host.layout);
    if (!Writes) view.read(t.q, elements, host.layout);
    for (const T& element : elements) array.push_back(widened(element));
  });

  HostMatrix moved = zeros(n, n);
  for (Index col = 0; col < n; ++col) {
    for (Index row = 0; row < n; ++row) {
      const Index at = host.position(row, col);
      if (at >= 0) moved(row, col) = array.at(static_cast<std::size_t>(at));
    }
  }
  if (Writes) {
    a.expected = {moved};
  } else if (moved.elements != a.factor().values.elements) {
    throw std::runtime_error("the host's array is wrong");
  }
}

inline void byte_transfer_property(Trial& t) {
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(t.draw.between(2, 500)));
  std::iota(bytes.begin(), bytes.end(), 0);
  const auto view = clblast::Buffer<std::uint8_t>(t.q, bytes).reversed();
  std::reverse(bytes.begin(), bytes.end());
  t.call([&](auto) {
    Trial::announce(
        {{staging_launch({}, clblast::detail::describe(view), {0, 1}, context_of(t.q).facts)}});
    if (view.read(t.q) != bytes) throw std::runtime_error("the host's array is wrong");
  });
}

/// A transposing copy of elements of three bytes.
inline void bit_copy_property(Trial& t) {
  using Pixel = std::array<std::uint8_t, 3>;
  const Index rows = t.draw.between(1, 40);
  const Index cols = t.draw.between(1, 40);
  std::vector<Pixel> pixels;
  for (Index i = 0; i < rows * cols; ++i)
    pixels.push_back({static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i / 256), 7});
  const auto from = clblast::Buffer(t.q, pixels).matrix(rows, cols, clblast::Layout::kRowMajor);
  const auto to =
      clblast::Buffer<Pixel>(t.q, rows * cols).matrix(rows, cols, clblast::Layout::kColMajor);
  t.call([&](auto) {
    copy(t.q, from, to);
    if (to.read(t.q, clblast::Layout::kRowMajor) != pixels)
      throw std::runtime_error("the copy is wrong");
  });
}

/// The lines that kernels/nvidia/tensor_pack.hpp makes of a factor, each `pitch` long, one after
/// another.
inline void append_packed(std::vector<Exact>& packed, const HostMatrix& factor, Index pitch,
                          bool expands, Index split_depth) {
  for (Index line = 0; line < factor.rows; ++line) {
    HostMatrix lines = zeros(pitch, expands ? 2 : 1);
    for (Index k = 0; k < factor.cols; ++k) {
      Exact rest = factor(line, k);
      if (split_depth == 0) lines(k, 0) = expands ? std::conj(rest) : rest;
      if (expands) lines(k, 1) = {rest.imag(), rest.real()};
      for (Index term = 0; term < 3 && split_depth > 0; ++term) {
        const Index at = (k / split_depth * 3 + term) * split_depth + k % split_depth;
        rest -= lines(at, 0) = type_of(formats::kBFloat16).rounded(rest);
      }
    }
    packed.insert(packed.end(), lines.elements.begin(), lines.elements.end());
  }
}

/// Only products on tensor cores launch it, but it is portable.
inline void tensor_pack_property(Trial& t) {
  using namespace clblast::detail;
  using namespace clblast::detail::nvidia;
  const DeviceFacts& device = context_of(t.q).facts;
  Trial::require_room(device.local_bytes >= 32 << 10);
  const Format type = t.input->id;
  const bool splits = type == formats::kFloat && t.family.one_in(2);
  const bool expands = is_complex(type) && t.family.one_in(2);
  // Of the shape, packing needs only how it splits a float.
  const TensorShape shape =
      tensor_shapes(formats::kFloat, splits ? clblast::Math::kSplit : clblast::Math::kTf32).back();
  const auto form = static_cast<Form>(t.family.between(0, static_cast<Index>(Form::kPatches)));
  const bool is_triangle = form != Form::kPlain && form != Form::kPatches;
  const clblast::Convolution c = any_convolution(t);
  auto size = t.draw.sizes<2>(t.bits());
  if (is_triangle) size[0] = size[1] = t.order() / 2;
  if (form == Form::kPatches) size = {c.positions(), c.patch_size()};
  Trial::require_room(size[0] * size[1] > 0);

  OperandSpec spec{.name = "factor", .rows = size[0], .cols = size[1], .stays_finite = true};
  if (is_triangle) spec.pattern = t.triangle(form == Form::kTriangular);
  if (form == Form::kPatches)
    spec = {.name = "image", .rows = c.image_size(), .stays_finite = true};
  const Operand& source = t.in(spec);
  TensorFactor factor{.matrix = {.format = type}, .form = form, .expands = expands};
  Matrix block = packed_block(factor, shape, size[0], size[1], 1);
  Operand& packed = t.out({.name = "packed",
                           .rows = block.batch.inner_stride,
                           .type = &type_of(factor_format(shape, type)),
                           .is_plain = true});
  t.call([&]<class T>(T) {
    Checks("tensor_pack", Internals::of(t.q)).arithmetic(factor.matrix);
    const auto pack = [&](const auto& view) {
      const auto to = clblast::Buffer<std::byte>(packed.buffer).vector();
      block.memory = describe(to).memory;
      block.offset = packed.at.offset;
      block.in_scratch = false;
      factor.matrix = describe(view);
      if (form == Form::kPatches) {
        factor.matrix.rows = size[0];
        factor.matrix.cols = size[1];
        factor.matrix.col_stride = factor.matrix.row_stride;
      }
      run<Launch>(
          {"tensor_pack", type}, Internals::of(t.q),
          [](PlanBuilder plan, const Launch& launch) { plan.add(launch); },
          pack_launch(factor, &c, shape, 0, 0, block));
    };
    if (is_triangle) return pack(source.triangle<T>());
    pack(source.matrix<T>());
  });

  Symmetry symmetry = form == Form::kSymmetric ? Symmetry::kSymmetric : Symmetry::kNone;
  if (form == Form::kHermitian) symmetry = Symmetry::kHermitian;
  HostMatrix lines{packed.at.rows, 1, {}};
  append_packed(lines.elements,
                form == Form::kPatches ? transpose(patches_of(c, source.old()))
                                       : source.factor(0, symmetry).values,
                block.row_stride, expands, splits ? tile_depth(shape, type) : 0);
  packed.expected = {lines};
}

}  // namespace test::property
