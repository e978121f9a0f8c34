#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <vector>

#include <clblast/adaptors.hpp>
#include <clblast/buffer.hpp>
#include <clblast/convolution.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/element.hpp>
#include <clblast/explain.hpp>
#include <clblast/kernels/copy/move_elements.hpp>
#include <clblast/layout.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/queue.hpp>
#include <clblast/routines/expressions/transform.hpp>
#include <clblast/routines/extra/convolution.hpp>
#include <clblast/routines/extra/omatcopy.hpp>
#include <clblast/routines/level1/elementwise.hpp>
#include <clblast/routines/level1/laswp.hpp>
#include <clblast/routines/level1/reductions.hpp>
#include <clblast/routines/level1/rotations.hpp>
#include <clblast/routines/level2/products.hpp>
#include <clblast/routines/level2/rank_updates.hpp>
#include <clblast/routines/level2/triangular.hpp>
#include <clblast/routines/level3/gemm.hpp>
#include <clblast/routines/level3/rank_updates.hpp>
#include <clblast/routines/level3/triangular.hpp>
#include <clblast/routines/solvers/cholesky.hpp>
#include <clblast/routines/solvers/lu.hpp>
#include <clblast/routines/solvers/qr.hpp>
#include <clblast/routines/storage/copy.hpp>
#include <clblast/routines/storage/products.hpp>
#include <clblast/self_test_report.hpp>
#include <clblast/side.hpp>

namespace clblast::inline v1::detail {

/// It is called with each check before it runs, so that a crash in the driver does not hide which
/// it was.
using CheckAnnouncer = void (*)(const SelfTestCheck&);

/// Runs kernels on -1, 0 and 1, whose sums are exact in any order, so there is one right answer.
/// The large product, gemv and symv are large enough for a profile's lines to apply.
template <Element T>
class KnownAnswers {
 public:
  KnownAnswers(const Queue& queue, SelfTestReport& report, CheckAnnouncer announce)
      : queue_(queue), report_(report), announce_(announce) {}

  /// The kernels that nearly every program takes.
  void check_main_families() {
    check("dot", &KnownAnswers::long_dot);
    check("gemm, large", &KnownAnswers::product<1536, 1536, 256>);
  }

  void check_all_families() {
    check_main_families();
    check("gemm, with edges", &KnownAnswers::product<131, 67, 45>);
    check("gemm, deep", &KnownAnswers::product<33, 17, 9001>);
    check("transform", &KnownAnswers::expression);
    check("syrk", &KnownAnswers::triangle_of_product);
    check("trsm", &KnownAnswers::solve_for_matrix);
    check("gemv", &KnownAnswers::matrix_vector<false>);
    check("gemv, transposed", &KnownAnswers::matrix_vector<true>);
    check("symv", &KnownAnswers::symmetric_matrix_vector);
    check("ger", &KnownAnswers::rank_update);
    check("trsv", &KnownAnswers::solve_for_vector);
    check("axpy", &KnownAnswers::elementwise);
    check("iamax", &KnownAnswers::search);
    check("nrm2", &KnownAnswers::norm);
    check("laswp", &KnownAnswers::row_swaps);
    check("omatcopy", &KnownAnswers::transposition);
    check("im2col", &KnownAnswers::patches);
    check("read", &KnownAnswers::gathering);
    if constexpr (SummedInFloat<T>) {
      check("gemm, int8", &KnownAnswers::product_of_bytes);
      check("gemv, quantised", &KnownAnswers::quantised_matrix_vector);
    }
    if constexpr (!is_narrow(kFormatOf<T>)) {
      check("rotg", &KnownAnswers::rotation);
      check("potrf", &KnownAnswers::cholesky);
      check("getrf", &KnownAnswers::elimination);
      check("geqrf", &KnownAnswers::reflections);
    }
  }

 private:
  using S = Scalar<T>;

  static constexpr Index kOrder = 203;  // Several blocks, and sums that 16 bits still hold.

  static S a(Index i, Index j) {
    const auto mixed =
        static_cast<std::uint64_t>(i * 7919 + j * 104729 + i * j) * 0x9e3779b97f4a7c15;
    const auto sign = [&](int shift) { return static_cast<Real<T>>((mixed >> shift) % 3) - 1; };
    if constexpr (ComplexElement<T>) {
      return {sign(32), sign(48)};
    } else {
      return sign(32);
    }
  }
  static S b(Index i, Index j) { return a(j + 11, i + 5); }
  static S lower_a(Index i, Index j) { return i == j ? S(2) : i > j ? a(i, j) : S(0); }

  static S unit_lower_a(Index i, Index j) { return i == j ? S(1) : lower_a(i, j) / Real<T>(4); }
  static S unit_upper_a(Index i, Index j) { return unit_lower_a(j, i); }

  /// The elements of the product of two formulas.
  template <class Left, class Right>
  static auto times(Left left, Right right, Index depth) {
    return [=](Index i, Index j) {
      S sum = 0;
      for (Index k = 0; k < depth; ++k) sum += left(i, k) * right(k, j);
      return sum;
    };
  }

  template <class Value = T, class Formula>
  MatrixView<Value> matrix(Index rows, Index cols, Formula formula) const {
    std::vector<Value> host;
    for (Index i = 0; i < rows * cols; ++i)
      host.push_back(static_cast<Value>(formula(i % rows, i / rows)));
    return Buffer<Value>(queue_, host).matrix(rows, cols, Layout::kColMajor);
  }

  template <class Call>
  void run(Call call) {
    std::string& names = current_->kernels;
    for (const KernelChoice& choice : explain(queue_, call)) {
      if (concat({" ", names, ","}).find(concat({" ", choice.kernel, ","})) == std::string::npos)
        append(names, {names.empty() ? "" : ", ", choice.kernel});
    }
    call(queue_).wait();
  }

  /// Compares the result with the formula. Of a large result, it samples about 16,384 elements.
  template <class Value, class Formula>
  void expect(const MatrixView<Value>& result, Formula formula) {
    const std::vector<Value> host = result.read(queue_, Layout::kColMajor);
    for (std::size_t at = 0; at < host.size(); at += host.size() / 16384 | 1) {
      const Index i = static_cast<Index>(at) % result.rows();
      const Index j = static_cast<Index>(at) / result.rows();
      const auto wanted = static_cast<Value>(formula(i, j));
      if (exactly(host[at]) == exactly(wanted)) continue;
      current_->failure =
          concat({"element (", i, ", ", j, ") is ", text_of(host[at]), ", not ", text_of(wanted)});
      return;
    }
  }

  template <class Number>
  static std::string text_of(Number number) {
    if constexpr (ComplexElement<Number>) {
      return concat({"(", text_of(number.real()), ", ", text_of(number.imag()), ")"});
    } else {
      return std::to_string(static_cast<double>(number));
    }
  }

  void check(const char* name, void (KnownAnswers::*test)()) {
    current_ = &report_.checks.emplace_back();
    current_->name = name;
    current_->type = name_of(kFormatOf<T>);
    if (announce_ != nullptr) announce_(*current_);
    try {
      (this->*test)();
    } catch (const std::exception& error) {
      current_->failure = error.what();
    }
  }

  template <Index M, Index N, Index K>
  void product() {
    const auto left = matrix(M, K, a);
    const auto right = matrix(K, N, b);
    const auto c = matrix(M, N, a);
    run([&](const Queue& q) { return gemm(q, 2, left, right, -1, c); });
    expect(c, [](Index i, Index j) { return S(2) * times(a, b, K)(i, j) - a(i, j); });
  }

  void triangle_of_product() {
    const auto factor = matrix(kOrder, 45, a);
    const auto c = matrix(kOrder, kOrder, b);
    run([&](const Queue& q) { return syrk(q, 1, factor, 0, lower(c)); });
    const auto square = times(a, [](Index k, Index j) { return a(j, k); }, 45);
    expect(c, [&](Index i, Index j) { return i >= j ? square(i, j) : b(i, j); });
  }

  void solve_for_matrix() {
    const auto triangle = lower(matrix(kOrder, kOrder, lower_a));
    const auto x = matrix(kOrder, 37, times(lower_a, b, kOrder));
    run([&](const Queue& q) { return trsm(q, Side::kLeft, 1, triangle, x); });
    expect(x, b);
  }

  void solve_for_vector() {
    const auto triangle = lower(matrix(kOrder, kOrder, lower_a));
    const auto x = matrix(kOrder, 1, times(lower_a, b, kOrder));
    run([&](const Queue& q) { return trsv(q, triangle, x.col(0)); });
    expect(x, b);
  }

  template <bool IsTransposed>
  void matrix_vector() {
    constexpr Index kM = 600;
    constexpr Index kN = 4100;
    const auto left = IsTransposed
                          ? transposed(matrix(kN, kM, [](Index j, Index i) { return a(i, j); }))
                          : matrix(kM, kN, a);
    const auto x = matrix(kN, 1, b);
    const auto y = matrix(kM, 1, a);
    run([&](const Queue& q) { return gemv(q, 1, left, x.col(0), 0, y.col(0)); });
    expect(y, times(a, b, kN));
  }

  void symmetric_matrix_vector() {
    constexpr Index kSize = 603;
    const auto triangle = lower(matrix(kSize, kSize, a));
    const auto x = matrix(kSize, 1, b);
    const auto y = matrix(kSize, 1, a);
    run([&](const Queue& q) { return symv(q, 1, triangle, x.col(0), 0, y.col(0)); });
    expect(y, times([](Index i, Index j) { return i >= j ? a(i, j) : a(j, i); }, b, kSize));
  }

  void rank_update() {
    const auto x = matrix(kOrder, 1, a);
    const auto y = matrix(1, 67, b);
    const auto c = matrix(kOrder, 67, b);
    run([&](const Queue& q) { return ger(q, 1, x.col(0), y.row(0), c); });
    expect(c, [](Index i, Index j) { return b(i, j) + a(i, 0) * b(0, j); });
  }

  void elementwise() {
    const auto x = matrix(10007, 1, a);
    const auto y = matrix(10007, 1, b);
    run([&](const Queue& q) { return axpy(q, 2, x.col(0), y.col(0)); });
    expect(y, [](Index i, Index j) { return S(2) * a(i, j) + b(i, j); });
  }

  void long_dot() {
    constexpr Index kSize = 200003;
    const auto x = matrix(1, kSize, a);
    const auto y = matrix(kSize, 1, b);
    const auto result = matrix<S>(1, 1, a);
    run([&](const Queue& q) { return dot(q, x.row(0), y.col(0), result.scalar(0, 0)); });
    expect(result, times(a, b, kSize));
  }

  void search() {
    const auto x =
        matrix(200003, 1, [](Index i, Index j) { return i % 70001 == 70000 ? S(-3) : a(i, j); });
    const auto result = matrix<Index>(1, 1, [](Index, Index) { return -1; });
    run([&](const Queue& q) { return iamax(q, x.col(0), result.scalar(0, 0)); });
    expect(result, [](Index, Index) { return 70000; });
  }

  void norm() {
    const auto x = matrix(65536, 1, [](Index i, Index) { return S(i % 3 == 0 ? -1 : 1); });
    const auto result = matrix<Real<T>>(1, 1, [](Index, Index) { return 0; });
    run([&](const Queue& q) { return nrm2(q, x.col(0), result.scalar(0, 0)); });
    expect(result, [](Index, Index) { return 256; });
  }

  void product_of_bytes() {
    const auto left = matrix<std::int8_t>(kOrder, 80, a);
    const auto right = matrix<std::int8_t>(80, 67, b);
    const auto c = matrix(kOrder, 67, a);
    run([&](const Queue& q) { return gemm(q, 1, left, right, 0, c); });
    expect(c, times(a, b, 80));
  }

  void quantised_matrix_vector() {
    // The -8 makes each block's step 1.
    const auto weight = [](Index i, Index j) { return j % 32 == 0 ? S(-8) : a(i, j); };
    const auto plain =
        transposed(matrix(96, kOrder, [&](Index j, Index i) { return weight(i, j); }));
    Buffer<BlockQ4_0> blocks(queue_, 3 * kOrder);
    const auto weights = quantized(blocks, kOrder, 96);
    const auto x = matrix(96, 1, b);
    const auto y = matrix(kOrder, 1, a);
    run([&](const Queue& q) { return copy(q, plain, weights); });
    run([&](const Queue& q) { return gemv(q, 1, weights, x.col(0), 0, y.col(0)); });
    expect(y, times(weight, b, 96));
  }

  void expression() {
    const auto x = matrix(kOrder, 67, a);
    const auto function = [](auto element) { return element * row_sum(element * element); };
    run([&](const Queue& q) { return transform(q, function, x, x); });
    expect(x, [](Index i, Index j) {
      return a(i, j) * times(a, [](Index row, Index col) { return a(col, row); }, 67)(i, i);
    });
  }

  void row_swaps() {
    const auto c = matrix(kOrder, 67, a);
    const auto pivots = matrix<Index>(kOrder / 2, 1, [](Index i, Index) { return kOrder - 1 - i; });
    run([&](const Queue& q) { return laswp(q, c, pivots.col(0)); });
    expect(c, [](Index i, Index j) { return a(kOrder - 1 - i, j); });
  }

  void transposition() {
    const auto from = matrix(kOrder, 67, a);
    const auto to = matrix(67, kOrder, b);
    run([&](const Queue& q) { return omatcopy(q, -1, transposed(from), to); });
    expect(to, [](Index i, Index j) { return -a(j, i); });
  }

  void patches() {
    const Convolution geometry{.channels = 1, .image = {9, 12}, .kernel = {2, 3}};
    const auto image = matrix(geometry.image_size(), 1, a);
    const auto to = matrix(geometry.patch_size(), geometry.positions(), b);
    run([&](const Queue& q) { return im2col(q, geometry, image.col(0), to); });
    expect(to, [](Index i, Index j) { return a((i / 3 + j / 10) * 12 + i % 3 + j % 10, 0); });
  }

  void gathering() {
    current_->kernels = kernels::kMoveElements.name;
    expect(transposed(matrix(kOrder, 67, a)), [](Index i, Index j) { return a(j, i); });
  }

  /// (a, b) = (0, 4) gives r = 4, with no rounding on any device.
  void rotation() {
    const auto pair = matrix(2, 1, [](Index i, Index) { return S(i == 0 ? 0 : 4); });
    const auto cosine = matrix<Real<T>>(1, 1, [](Index, Index) { return 1; });
    const auto sine = matrix(1, 1, a);
    run([&](const Queue& q) {
      return rotg(q, pair.scalar(0, 0), pair.scalar(1, 0), cosine.scalar(0, 0), sine.scalar(0, 0));
    });
    expect(pair.block(0, 0, 1, 1), [](Index, Index) { return S(4); });
    expect(cosine, [](Index, Index) { return 0; });
    expect(sine, [](Index, Index) { return S(1); });
  }

  void cholesky() {
    const auto adjoint = [](Index i, Index j) {
      if constexpr (ComplexElement<T>)
        return std::conj(unit_upper_a(i, j));
      else
        return unit_upper_a(i, j);
    };
    const auto positive = times(unit_lower_a, adjoint, kOrder);
    const auto c = matrix(kOrder, kOrder, positive);
    Buffer<Index> info(queue_, 1);
    run([&](const Queue& q) { return potrf(q, lower(c), info); });
    expect(c, [&](Index i, Index j) { return i >= j ? unit_lower_a(i, j) : positive(i, j); });
  }

  /// The rows of L U are upside down. Pivoting undoes that, since L's elements are less than 1.
  void elimination() {
    const auto c = matrix(kOrder, kOrder, [](Index i, Index j) {
      return times(unit_lower_a, unit_upper_a, kOrder)(kOrder - 1 - i, j);
    });
    Buffer<Index> pivots(queue_, kOrder);
    Buffer<Index> info(queue_, 1);
    run([&](const Queue& q) { return getrf(q, c, pivots, info); });
    expect(c, [](Index i, Index j) { return i > j ? unit_lower_a(i, j) : unit_upper_a(i, j); });
  }

  /// A triangle lies under a square of zeros. Each reflection exchanges two rows and negates them.
  void reflections() {
    constexpr Index kCols = 67;
    const auto c = matrix(2 * kCols, kCols, [](Index i, Index j) {
      return i < kCols ? S(0) : unit_upper_a(i - kCols, j);
    });
    Buffer<T> tau(queue_, kCols);
    run([&](const Queue& q) { return geqrf(q, c, tau); });
    expect(c, [](Index i, Index j) { return i == j + kCols ? S(1) : -unit_upper_a(i, j); });
  }

  const Queue& queue_;
  SelfTestReport& report_;
  CheckAnnouncer announce_;
  SelfTestCheck* current_ = nullptr;
};

}  // namespace clblast::inline v1::detail
