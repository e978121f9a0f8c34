#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

constexpr std::array<Convolution, 4> kGeometries{{
    {.channels = 3, .image = {9, 11}, .kernel = {3, 3}, .padding = {1, 1}},
    {.channels = 2,
     .image = {14, 9},
     .kernel = {2, 4},
     .padding = {3, 0},
     .stride = {3, 2},
     .dilation = {2, 1},
     .mode = KernelMode::kConvolution},
    {.channels = 21,
     .image = {5, 7},
     .kernel = {1, 3},
     .padding = {0, 2},
     .stride = {1, 2},
     .dilation = {1, 3}},
    {.channels = 0, .image = {2, 2}, .kernel = {1, 1}},
}};

/// Calls `visit(k, position, pixel)` for each element of the patches that is not padding.
template <class Visit>
void for_each_tap(const Convolution& c, Visit visit) {
  const Extent output = c.output();
  const bool flips = c.mode == KernelMode::kConvolution;
  std::int64_t k = 0;
  for (std::int64_t channel = 0; channel < c.channels; ++channel) {
    for (std::int64_t i = 0; i < c.kernel.height; ++i) {
      for (std::int64_t j = 0; j < c.kernel.width; ++j, ++k) {
        for (std::int64_t position = 0; position < c.positions(); ++position) {
          const std::int64_t y = position / output.width * c.stride.height - c.padding.height +
                                 (flips ? c.kernel.height - 1 - i : i) * c.dilation.height;
          const std::int64_t x = position % output.width * c.stride.width - c.padding.width +
                                 (flips ? c.kernel.width - 1 - j : j) * c.dilation.width;
          if (y >= 0 && y < c.image.height && x >= 0 && x < c.image.width)
            visit(k, position, (channel * c.image.height + y) * c.image.width + x);
        }
      }
    }
  }
}

HostMatrix patches_of(const Convolution& c, const HostMatrix& image) {
  HostMatrix patches{c.patch_size(), c.positions(),
                     std::vector<Exact>(static_cast<std::size_t>(c.patch_size() * c.positions()))};
  for_each_tap(c,
               [&](auto k, auto position, auto pixel) { patches(k, position) = image(pixel, 0); });
  return patches;
}

TEMPLATE_TEST_CASE("im2col and col2im", "[convolution]", ALL_ELEMENT_TYPES) {
  using T = TestType;
  const Queue q = make_queue();
  std::mt19937 random;
  for (const Convolution& c : kGeometries) {
    for (const Order order : {Order::kRows, Order::kColumns}) {
      HostMatrix host_image = make_matrix<T>(c.image_size(), 1, Data::kIntegers, random);
      const HostMatrix expected = patches_of(c, host_image);
      HostMatrix unset = expected;
      poison(unset);
      PlacedMatrix<T> image(
          q, host_image, {order == Order::kRows ? Order::kScattered : Order::kColumns}, guard<T>());
      PlacedMatrix<T> patches(q, unset, {order, false, order == Order::kRows}, guard<T>());
      im2col(q, c, image.view().col(0), patches.view());
      check_result(rounding_of<T>(), patches.read(q), {expected.elements, {}}, expected.rows, 1,
                   Data::kIntegers);

      const HostMatrix host_terms =
          make_matrix<T>(expected.rows, expected.cols, Data::kIntegers, random);
      PlacedMatrix<T> terms(q, host_terms, {order, false, order == Order::kColumns}, poison<T>());
      col2im(q, c, terms.view(), image.view().col(0));
      for_each_tap(c, [&](auto k, auto position, auto pixel) {
        host_image(pixel, 0) += host_terms(k, position);
      });
      check_result(rounding_of<T>(), image.read(q), {host_image.elements, {}}, host_image.rows, 1,
                   Data::kIntegers);
    }
  }
}

TEMPLATE_TEST_CASE("convgemm", "[convolution]", ALL_ELEMENT_TYPES) {
  using T = TestType;
  constexpr std::int64_t kKernels = 35;
  constexpr auto kTurn = index_of(detail::kFormatOf<T>);
  const auto queues = with_each_product_kernel(make_queue(), detail::kFormatOf<T>);
  std::mt19937 random;
  for (std::size_t i = 0; i < (is_full_run() ? 6U : 1U); ++i) {
    const Queue& q = queues[(kTurn + i) % 3];
    const Order order = (kTurn + i) % 2 == 0 ? Order::kRows : Order::kColumns;
    for (const Convolution& c : kGeometries) {
      const HostMatrix host_image = make_matrix<T>(c.image_size(), 1, Data::kIntegers, random);
      const HostMatrix host_kernels =
          make_matrix<T>(kKernels, c.patch_size(), Data::kIntegers, random);
      HostMatrix unset = make_matrix<T>(kKernels, c.positions(), Data::kIntegers, random);
      poison(unset);
      PlacedMatrix<T> image(q, host_image, {Order::kScattered, false, true}, poison<T>());
      PlacedMatrix<T> kernels(q, host_kernels, {Order::kRows}, poison<T>());
      PlacedMatrix<T> result(q, unset, {order}, guard<T>());
      convgemm(q, c, kernels.view(), image.view().col(0), result.view());
      check_result(rounding_of<T>(), result.read(q),
                   reference_gemm(1, host_kernels, patches_of(c, host_image), 0, unset), kKernels,
                   c.patch_size(), Data::kIntegers);
    }
  }
}

TEST_CASE("convgemm takes a batch of images and an epilogue, in both modes", "[convolution]") {
  const Queue q = make_queue();
  const Buffer<float> images(q, {1, 2, 4, 8, 4, 2});
  const Buffer<float> kernel(q, {1, -1});
  const Buffer<float> bias(q, {0.5});
  Buffer<float> results(q, 4);
  const auto convolve = [&](KernelMode mode) {
    convgemm(q, {.image = {1, 3}, .kernel = {1, 2}, .mode = mode},
             kernel.matrix(1, 2, Layout::kRowMajor), batch(images.slice(0, 3), 2, 3),
             fused(batch(results.matrix(1, 2, Layout::kRowMajor), 2, 2), row_bias(bias),
                   Activation::kRelu));
    return results.read(q);
  };
  CHECK(convolve(KernelMode::kCrossCorrelation) == Floats{0, 0, 4.5, 2.5});
  CHECK(convolve(KernelMode::kConvolution) == Floats{1.5, 2.5, 0, 0});
}

TEST_CASE("a convolution's geometry is checked", "[convolution][errors]") {
  const Queue q = make_queue();
  const Buffer<float> image(q, 9);
  const auto matrix = filled(q, 4, 4, 0.0F);
  constexpr StatusCode kCode = StatusCode::kInvalidDimension;
  CHECK(Convolution{.image = {8, 8}, .kernel = {3, 3}, .padding = {.height = 2}}.positions() == 60);
  const auto check_im2col = [&](const char* message, const Convolution& c) {
    check_error(kCode, message, [&] { return im2col(q, c, image, matrix); });
  };
  check_im2col("Convolution: a stride is 0, not from 1 to 2147483647",
               {.image = {3, 3}, .stride = {1, 0}});
  check_im2col("Convolution: the kernel covers a width of 4 but the padded image has 3",
               {.image = {3, 3}, .kernel = {2, 2}, .dilation = {1, 3}});
  check_im2col("im2col: the image has 9 elements, not 18", {.channels = 2, .image = {3, 3}});
  check_im2col("im2col: the patches are 1x9 but the matrix is 4x4", {.image = {3, 3}});
  check_error(kCode, "convgemm: a kernel has 4 elements but a patch has 1",
              [&] { return convgemm(q, {.image = {3, 3}}, matrix, image, filled(q, 4, 9, 0.0F)); });
  check_error(kCode, "convgemm: the product is 4x4 but the result is 4x9", [&] {
    return convgemm(q, {.image = {3, 3}, .kernel = {2, 2}}, matrix, image, filled(q, 4, 9, 0.0F));
  });
}

}  // namespace
}  // namespace test
