#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

// A number type for the host, on which the tests run the same functions as the device. It holds all
// elements of a call at once, so that it can reduce rows.

namespace test::host {

/// A value in long double, and how far from it the device's may be.
struct Bounded {
  long double value = 0;
  long double error = 0;
};

inline constexpr long double kUnbounded = std::numeric_limits<long double>::infinity();

/// Element (i, j) of item k is number (k rows + i) cols + j.
struct Call {
  std::int64_t rows, cols, items;
  long double epsilon;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows * cols * items); }
};

struct Array {
  Call call;
  std::vector<Bounded> elements;
};

/// `element(i)` gives each.
inline Array generate(const Call& call, const std::function<Bounded(std::size_t)>& element) {
  Array array{call, std::vector<Bounded>(call.size())};
  for (std::size_t i = 0; i < call.size(); ++i) array.elements[i] = element(i);
  return array;
}

/// The function must stray furthest at the ends of its operands' intervals. The device may be
/// `ulps` off.
inline Array apply(const Array& a, const Array& b, int ulps,
                   long double (*function)(long double, long double)) {
  return generate(a.call, [&](std::size_t i) {
    const auto [x, dx] = a.elements[i];
    const auto [y, dy] = b.elements[i];
    const long double value = function(x, y);
    if (dx + dy == kUnbounded) return Bounded{value, kUnbounded};
    long double error = 0;
    for (const int corner : {0, 1, 2, 3}) {
      error = std::max(error, std::abs(function(corner < 2 ? x - dx : x + dx,
                                                corner % 2 == 0 ? y - dy : y + dy) -
                                       value));
    }
    return Bounded{value, error + ulps * a.call.epsilon * (std::abs(value) + error) +
                              std::numeric_limits<float>::min()};
  });
}

inline Array constant(const Call& call, long double value) {
  return generate(call, [=](std::size_t) { return Bounded{value}; });
}

// OpenCL's limits, in ulps.
#define BINARY(name, ulps, formula)                                                                \
  inline Array name(const Array& a, const Array& b) {                                              \
    return apply(a, b, ulps, [](long double x, long double y) -> long double { return formula; }); \
  }                                                                                                \
  inline Array name(const Array& a, long double b) { return name(a, constant(a.call, b)); }

#define UNARY(name, ulps, formula)                                                \
  inline Array name(const Array& a) {                                             \
    return apply(a, a, ulps, [](long double x, long double) { return formula; }); \
  }

BINARY(operator+, 1, x + y)
BINARY(operator-, 1, x - y)
BINARY(operator*, 1, (x * y))
BINARY(operator/, 3, x / y)
BINARY(max, 0, std::max(x, y))
BINARY(min, 0, std::min(x, y))
BINARY(hypot, 4, std::hypot(x, y))
BINARY(operator<, 0, x < y ? 1 : 0)
UNARY(operator-, 0, -x)
UNARY(abs, 0, std::abs(x))
UNARY(exp, 3, std::exp(x))
UNARY(log1p, 2, std::log1p(std::max(x, 0.0L)))
UNARY(tanh, 5, std::tanh(x))
UNARY(atan, 5, std::atan(x))

#undef BINARY
#undef UNARY

inline Array select(const Array& condition, const Array& a, const Array& b) {
  return generate(a.call, [&](std::size_t i) {
    if (condition.elements[i].error >= 0.5L) return Bounded{0, kUnbounded};
    return condition.elements[i].value != 0 ? a.elements[i] : b.elements[i];
  });
}

/// Positions are integers, whose arithmetic is exact.
struct Positions : Array {
  friend Positions operator+(const Positions& a, const Positions& b) {
    return {generate(
        a.call, [&](std::size_t i) { return Bounded{a.elements[i].value + b.elements[i].value}; })};
  }
  friend Positions operator%(const Positions& a, int b) {
    return {generate(a.call,
                     [&](std::size_t i) { return Bounded{std::fmod(a.elements[i].value, b)}; })};
  }
};

inline Positions positions(const Call& call, std::int64_t step, std::int64_t count) {
  return {generate(call, [=](std::size_t i) {
    const std::int64_t position = static_cast<std::int64_t>(i) / step % count;
    return Bounded{static_cast<long double>(position)};
  })};
}

inline Positions row_index(const Array& a) { return positions(a.call, a.call.cols, a.call.rows); }
inline Positions col_index(const Array& a) { return positions(a.call, 1, a.call.cols); }
inline Positions item_index(const Array& a) {
  return positions(a.call, a.call.rows * a.call.cols, a.call.items);
}

enum class Fold { kSum, kMax, kMin };

/// Element i belongs to result `group_of(i)`. However long a sum is, it has few roundings.
inline std::vector<Bounded> reduced(Fold fold, const Array& a, std::size_t groups,
                                    const std::function<std::size_t(std::size_t)>& group_of) {
  constexpr int kRoundings = 32;
  std::vector<Bounded> results(groups, {fold == Fold::kSum   ? 0
                                        : fold == Fold::kMax ? -kUnbounded
                                                             : kUnbounded});
  for (std::size_t i = 0; i < a.elements.size(); ++i) {
    const auto [value, error] = a.elements[i];
    Bounded& to = results[group_of(i)];
    if (fold == Fold::kSum) {
      to = {to.value + value, to.error + error + kRoundings * a.call.epsilon * std::abs(value)};
    } else {
      to = {fold == Fold::kMax ? std::max(to.value, value) : std::min(to.value, value),
            std::max(to.error, error)};
    }
  }
  return results;
}

inline Array over_rows(Fold fold, const Array& a) {
  const auto row_of = [&](std::size_t i) { return i / static_cast<std::size_t>(a.call.cols); };
  const auto rows = reduced(fold, a, static_cast<std::size_t>(a.call.rows * a.call.items), row_of);
  return generate(a.call, [&](std::size_t i) { return rows[row_of(i)]; });
}

inline Array row_sum(const Array& a) { return over_rows(Fold::kSum, a); }
inline Array row_max(const Array& a) { return over_rows(Fold::kMax, a); }
inline Array row_min(const Array& a) { return over_rows(Fold::kMin, a); }

}  // namespace test::host
