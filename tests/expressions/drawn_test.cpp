#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "expressions/host_array.hpp"
#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/queues.hpp"

// Drawn functions on drawn operands, against the same function on the host.

namespace test::drawn {
namespace {

using namespace clblast;
using Index = std::int64_t;

struct Dice {
  Index below(Index end) { return static_cast<Index>(random() % static_cast<std::uint64_t>(end)); }
  bool one_in(Index count) { return below(count) == 0; }

  template <class T>
  T among(const std::vector<T>& values) {
    return values[static_cast<std::size_t>(below(std::ssize(values)))];
  }

  std::mt19937_64 random;
};

/// A chain of operations, each of which takes the result before it, and one earlier value.
class DrawnFunction {
 public:
  DrawnFunction(Dice& dice, bool reduces_rows) {
    for (Index i = 0; i < 8; ++i) {
      const Index operation =
          reduces_rows && i % 3 == 1 ? kElementwise + dice.below(3) : dice.below(kElementwise);
      // The first steps take the inputs that the chain does not start with.
      steps_.push_back({operation, static_cast<std::size_t>(i < 2 ? i : dice.below(3 + i))});
    }
  }

  template <class Value>
  Value operator()(Value a, Value b, Value c) const {
    std::vector values{a, b, c};
    for (const Step& step : steps_)
      values.push_back(apply(step.operation, values.back(), values[step.other]));
    return values.back() + a;
  }

  float number = 1;

 private:
  static constexpr Index kElementwise = 11;

  struct Step {
    Index operation;
    std::size_t other;
  };

  template <class Value>
  [[nodiscard]] Value apply(Index operation, const Value& x, const Value& y) const {
    switch (operation) {
      case 0:
        return x + y;
      case 1:
        return x * number - y;
      case 2:
        return x * atan(y);
      case 3:
        return x / (y * y + 1);
      case 4:
        return max(x, y * 0.5) + min(x, 0.25);
      case 5:
        return hypot(x, y);
      case 6:
        return exp(tanh(x)) - y;
      case 7:
        return log1p(abs(x)) + y;
      case 8:
        return select(y < 0.3, x, -x);
      case 9:
        return select(col_index(x) < row_index(x), x, y);
      case 10:
        return x + y * ((row_index(x) + item_index(x) + col_index(x) % 3) % 5);
      case 11:
        return y + x / (row_sum(x * x) + 1);
      case 12:
        return x - row_max(x + y);
      default:
        return x + row_min(x) * y;
    }
  }

  std::vector<Step> steps_;
};

enum class Items { kStrided, kNested, kListed };

/// A batch of matrices with drawn strides, in a buffer whose other elements must stay.
template <class T>
class Placed {
 public:
  Placed(const Queue& queue, Dice& dice, const host::Call& call, Order order, Items items,
         bool is_tidy)
      : call_(call), items_(items) {
    const auto gap = [&](Index size) {
      return is_tidy ? size : size + dice.among<Index>({0, 1, 8 - size % 8});
    };
    const Index step = order == Order::kScattered ? 2 : 1;
    const bool by_rows = order != Order::kColumns;
    const Index pitch = gap(step * std::max<Index>(by_rows ? call.cols : call.rows, 1));
    item_stride_ = gap(pitch * std::max<Index>(by_rows ? call.rows : call.cols, 1));
    row_stride_ = by_rows ? pitch : 1;
    col_stride_ = by_rows ? step : pitch;
    offset_ = is_tidy ? 8 : dice.below(9);
    host_.resize(static_cast<std::size_t>(offset_ + (call.items + 2) * item_stride_));
    if (order == Order::kScattered) {
      offset_ += std::max<Index>(call.rows - 1, 0) * row_stride_;
      row_stride_ = -row_stride_;
    }
    for (T& element : host_)
      element = static_cast<T>(static_cast<float>(dice.below(255) - 127) / 64);
    buffer_ = Buffer<T>(queue, host_);
  }

  Batch<MatrixView<T>> matrices() {
    return batch_of(
        buffer_.strided_matrix(call_.rows, call_.cols, row_stride_, col_stride_, offset_));
  }

  /// It must have one column.
  Batch<VectorView<T>> vectors() {
    return batch_of(
        buffer_.strided_matrix(call_.rows, 1, row_stride_, col_stride_, offset_).col(0));
  }

  [[nodiscard]] host::Bounded at(std::size_t number) const {
    return {widened(host_[place_of(number)]).real()};
  }

  /// Gives how many of the expected values have a useful bound.
  [[nodiscard]] std::size_t check(const Queue& queue,
                                  const std::vector<host::Bounded>& expected) const {
    std::vector<T> found = buffer_.read(queue);
    std::size_t bounded = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const auto [value, error] = expected[i];
      const long double actual =
          widened(std::exchange(found[place_of(i)], host_[place_of(i)])).real();
      const long double allowed =
          error + std::numeric_limits<T>::epsilon() / 2 * (std::abs(value) + error) +
          std::numeric_limits<T>::denorm_min();
      if (actual != widened(narrowed<T>(value)).real() && std::isfinite(error) &&
          !(std::abs(actual - value) <= allowed))
        FAIL("element " << i << " is " << actual << ", not " << value << " within " << allowed);
      if (error <= 0.01L * (1 + std::abs(value))) ++bounded;
    }
    REQUIRE((found == host_));
    return bounded;
  }

 private:
  template <class View>
  [[nodiscard]] Batch<View> batch_of(const View& first) const {
    if (items_ == Items::kNested && call_.items % 2 == 0)
      return batch(batch(first, 2, item_stride_), call_.items / 2, 2 * item_stride_);
    if (items_ != Items::kListed) return batch(first, call_.items, item_stride_);
    std::vector<Index> offsets;
    for (Index item = 0; item < call_.items; ++item) offsets.push_back(start_of(item));
    return batch(first, offsets);
  }

  [[nodiscard]] Index start_of(Index item) const {
    return (items_ == Items::kListed ? call_.items - 1 - item : item) * item_stride_;
  }

  [[nodiscard]] std::size_t place_of(std::size_t number) const {
    const auto at = static_cast<Index>(number);
    return static_cast<std::size_t>(offset_ + start_of(at / (call_.rows * call_.cols)) +
                                    at / call_.cols % call_.rows * row_stride_ +
                                    at % call_.cols * col_stride_);
  }

  host::Call call_;
  Items items_;
  Index offset_, row_stride_, col_stride_, item_stride_;
  std::vector<T> host_;
  Buffer<T> buffer_;
};

/// What a vector has an element for, or that a call is a transform.
enum class Axis { kRows, kCols, kItems, kAll, kNone };

/// The vector with an element for each place along the axis, and which of those each of the call's
/// elements belongs to.
struct Along {
  Along(Axis axis, const host::Call& call)
      : shape{axis == Axis::kRows    ? call.rows
              : axis == Axis::kCols  ? call.cols
              : axis == Axis::kItems ? call.items
                                     : 1,
              1, axis <= Axis::kCols ? call.items : 1, 0},
        axis_(axis),
        call_(call) {}

  std::size_t operator()(std::size_t number) const {
    const auto at = static_cast<Index>(number);
    const Index item = at / (call_.rows * call_.cols);
    const std::array places{at / call_.cols, item * call_.cols + at % call_.cols, item, Index{0}};
    return static_cast<std::size_t>(places.at(static_cast<std::size_t>(axis_)));
  }

  host::Call shape;

 private:
  Axis axis_;
  host::Call call_;
};

/// All that selects a program. Its cases differ in their sizes, gaps and numbers.
template <class A, class B, class Out>
class Family {
 public:
  explicit Family(Index seed)
      : dice_{std::mt19937_64(static_cast<std::uint64_t>(seed))},
        result_(seed % 2 == 0 ? Axis::kNone : static_cast<Axis>(seed / 2 % 4)),
        function_(dice_, result_ != Axis::kCols && seed % 3 != 0) {}

  void run(const Queue& given) {
    std::set<std::string> programs;
    const Queue queue = inspecting(given, [&](const detail::Plan& plan) {
      for (const detail::Launch& launch : plan.launches) programs.insert(variant_of(launch));
    });
    const Index most = is_simulated() ? 1200 : 40'000;
    for (Index i = 0; i < (is_simulated() ? 5 : 24); ++i) {
      std::array sizes{dice_.among<Index>({2, 3, 8, 17, 64, 100}), Index{2}, 1 + dice_.below(4)};
      sizes[1] = i % 3 == 0 ? most / (sizes[0] * sizes[2]) / 8 * 8 + 8
                            : 2 + dice_.below(most / sizes[0] / 8 + 1);
      if (dice_.one_in(2)) std::swap(sizes[0], sizes[1]);
      if (i == 4) sizes.at(static_cast<std::size_t>(dice_.below(3))) = 0;
      CAPTURE(i, sizes);
      const ScopedScratchLimit limit(i % 5 == 3 ? 100 : 1 << 20);
      run_case(queue, {sizes[0], sizes[1], sizes[2], std::numeric_limits<Precision>::epsilon()},
               i % 3 == 0);
      CHECK(programs.size() == 1);
    }
    CHECK(bounded_ >= 0.9 * static_cast<double>(all_));
  }

 private:
  using Precision = decltype(Real<A>() + Real<B>() + Real<Out>());

  void run_case(const Queue& q, const host::Call& call, bool is_tidy) {
    function_.number = static_cast<float>(dice_.below(16)) / 8;
    const Along shared(shared_, call);
    Placed<A> a(q, dice_, call, order_, items_, is_tidy);
    Placed<B> b(q, dice_, call, is_tidy ? order_ : any_order(), Items::kStrided, is_tidy);
    Placed<A> c(q, dice_, shared.shape, is_tidy ? Order::kColumns : any_order(), Items::kStrided,
                is_tidy);
    const host::Array expected =
        function_(host::generate(call, [&](std::size_t i) { return a.at(i); }),
                  host::generate(call, [&](std::size_t i) { return b.at(i); }),
                  host::generate(call, [&](std::size_t i) { return c.at(shared(i)); }));
    const auto third = shared_ == Axis::kRows ? per_row(c.vectors()) : per_col(c.vectors());

    if (result_ == Axis::kNone) {
      Placed<Out> out(q, dice_, call, order_, Items::kNested, is_tidy);
      transform(q, function_, a.matrices(), b.matrices(), third, out.matrices());
      return count(out.check(q, expected.elements), call.size());
    }
    const Along along(result_, call);
    Placed<Out> out(q, dice_, along.shape, any_order(), Items::kStrided, is_tidy);
    const auto reduce_into = [&](const auto& result) {
      transform_reduce(q, reduce_, function_, a.matrices(), b.matrices(), third, result);
    };
    if (result_ == Axis::kAll) reduce_into(out.vectors().item(0).scalar(0));
    if (result_ == Axis::kItems) reduce_into(per_item(out.vectors().item(0)));
    if (result_ <= Axis::kCols)
      reduce_into(result_ == Axis::kRows ? per_row(out.vectors()) : per_col(out.vectors()));
    const std::size_t size = along.shape.size();
    count(out.check(q, host::reduced(static_cast<host::Fold>(reduce_), expected, size, along)),
          size);
  }

  void count(std::size_t bounded, std::size_t all) {
    bounded_ += static_cast<double>(bounded);
    all_ += all;
  }

  Order any_order() { return static_cast<Order>(dice_.below(3)); }

  Dice dice_;
  Axis result_;
  DrawnFunction function_;
  Reduce reduce_ = dice_.among<Reduce>({Reduce::kSum, Reduce::kSum, Reduce::kMax, Reduce::kMin});
  Axis shared_ = dice_.among<Axis>({Axis::kRows, Axis::kCols});
  Order order_ =
      dice_.among<Order>({Order::kRows, Order::kRows, Order::kColumns, Order::kScattered});
  Items items_ = static_cast<Items>(dice_.below(3));
  double bounded_ = 0;
  std::size_t all_ = 0;
};

/// A quick run gives each seed to one shape of device.
template <class A, class B, class Out>
void run_families(Index first_seed) {
  const std::vector<Queue> queues = in_both_shapes(make_queue());
  for (Index seed = first_seed; seed < first_seed + (is_full_run() ? 48 : 4); ++seed) {
    for (std::size_t shape = 0; shape < queues.size(); ++shape) {
      if (!is_full_run() &&
          static_cast<std::size_t>(seed / 2 + first_seed / 4) % queues.size() != shape)
        continue;
      CAPTURE(seed, shape);
      Family<A, B, Out>(seed).run(queues[shape]);
    }
  }
}

TEST_CASE("drawn functions are right in float, in one program each", "[expressions][races]") {
  run_families<float, float, float>(0);
}

TEST_CASE("drawn functions are right in the 16-bit types", "[expressions][races]") {
  run_families<Half, BFloat16, Half>(4);
}

TEST_CASE("drawn functions are right in mixed precisions", "[expressions][races]") {
  run_families<double, Half, float>(10);
}

}  // namespace
}  // namespace test::drawn
