#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <random>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/cases/gemm_check.hpp"
#include "support/cases/gemm_edges.hpp"
#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

// Every shape for tensor cores, forced, where the device has them.

template <class Product, Math Permission = Math::kDefault>
struct Mode : Product {
  static constexpr detail::Format kType = detail::kFormatOf<typename Product::In>;
  static Queue queue() {
    return Permission == Math::kDefault ? make_queue() : make_queue().with(Permission);
  }
};
using Tf32 = Mode<Float, Math::kTf32>;
using ComplexTf32 = Mode<Complex, Math::kTf32>;
using Split = Mode<Float, Math::kSplit>;

#define TENSOR_FORMATS Mode<HalfToHalf>, Mode<Double>, Mode<DoubleComplex>, Tf32, ComplexTf32, Split

detail::nvidia::TensorShape shape_of(const Queue& forced, detail::Format type) {
  const detail::Target target = detail::target_of(detail::Internals::of(forced));
  const auto shapes = detail::nvidia::tensor_shapes(type, target.math);
  return fitted(shapes[forced_tensor_shape(forced).value() % shapes.size()], target.device);
}

template <class F>
void check_edges(const Queue& queue, std::size_t placement_count, std::int64_t slices = 1,
                 std::int64_t whole_tiles = 0) {
  std::size_t turn = sizeof(typename F::Out) + index_of(F::kType);
  for (const Queue& forced : with_each_tensor_shape(queue, F::kType)) {
    const detail::nvidia::TensorShape shape = shape_of(forced, F::kType);
    CAPTURE(is_wgmma(shape), shape.rows, shape.cols);
    const Queue q = forcing(forced, leaving_whole(whole_tiles, on_tensor_cores(shape, slices)));
    for (const Placements& placements : placements_for(turn++, placement_count)) {
      // Aligned factors are read where they lie even if their sizes are odd.
      check_around<F>(q, placements,
                      {tile_rows(shape, F::kType), shape.cols, slices * tile_depth(shape, F::kType),
                       placements.c.aligned ? 8 : 1, true});
    }
  }
}

TEMPLATE_TEST_CASE("tensor cores are right around every edge", "[tensor]", TENSOR_FORMATS,
                   Mode<HalfToFloat>, Mode<BFloat16ToBFloat16>, Mode<BFloat16ToFloat>) {
  check_edges<TestType>(TestType::queue(), 3);
}

TEST_CASE("mma.sync copies 16-bit factors in pairs, and the last element of an odd row alone",
          "[tensor]") {
  constexpr Placement kPairedColumns{.order = Order::kColumns, .paired = true};
  constexpr Placement kPairedRows{.order = Order::kRows, .paired = true};
  constexpr std::array<Placements, 3> kMixtures{{{kPairedColumns, kPairedColumns, kColumns},
                                                 {kPairedRows, kPairedRows, kPairedColumns},
                                                 {kPairedRows, aligned(kColumns), kColumns}}};
  std::size_t turn = 0;
  for (const Queue& forced : with_each_tensor_shape(make_queue(), detail::formats::kHalf)) {
    const detail::nvidia::TensorShape shape = shape_of(forced, detail::formats::kHalf);
    if (is_wgmma(shape)) continue;
    CAPTURE(shape.rows, shape.cols);
    check_around<HalfToHalf>(
        forcing(forced, on_tensor_cores(shape)), kMixtures.at(turn++ % kMixtures.size()),
        {shape.rows, shape.cols, tile_depth(shape, detail::formats::kHalf), 1});
  }
}

TEMPLATE_TEST_CASE("tensor cores can split k", "[tensor]", Mode<HalfToHalf>, Mode<DoubleComplex>,
                   Split) {
  check_edges<TestType>(TestType::queue(), 1, 3);
  check_edges<TestType>(TestType::queue(), 1, 19, 1);  // A tree of two or three levels.
}

TEMPLATE_TEST_CASE("wgmma is right with tiles of every height", "[tensor]", Mode<HalfToHalf>,
                   Mode<BFloat16ToFloat>) {
  std::size_t turn = 0;
  for (const Queue& forced : with_each_tensor_shape(TestType::queue(), TestType::kType)) {
    detail::nvidia::TensorShape shape = shape_of(forced, TestType::kType);
    if (!is_wgmma(shape)) continue;
    for (const Placement a : {aligned(kColumns), aligned(kRows)}) {
      const Placements placements{a, aligned(kColumns),
                                  ++turn % 3 == 0 ? kColumns : aligned(kColumns)};
      for (shape.unused_rows = 0; shape.unused_rows < shape.rows / 2;
           shape.unused_rows += detail::nvidia::kHeightStep) {
        CAPTURE(shape.rows, shape.cols, shape.unused_rows);
        const std::int64_t height = tile_rows(shape, TestType::kType);
        for (const GemmCase& work : {GemmCase{3 * height - 8, shape.cols + 3, 200, placements},
                                     GemmCase{height + 8, 21, 136, placements}}) {
          check_gemm<typename TestType::In, typename TestType::Out>(
              forcing(forced, leaving_whole(1, on_tensor_cores(shape, 2))), work);
        }
      }
    }
  }
}

TEMPLATE_TEST_CASE("the instructions and limits of earlier chips are right too", "[tensor]",
                   Mode<HalfToHalf>, Mode<Double>, Split) {
  Queue queue = TestType::queue();
  detail::DeviceFacts device = context_of(queue).facts;
  if (device.compute_capability >= 90) {
    device.compute_capability = detail::needs_fp64(TestType::kType) ? 80 : 86;
    detail::Internals::of(queue).policy.reset();
  }
  check_edges<TestType>(simulating(queue, device), 1);
}

TEST_CASE("a group that stays goes through many tiles", "[tensor]") {
  detail::DeviceFacts device = context_of(make_queue()).facts;
  device.compute_units = 2;
  for (const Queue& q :
       with_each_tensor_shape(simulating(make_queue(), device), detail::formats::kHalf)) {
    check_gemm<Half>(q, {2400, 300, 200, kPlacements[0]});
  }
}

TEST_CASE("positions past 2^32 do not wrap on tensor cores", "[tensor][.large]") {
  constexpr std::int64_t kFar = (std::int64_t{1} << 32) + 64;
  const Queue queue = make_queue();
  Buffer<Half> memory(queue, 2 * kFar + 64);
  const auto a = memory.strided_matrix(8, 2, 1, kFar, 0);
  const auto b = memory.strided_matrix(2, 2, 1, 8, kFar + 8);
  const auto c = memory.strided_matrix(8, 2, 1, kFar, kFar + 32);
  a.write(queue, {1, 2, 3, 4, 5, 6, 7, 8, 1, 1, 1, 1, 2, 2, 2, 2}, Layout::kColMajor);
  b.write(queue, {1, 10, 2, 0}, Layout::kColMajor);
  for (const Queue& q : with_each_tensor_shape(queue, detail::formats::kHalf)) {
    c.write(q, std::vector<Half>(16, 100), Layout::kColMajor);
    gemm(q, 1, a, b, 1, c);
    CHECK(contents(q, c) == std::vector<Half>{111, 112, 113, 114, 125, 126, 127, 128, 102, 104, 106,
                                              108, 110, 112, 114, 116});
  }
}

TEST_CASE("a long product on tensor cores takes each tile once, over several launches",
          "[tensor]") {
  constexpr std::int64_t kDepth = 1 << 17;
  constexpr std::int64_t kProducts = 1001;
  const Queue queue = make_queue();
  const auto a = filled(queue, 8, kDepth, Half(1));
  const auto b = filled(queue, kDepth, 8, Half(8.0 / kDepth));
  std::vector<float> alphas;
  std::vector<Half> expected;
  for (std::int64_t item = 0; item < kProducts; ++item) {
    alphas.push_back(static_cast<float>(item % 97));
    expected.insert(expected.end(), 64, 1 + 8 * alphas.back());
  }
  for (const Queue& forced : with_each_tensor_shape(queue, detail::formats::kHalf)) {
    const auto c = filled(queue, 8, 8 * kProducts, Half(1));
    const auto call = [&](const Queue& q) {
      gemm(q, alphas, a, b, 1, batch(c.block(0, 0, 8, 8), kProducts, 64));
    };
    for (const KernelChoice& choice : explain(forced, call))
      CHECK((choice.launches > 1) == (choice.kernel == "gemm_wgmma"));
    call(forced);
    CHECK((contents(queue, c) == expected));
  }
}

/// Matrices of signs, whose products every kernel gets exactly. All that it makes are compared.
template <class T>
class SignMatrices {
 public:
  SignMatrices(const Queue& queue, bool aligned) : queue_(queue), aligned_(aligned) {}

  MatrixView<T> operator()(std::int64_t rows, std::int64_t cols, Order order = Order::kColumns) {
    return all_
        .emplace_back(queue_, make_matrix<T>(rows, cols, Data::kSigns, random_),
                      Placement{order, aligned_}, guard<T>())
        .view();
  }

  [[nodiscard]] std::vector<Exact> contents() const {
    std::vector<Exact> elements;
    for (const PlacedMatrix<T>& matrix : all_) {
      const Contents read = matrix.read(queue_);
      CHECK(read.damaged_margins == 0);
      elements.insert(elements.end(), read.elements.begin(), read.elements.end());
    }
    return elements;
  }

 private:
  Queue queue_;
  bool aligned_;
  std::mt19937 random_;
  std::list<PlacedMatrix<T>> all_;
};

TEST_CASE("persistent work-groups take each tile of a trmm once, over many rounds", "[tensor]") {
  detail::DeviceFacts device = context_of(make_queue()).facts;
  device.compute_units = 5;
  const auto result_on = [](const Queue& q) {
    SignMatrices<Half> make(q, true);
    trmm(q, Side::kLeft, 1, lower(make(904, 904)), make(904, 600));
    trmm(q, Side::kRight, 1, upper(make(904, 904)), make(600, 904));
    return make.contents();
  };
  for (const Queue& q :
       with_each_tensor_shape(simulating(make_queue(), device), detail::formats::kHalf)) {
    CHECK((result_on(q) == result_on(q.with(VendorKernels::kNone))));
  }
}

template <class T>
using Call = std::function<void(const Queue&, SignMatrices<T>&)>;

/// Each is larger than a panel, in every direction in which it can be cut.
template <class T>
std::vector<Call<T>> level3_calls() {
  constexpr std::int64_t kM = 552;
  constexpr std::int64_t kN = 296;
  constexpr std::int64_t kK = 600;
  constexpr Order kRowOrder = Order::kRows;
  constexpr Activation kActivation = ComplexElement<T> ? Activation::kNone : Activation::kRelu;
  return {
      [](const Queue& q, SignMatrices<T>& make) {
        gemm(q, 2, make(kM, kK), adjoint(make(kN, kK)), -1,
             fused(make(kM, kN), row_bias(make(kM, 1).col(0)), kActivation));
      },
      [](const Queue& q, SignMatrices<T>& make) {
        gemm(q, 1, make(40, 20 * kK, kRowOrder), make(20 * kK, kN), 2,
             fused(make(40, kN, kRowOrder), row_bias(make(40, 1).col(0))));
      },
      [](const Queue& q, SignMatrices<T>& make) {
        constexpr std::int64_t kItems = 9;
        const auto side_by_side = [](MatrixView<T> all, std::int64_t step) {
          const std::int64_t cols = all.cols() / kItems;
          return batch(all.block(0, step > 0 ? 0 : all.cols() - cols, all.rows(), cols), kItems,
                       step * cols * all.col_stride());
        };
        const std::vector<Scalar<T>> scalars{1, 2, 0, -1, 1, -2, 0, 1, 2};
        gemm(q, scalars, make(136, 200), side_by_side(make(200, kItems * 136), -1), scalars,
             side_by_side(make(136, kItems * 136), 1));
      },
      [](const Queue& q, SignMatrices<T>& make) {  // The last panel is one element of B.
        gemm(q, 1, make(257, 513, kRowOrder), make(513, 257, kRowOrder), 0, make(257, 257));
      },
      [](const Queue& q, SignMatrices<T>& make) {
        const Convolution geometry{
            .channels = 40, .image = {20, 19}, .kernel = {3, 3}, .padding = {1, 1}};
        convgemm(q, geometry, make(kN, geometry.patch_size()),
                 make(geometry.image_size(), 1).col(0), make(kN, geometry.positions(), kRowOrder));
      },
      [](const Queue& q, SignMatrices<T>& make) {
        hemm(q, Side::kRight, 1, upper(make(kM, kM)), make(kN, kM), 1, make(kN, kM));
      },
      [](const Queue& q, SignMatrices<T>& make) {
        her2k(q, 1, make(kM, kK), make(kM, kK, kRowOrder), 2, lower(make(kM, kM)));
      },
      [](const Queue& q, SignMatrices<T>& make) {
        trmm(q, Side::kRight, 2, unit_upper(make(kM, kM)), make(kN, kM));
      },
      [](const Queue& q, SignMatrices<T>& make) {
        const auto a = unit_lower(make(kM, kM));
        const auto b = make(kM, kN);
        trmm(q, Side::kLeft, 1, a, b);
        trsm(q, Side::kLeft, 1, a, b);
      },
  };
}

TEMPLATE_TEST_CASE("level 3 on tensor cores agrees with the portable kernels under any limit",
                   "[tensor]", TENSOR_FORMATS) {
  using T = typename TestType::In;
  const std::vector<Queue> queues = with_each_tensor_shape(TestType::queue(), TestType::kType);
  if (queues.empty()) return;
  // Room for the maps, some sums, and the smallest panel of each factor.
  constexpr std::int64_t kLeast = (512 << 10) + 3 * std::int64_t{sizeof(T)} * 256 * 256;
  std::size_t turn = 0;
  for (const Call<T>& call : level3_calls<T>()) {
    for (const bool aligned : {false, true}) {
      const auto result_on = [&](const Queue& q) {
        SignMatrices<T> operands(q, aligned);
        call(q, operands);
        return operands.contents();
      };
      const Queue& q = queues[turn++ % queues.size()];
      const std::vector<Exact> expected = result_on(q.with(VendorKernels::kNone));
      const std::vector<KernelChoice> choices = explain(q, result_on);
      CHECK(std::any_of(choices.begin(), choices.end(),
                        [](const KernelChoice& choice) { return choice.kernel.ends_with("mma"); }));
      for (const std::int64_t limit : {std::int64_t{0}, kLeast, 5 * kLeast, scratch_limit()}) {
        CAPTURE(turn, limit);
        const ScopedScratchLimit scoped(limit);
        CHECK((result_on(q) == expected));
      }
    }
  }
}

}  // namespace
}  // namespace test
