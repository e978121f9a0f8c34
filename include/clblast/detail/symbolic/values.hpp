#pragma once

#include <complex>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/symbolic/recording.hpp>

// The types that a user's function computes on. They convert as C++'s own numbers do, from integer
// to real to complex, and numbers of the host convert to them.

namespace clblast::inline v1::detail::symbolic {

template <class T>
concept HostReal =
    std::is_arithmetic_v<T> || std::same_as<T, facade::Half> || std::same_as<T, facade::BFloat16>;

template <class T>
concept HostComplex = std::same_as<T, std::complex<float>> || std::same_as<T, std::complex<double>>;

template <class>
inline constexpr bool kIsKnownOnTheHost = false;

template <ValueKind Kind>
struct Value : StepId {
  static constexpr ValueKind kKind = Kind;

  template <class T = void>
  explicit operator bool() const {
    static_assert(kIsKnownOnTheHost<T>,
                  "This value is only known on the device, so if, while, ?:, std::max and the like "
                  "cannot branch on it. Use select(condition, if_true, if_false), max or min.");
    return false;
  }
};

/// Adds a step of Result's kind.
template <class Result, class... Operands>
Result record(std::string_view code, const Operands&... operands) {
  return Result(Recording::current().step(Result::kKind, code, {operands...}));
}

/// What a comparison gives.
struct Condition : Value<ValueKind::kCondition> {
  Condition() = default;
  explicit Condition(StepId id) : Value{id} {}

  template <std::same_as<bool> Bool>
  Condition(Bool known)
      : Condition(record<Condition>("TO_CONDITION($0 != 0)",
                                    Recording::current().integer_number(known ? 1 : 0))) {}
};

/// A position, and what is computed from positions and integers alone. It has 64 bits.
struct IntegerValue : Value<ValueKind::kInteger> {
  IntegerValue() = default;
  explicit IntegerValue(StepId id) : Value{id} {}

  template <std::integral Number>
  IntegerValue(Number number)
      : IntegerValue(Recording::current().integer_number(static_cast<std::int64_t>(number))) {}
};

/// A real number in the precision of the call.
struct RealValue : Value<ValueKind::kReal> {
  RealValue() = default;
  explicit RealValue(StepId id) : Value{id} {}

  template <HostReal Number>
  RealValue(Number number) : RealValue(Recording::current().real_number(number)) {}

  RealValue(IntegerValue integer) : RealValue(record<RealValue>("TO_REAL($0)", integer)) {}
  RealValue(Condition condition)
      : RealValue(record<RealValue>("$0 ? (real_values)1 : (real_values)0", condition)) {}
};

/// One of the library's own constants, which takes none of the kernel's arguments.
inline RealValue literal(std::string_view code) { return record<RealValue>(code); }

template <class T>
concept RealOperand = std::convertible_to<T, RealValue>;

/// A complex number, whose arithmetic is recorded as that of its parts.
class ComplexValue {
 public:
  ComplexValue() = default;
  ComplexValue(RealValue real, RealValue imaginary) : real_(real), imaginary_(imaginary) {}

  template <RealOperand Number>
  ComplexValue(const Number& real) : real_(real), imaginary_(literal("0")) {}

  template <HostComplex Number>
  ComplexValue(const Number& number)
      : real_(Recording::current().real_number(number, 0)),
        imaginary_(Recording::current().real_number(number, 1)) {}

  [[nodiscard]] RealValue real() const { return real_; }
  [[nodiscard]] RealValue imag() const { return imaginary_; }

 private:
  RealValue real_;
  RealValue imaginary_;
};

template <class T>
concept Symbolic = std::derived_from<T, StepId> || std::same_as<T, ComplexValue>;

template <class T>
concept ComplexOperand = std::same_as<T, ComplexValue> || HostComplex<T>;

template <class T>
concept Operand = RealOperand<T> || ComplexOperand<T>;

// These serve every type, in terms of its own operators.

#define CLBLAST_DETAIL_COMPOUND_ASSIGNMENT(op) \
  template <Symbolic A, Operand B>             \
  A& operator op##=(A & a, const B & b) {      \
    return a = a op b;                         \
  }

CLBLAST_DETAIL_COMPOUND_ASSIGNMENT(+)
CLBLAST_DETAIL_COMPOUND_ASSIGNMENT(-)
CLBLAST_DETAIL_COMPOUND_ASSIGNMENT(*)
CLBLAST_DETAIL_COMPOUND_ASSIGNMENT(/)
CLBLAST_DETAIL_COMPOUND_ASSIGNMENT(%)

#undef CLBLAST_DETAIL_COMPOUND_ASSIGNMENT

template <Symbolic A>
A operator+(const A& a) {
  return a;
}

/// One has that type, and the other converts to it.
template <class A, class B, class Type>
concept MeetIn = (std::same_as<A, Type> && std::convertible_to<B, Type>) ||
                 (std::same_as<B, Type> && std::convertible_to<A, Type>);

/// `a` where the condition holds, and else `b`. Both are computed, but the one that is not taken
/// does not reach the result, even if it is NaN.
template <Operand A, Operand B>
auto select(Condition condition, const A& a, const B& b) {
  if constexpr (ComplexOperand<A> || ComplexOperand<B>) {
    const ComplexValue x = a;
    const ComplexValue y = b;
    return ComplexValue{record<RealValue>("$0 ? $1 : $2", condition, x.real(), y.real()),
                        record<RealValue>("$0 ? $1 : $2", condition, x.imag(), y.imag())};
  } else if constexpr (MeetIn<A, B, Condition>) {
    return record<Condition>("$0 ? $1 : $2", condition, Condition(a), Condition(b));
  } else if constexpr (MeetIn<A, B, IntegerValue>) {
    return record<IntegerValue>("TO_INTEGER($0) ? $1 : $2", condition, IntegerValue(a),
                                IntegerValue(b));
  } else {
    return record<RealValue>("$0 ? $1 : $2", condition, RealValue(a), RealValue(b));
  }
}

}  // namespace clblast::inline v1::detail::symbolic
