// Positions past 2^32. These need a GPU with buffers of 18 GiB, and 40 GiB in all.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "robustness/deep_product.hpp"
#include "robustness/formulas.hpp"
#include "robustness/routines.hpp"
#include "robustness/usage.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;
using std::int64_t;

constexpr Layout kCols = Layout::kColMajor;
constexpr int64_t kWrap = int64_t{1} << 32;
constexpr int64_t kSide = 65'600;             // Its square is past kWrap ...
constexpr int64_t kPackedOrder = 92'800;      // ... as is a triangle of this order.
constexpr int64_t kAll = kSide * kSide;       // Elements of a large operand.
constexpr int64_t kRoom = kAll + kAll / 256;  // Elements of its buffer.

void check_every_routine(const Placement& placement, DeviceType shape) {
  const Queue queue = make_queue();
  const Queue q = in_both_shapes(queue)[shape == DeviceType::kCpu ? 0 : 1];
  Operands far(q, 0, placement);
  const Operands::Values inputs = Operands(q).inputs(q);
  for (const Routine& routine : all_routines()) {
    CAPTURE(routine.name);
    far.reset(q);
    routine.call(q, far).wait();
    CHECK((far.outputs(q) == routine.expected(q)));
    CHECK((far.inputs(q) == inputs));
  }
}

TEST_CASE("every routine is right at offsets past 2^32", "[size][.large]") {
  check_every_routine({.origin = kWrap + 64}, DeviceType::kGpu);
}

TEST_CASE("every routine is right with strides that reach past 2^32", "[size][.large]") {
  check_every_routine({.reach = kWrap + kWrap / 16}, DeviceType::kGpu);
}

TEST_CASE("a CPU's kernels are right at such offsets and strides", "[size][.large]") {
  check_every_routine({.origin = kWrap + 64}, DeviceType::kCpu);
  check_every_routine({.reach = kWrap + kWrap / 16}, DeviceType::kCpu);
}

/// Two large operands and two small ones. Half holds the sums of h exactly.
struct Large {
  /// A(i, j) is the N x N matrix of h, and x(i) a vector. T is a triangle I + M with M M = 0.
  static std::string definitions() {
    return "#define N " + std::to_string(kSide) + R"cl(L
      float A(long i, long j) { return h(i + j * N); }
      float x(long i) { return h(~i); }
      float T(long i, long j) { return i == j ? 1 : i % 2 > j % 2 ? h(i + (j << 20)) : 0; }
    )cl";
  }

  /// Makes the call, which must launch that kernel and keep under the cap on scratch.
  static void run(const std::string& kernel, const std::function<Event()>& call) {
    {
      const ScopedScratchLimit empty_pool(0);
    }
    const Usage usage;
    call().wait();
    CAPTURE(kernel, usage.kernels);
    CHECK(usage.kernels.contains(kernel));
    CHECK(usage.allocated <= scratch_limit() + (1 << 20));  // A vendor kernel's trial takes some.
  }

  Queue q = make_queue();
  Formulas formulas{q, definitions()};
  Buffer<Half> first{q, kRoom};
  Buffer<Half> second{q, kRoom};
  Buffer<Half> small{q, 256 * kSide};
  Buffer<Half> result{q, 256 * kSide};
  Shape whole{kAll};
  Shape square{kSide, kSide};
  MatrixView<Half> a = first.matrix(kSide, kSide, kCols);
  MatrixView<Half> b = second.matrix(kSide, kSide, kCols);
};

TEST_CASE_METHOD(Large, "vectors of more than 2^32 elements", "[size][.large]") {
  const auto u = first.slice(0, kAll);
  const auto v = second.slice(0, kAll);
  formulas.assign(first, whole, "h(i)");
  formulas.assign(second, whole, "x(i)");
  run("map", [&] { return axpy(q, 4, u, v); });
  formulas.check(second, whole, "4 * h(i) + x(i)");
  run("map", [&] { return copy(q, u.reversed(), v); });
  formulas.check(second, whole, "h(ROWS - 1 - i)");
  run("map",
      [&] { return axpy(q, 4, batch(u.slice(0, 1), kAll, 1), batch(v.slice(0, 1), kAll, 1)); });
  formulas.check(second, whole, "4 * h(i) + h(ROWS - 1 - i)");

  const std::array<int64_t, 3> marks{5, kWrap / 2 + 7, kWrap + 9};
  formulas.assign(first, whole, "0");
  for (std::size_t i = 0; i < marks.size(); ++i)
    first.slice(marks.at(i), 1).write(q, {std::array{2, -3, 6}.at(i)});
  for (const bool is_reversed : {false, true}) {
    const auto marked = is_reversed ? u.reversed() : u;
    const auto place = [&](int64_t mark) { return is_reversed ? kAll - 1 - mark : mark; };
    CHECK(sum(q, marked).get() == 5);
    CHECK(dot(q, marked, marked).get() == 49);
    CHECK(nrm2(q, marked).get() == 7);
    CHECK(iamax(q, marked).get() == place(marks[2]));
    CHECK(imin(q, marked).get() == place(marks[1]));
  }
}

TEST_CASE_METHOD(Large, "transfers of more than 2^31 elements", "[size][.large]") {
  constexpr int64_t kCount = kAll / 2;
  std::vector<std::uint16_t> host(kCount);
  for (std::size_t i = 0; i < host.size(); i += 1001) host[i] = Half(i % 7).bits();
  Buffer<std::uint16_t> bits(first.native());
  formulas.assign(first, whole, "-1");
  const auto every_other = bits.slice(1, kCount, 2);
  run("move_elements", [&] { return every_other.write_async(q, host); });
  formulas.check(first, whole, "i % 2 == 0 ? -1 : i / 2 % 1001 == 0 ? i / 2 % 7 : 0");
  CHECK((every_other.read(q) == host));
  CHECK(bits.slice(kWrap, 1).read(q).front() == Half(-1).bits());
}

TEST_CASE_METHOD(Large, "a general matrix of more than 2^32 elements", "[size][.large]") {
  const auto x = small.slice(0, kSide);
  const auto y = result.slice(0, kSide);
  formulas.assign(first, square, "A(i, j)");
  formulas.assign(small, {kSide}, "x(i)");
  run("matvec_across", [&] { return gemv(q, 1, a, x, 0, y); });
  formulas.check(result, {kSide}, sum_of("A(i, k) * x(k)", "0", "N"));
  run("matvec_down", [&] { return gemv(q, 1, transposed(a), x, 0, y); });
  formulas.check(result, {kSide}, sum_of("A(k, i) * x(k)", "0", "N"));

  run("transpose", [&] { return omatcopy(q, 4, transposed(a), b); });
  formulas.check(second, square, "4 * A(j, i)");
  run("map",
      [&] { return copy(q, a.block(1, 0, kSide - 1, kSide), b.block(1, 0, kSide - 1, kSide)); });
  formulas.check(second, square, "i == 0 ? 4 * A(j, i) : A(i, j)");

  run("rank_update", [&] { return ger(q, 4, x, x.reversed(), a); });
  const Buffer<int64_t> pivots(q, {kSide - 1});
  run("swap_rows", [&] { return laswp(q, a, pivots); });
  formulas.check(first, square,
                 "i = i == 0 ? N - 1 : i == N - 1 ? 0 : i; "
                 "return A(i, j) + 4 * x(i) * x(N - 1 - j);");
}

TEST_CASE_METHOD(Large, "a narrow band of more than 2^31 rows", "[size][.large]") {
  constexpr int64_t kRows = kAll / 2;
  formulas.assign(first, whole, "h(i)");
  formulas.assign(second, whole, "x(i)");
  run("matvec_direct", [&] {
    return gemv(q, 1, first.band_matrix(kRows, kRows, 0, 1, kCols), second.slice(0, kRows), 0,
                second.slice(kRows, kRows));
  });
  formulas.check(second, {kRows, 1, "ROWS + i"},
                 "h(2 * i + 1) * x(i) + (i + 1 < ROWS ? h(2 * i + 2) * x(i + 1) : 0)");
}

TEST_CASE_METHOD(Large, "triangles of more than 2^32 elements", "[size][.large]") {
  struct Storage {
    TriangleView<Half> view;
    int64_t below;
    std::string position;
  };
  constexpr int64_t kBelow = kSide / 2 - 1;
  for (const auto& [view, below, position] :
       {Storage{lower(a), kSide, "i + j * ROWS"},
        Storage{lower(first.band_matrix(2 * kSide, 2 * kSide, kBelow, 0, kCols)), kBelow,
                "i - j + j * N / 2"},
        Storage{first.packed_matrix(kPackedOrder, Triangle::kLower, kCols), kPackedOrder,
                "i + j * (2 * ROWS - j - 1) / 2"}}) {
    CAPTURE(position);
    const TriangleView<Half> triangle = view;
    const int64_t order = triangle.rows();
    const std::string width = std::to_string(below);
    const std::string start = "max(i - " + width + ", 0L)";
    const std::string end = "min(i + " + width + " + 1, ROWS)";
    const Shape stored{order, order, position, "i >= j && i - j <= " + width};
    const auto x = small.slice(0, order);
    const auto y = result.slice(0, order);
    formulas.assign(first, stored, "T(i, j)");
    formulas.assign(small, {order}, "x(i)");

    run("matvec_down", [&] { return symv(q, 1, triangle, x, 0, y); });
    formulas.check(result, {order}, sum_of("T(max(i, k), min(i, k)) * x(k)", start, end));
    for (const bool is_transposed : {false, true}) {
      const TriangleView<Half> t = is_transposed ? transposed(triangle) : triangle;
      run("matvec_combine", [&] { return trmv(q, t, x); });
      formulas.check(small, {order},
                     is_transposed ? sum_of("T(k, i) * x(k)", "i", end)
                                   : sum_of("T(i, k) * x(k)", start, "i + 1"));
      run("trsv_blocked", [&] { return trsv(q, t, x); });
      formulas.check(small, {order}, "x(i)");
    }
    if (below < order) continue;
    run("rank_update", [&] { return syr2(q, 4, x, x.reversed(), triangle); });
    formulas.check(first, stored,
                   "T(i, j) + 4 * (x(i) * x(ROWS - 1 - j) + x(j) * x(ROWS - 1 - i))");
  }
}

/// Each kernel for products that the device has, with a queue that forces it.
struct Products : Large {
  struct Kernel {
    std::string name;
    Queue queue;
  };

  Products() {
    using namespace detail;
    const Queue portable = q.with(VendorKernels::kNone);
    kernels = {{"gemm_tiled", portable}, {"gemm_direct", forcing(portable, direct())}};
    for (const Queue& forced : with_each_tensor_shape(q, formats::kHalf)) {
      const auto shapes = nvidia::tensor_shapes(formats::kHalf, Math::kDefault);
      const std::string name =
          is_wgmma(shapes[*forced_tensor_shape(forced)]) ? "gemm_wgmma" : "gemm_mma";
      if (std::none_of(kernels.begin(), kernels.end(),
                       [&](const Kernel& kernel) { return kernel.name == name; }))
        kernels.push_back({name, forced});
    }
  }

  /// Checks `call(queue)` on each kernel, from an output that is all wrong.
  void check_each(const std::function<Event(const Queue&)>& call, const Buffer<Half>& output,
                  const Shape& shape, const std::string& formula) const {
    for (const Kernel& kernel : kernels) {
      CAPTURE(kernel.name);
      formulas.assign(output, shape, "NAN");
      run(kernel.name, [&] { return call(kernel.queue); });
      formulas.check(output, shape, formula);
    }
  }

  static constexpr int64_t kThin = 16;
  std::vector<Kernel> kernels;
  Shape thin{kSide, kThin};
  MatrixView<Half> factor = small.matrix(kSide, kThin, kCols);
  MatrixView<Half> c = result.matrix(kSide, kThin, kCols);
};

TEST_CASE_METHOD(Products, "products of a factor of more than 2^32 elements", "[size][.large]") {
  formulas.assign(first, square, "A(i, j)");
  formulas.assign(small, thin, "x(i + j * N)");
  const auto times_factor = [](const char* element) {
    return sum_of(std::string(element) + " * x(k + j * N)", "0", "N");
  };
  check_each([&](const Queue& on) { return gemm(on, 1, a, factor, 0, c); }, result, thin,
             times_factor("A(i, k)"));
  check_each(
      [&](const Queue& on) {
        return gemm(on, 1, transposed(factor), a, 0, result.matrix(kThin, kSide, kCols));
      },
      result, {kSide, kThin, "j + i * COLS"}, times_factor("A(k, i)"));
  check_each([&](const Queue& on) { return symm(on, Side::kLeft, 1, lower(a), factor, 0, c); },
             result, thin, times_factor("A(max(i, k), min(i, k))"));
}

TEST_CASE_METHOD(Products, "products into more than 2^32 elements", "[size][.large]") {
  formulas.assign(small, thin, "A(i, j)");
  const std::string product = sum_of("A(i, k) * A(j, k)", "0", std::to_string(kThin));
  const Shape triangle{kSide, kSide, "i + j * ROWS", "i >= j"};
  check_each([&](const Queue& on) { return gemm(on, 1, factor, transposed(factor), 0, b); }, second,
             square, product);
  check_each([&](const Queue& on) { return syrk(on, 1, factor, 0, lower(b)); }, second, triangle,
             product);
  run("map", [&] { return syr2k(q, 1, factor, factor, -1, lower(b)); });
  {
    const ScopedScratchLimit too_little_for_the_factors(4 << 20);
    run("gemm_combine", [&] { return syr2k(q, 1, factor, factor, -3, lower(b)); });
  }
  run("gemm_combine", [&] { return gemm(q, 0, factor, transposed(factor), -1, b); });
  formulas.check(second, triangle, product);
}

TEST_CASE_METHOD(Products, "products deeper than 2^31", "[size][.large]") {
  formulas.assign(first, whole, "i % 100003 == 0 ? h(i) : 0");
  formulas.assign(second, whole, "x(i)");
  run("gemm_tiled", [&] {
    return gemm(q.with(VendorKernels::kNone), 1, first.matrix(2, kAll / 2, kCols),
                second.matrix(kAll / 2, 2, kCols), 0, result.matrix(2, 2, kCols));
  });
  formulas.check(result, {2, 2},
                 sum_of("(k % 2 == i) * h(100003 * k) * x(100003 * k / 2 + j * (N * N / 2))", "0",
                        "(N * N + 100002) / 100003"));

  constexpr int64_t kDepth = 1'100'000;
  Buffer<float> factors(q, 400 * kDepth);
  Buffer<float> sums(q, 400 * 400);
  formulas.assign(factors, {400, kDepth}, "i % 3");
  for (const bool is_typed : {true, false}) {
    formulas.assign(sums, {400, 400}, "NAN");
    deep_product(q, factors, sums, is_typed);
    formulas.check(sums, {400, 400}, "i % 3 * (j % 3) * 1100000");
  }
}

TEST_CASE_METHOD(Large, "trmm and trsm with more than 2^32 elements", "[size][.large]") {
  const auto check = [&](const Buffer<Half>& triangle, Buffer<Half>& sides, int64_t order,
                         int64_t count) {
    CAPTURE(order, count);
    const Shape shape{order, count};
    const auto t = lower(triangle.matrix(order, order, kCols));
    const auto matrix = sides.matrix(order, count, kCols);
    formulas.assign(triangle, {order, order}, "T(i, j)");
    formulas.assign(sides, shape, "x(i + j * ROWS)");
    run("map", [&] { return trmm(q, Side::kLeft, 1, t, matrix); });
    formulas.check(sides, shape, sum_of("T(i, k) * x(k + j * ROWS)", "0", "i + 1"));
    run("trsm_runs", [&] { return trsm(q, Side::kLeft, 1, t, matrix); });
    formulas.check(sides, shape, "x(i + j * ROWS)");
  };
  check(first, small, kSide, 8);
  check(small, second, 80, kAll / 80);
}

TEST_CASE_METHOD(Products, "batches of more than 2^32 elements", "[size][.large]") {
  constexpr int64_t kItem = int64_t{32} * 32;
  constexpr int64_t kCount = kAll / kItem;
  const auto items = [](Buffer<Half>& buffer) {
    return batch(buffer.matrix(32, 32, kCols), kCount, kItem);
  };
  const auto shared = small.matrix(32, 32, kCols);
  const Shape side_by_side{32, 32 * kCount};
  formulas.assign(first, whole, "h(i)");
  formulas.assign(small, {32, 32}, "i >= j ? T(i, j) : 0");
  check_each([&](const Queue& on) { return gemm(on, 1, shared, items(first), 0, items(second)); },
             second, side_by_side, sum_of("T(i, k) * h(k + 32 * j)", "0", "i + 1"));
  run("trsm_runs", [&] { return trsm(q, Side::kLeft, 1, lower(shared), items(second)); });
  formulas.check(second, whole, "h(i)");
  run("matvec_across", [&] {
    return gemv(q, 1, items(first), shared.col(0), 0, batch(second.slice(0, 32), kCount, kItem));
  });
  formulas.check(second, {32, kCount, "i + 1024 * j"},
                 sum_of("h(i + 32 * k + 1024 * j) * T(k, 0)", "0", "32"));
}

TEST_CASE_METHOD(Products, "an image of more than 2^32 pixels", "[size][.large]") {
  // Each patch is two pixels, one above the other.
  const Convolution geometry{.image = {kSide, kSide}, .kernel = {2, 1}, .stride = {2, 1}};
  const auto image = first.slice(0, kAll);
  const auto matrix = second.matrix(2, kAll / 2, kCols);
  const Shape patches{2, kAll / 2};
  formulas.assign(first, whole, "h(i)");
  run("im2col", [&] { return im2col(q, geometry, image, matrix); });
  formulas.check(second, patches, "h((j / N * 2 + i) * N + j % N)");
  run("col2im", [&] { return col2im(q, geometry, matrix, image); });
  formulas.check(first, whole, "2 * h(i)");

  small.slice(0, 4).write(q, {1, 2, 4, 5});
  for (const Queue& on : {q, q.with(VendorKernels::kNone)}) {
    formulas.assign(second, whole, "NAN");
    convgemm(on, geometry, small.matrix(2, 2, kCols), image, matrix).wait();
    formulas.check(second, patches,
                   sum_of("(1 + i + 3 * k) * 2 * h((j / N * 2 + k) * N + j % N)", "0", "2"));
  }
}

}  // namespace
}  // namespace test
