#pragma once

#include <concepts>

#include <clblast/detail/symbolic/real_functions.hpp>

// The operators and functions on complex numbers, as formulas in their parts. The branch cuts are
// those of <complex>. The inverse functions follow Kahan, "Branch Cuts for Complex Elementary
// Functions" (1987). They are templates, so that no real argument converts to call them.

namespace clblast::inline v1::detail::symbolic {

template <class T>
concept Complex = std::same_as<T, ComplexValue>;

template <class A, class B>
concept EitherComplex = Operand<A> && Operand<B> && (ComplexOperand<A> || ComplexOperand<B>);

inline ComplexValue make_complex(RealValue real, RealValue imaginary) { return {real, imaginary}; }

inline ComplexValue polar(RealValue radius, RealValue angle) {
  return {radius * cos(angle), radius * sin(angle)};
}

RealValue real(const Complex auto& z) { return z.real(); }
RealValue imag(const Complex auto& z) { return z.imag(); }
RealValue abs(const Complex auto& z) { return hypot(z.real(), z.imag()); }
RealValue arg(const Complex auto& z) { return atan2(z.imag(), z.real()); }
RealValue norm(const Complex auto& z) {
  return record<RealValue>("$0 * $0 + $1 * $1", z.real(), z.imag());
}
ComplexValue conj(const Complex auto& z) { return {z.real(), -z.imag()}; }
ComplexValue operator-(const Complex auto& z) { return {-z.real(), -z.imag()}; }
ComplexValue row_sum(const Complex auto& z) { return {row_sum(z.real()), row_sum(z.imag())}; }

/// A number of the host as a symbolic value that is real if it was. A real operand works on each
/// part alone, so that 2 * (Inf + 0i) does not become NaN.
template <Operand T>
auto lifted(const T& number) {
  return std::conditional_t<ComplexOperand<T>, ComplexValue, RealValue>(number);
}

template <class A, class B>
  requires EitherComplex<A, B>
ComplexValue operator+(const A& first, const B& second) {
  const auto a = lifted(first);
  const auto b = lifted(second);
  if constexpr (ComplexOperand<A> && ComplexOperand<B>) {
    return {a.real() + b.real(), a.imag() + b.imag()};
  } else if constexpr (ComplexOperand<A>) {
    return {a.real() + b, a.imag()};
  } else {
    return b + a;
  }
}

template <class A, class B>
  requires EitherComplex<A, B>
ComplexValue operator-(const A& a, const B& b) {
  return a + -lifted(b);
}

template <class A, class B>
  requires EitherComplex<A, B>
ComplexValue operator*(const A& first, const B& second) {
  const auto a = lifted(first);
  const auto b = lifted(second);
  if constexpr (ComplexOperand<A> && ComplexOperand<B>) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
  } else if constexpr (ComplexOperand<A>) {
    return {a.real() * b, a.imag() * b};
  } else {
    return b * a;
  }
}

/// Smith's method: the quotient of the divisor's parts stands in for its norm, which could
/// overflow.
template <class A, class B>
  requires EitherComplex<A, B>
ComplexValue operator/(const A& dividend, const B& divisor) {
  const ComplexValue a = dividend;
  const auto b = lifted(divisor);
  if constexpr (ComplexOperand<B>) {
    // Both are turned by -i if that makes the divisor's real part the larger.
    const Condition is_flat = abs(b.real()) >= abs(b.imag());
    const ComplexValue u = select(is_flat, a, ComplexValue{a.imag(), -a.real()});
    const ComplexValue v = select(is_flat, b, ComplexValue{b.imag(), -b.real()});
    const auto slope = record<RealValue>("$1 == 0 ? 0 : $1 / $0", v.real(), v.imag());
    return ComplexValue{u.real() + u.imag() * slope, u.imag() - u.real() * slope} /
           (v.real() + v.imag() * slope);
  } else {
    return {a.real() / b, a.imag() / b};
  }
}

template <class A, class B>
  requires EitherComplex<A, B>
Condition operator==(const A& first, const B& second) {
  const ComplexValue a = first;
  const ComplexValue b = second;
  return a.real() == b.real() && a.imag() == b.imag();
}

template <class A, class B>
  requires EitherComplex<A, B>
Condition operator!=(const A& a, const B& b) {
  return !(a == b);
}

ComplexValue exp(const Complex auto& z) {
  const ComplexValue turned = polar(exp(z.real()), z.imag());
  return {turned.real(), record<RealValue>("$0 == 0 ? $0 : $1", z.imag(), turned.imag())};
}

ComplexValue log(const Complex auto& z) { return {log(abs(z)), arg(z)}; }
ComplexValue log10(const Complex auto& z) {
  return log(z) * literal("LITERAL(0.43429448190325183)");
}

/// The larger part of the root is sqrt((|x| + |z|) / 2), and the two multiply to y / 2.
ComplexValue sqrt(const Complex auto& z) {
  const auto larger =
      record<RealValue>("sqrt(fabs($0) / 2 + hypot($0 / 2, $1 / 2))", z.real(), z.imag());
  const auto smaller = record<RealValue>("$0 == 0 ? 0 : fabs($1) / $0 / 2", larger, z.imag());
  const Condition is_left = signbit(z.real());
  return {select(is_left, smaller, larger), copysign(select(is_left, larger, smaller), z.imag())};
}

template <class A, class B>
  requires EitherComplex<A, B>
ComplexValue pow(const A& first, const B& second) {
  const ComplexValue base = first;
  const auto exponent = lifted(second);
  const RealValue zero = literal("0");
  return select(base == zero, exponent == zero, exp(exponent * log(base)));
}

inline ComplexValue times_i(const ComplexValue& z) { return {-z.imag(), z.real()}; }
inline ComplexValue over_i(const ComplexValue& z) { return {z.imag(), -z.real()}; }

ComplexValue sinh(const Complex auto& z) {
  return {sinh(z.real()) * cos(z.imag()), cosh(z.real()) * sin(z.imag())};
}
ComplexValue cosh(const Complex auto& z) {
  return {cosh(z.real()) * cos(z.imag()), sinh(z.real()) * sin(z.imag())};
}

/// Beyond |x| = 20 the result is 1 or -1 to within a double's rounding, and sinh could overflow.
ComplexValue tanh(const Complex auto& z) {
  const RealValue t = tan(z.imag());
  const RealValue s = sinh(clamp(z.real(), literal("-20"), literal("20")));
  const RealValue one = literal("1");
  const RealValue beta = one + t * t;
  return ComplexValue{beta * sqrt(one + s * s) * s, t} / (one + beta * s * s);
}

ComplexValue sin(const Complex auto& z) { return over_i(sinh(times_i(z))); }
ComplexValue cos(const Complex auto& z) { return cosh(times_i(z)); }
ComplexValue tan(const Complex auto& z) { return over_i(tanh(times_i(z))); }

ComplexValue asin(const Complex auto& z) {
  const ComplexValue left = sqrt(literal("1") - z);
  const ComplexValue right = sqrt(literal("1") + z);
  return {atan2(z.real(), real(left * right)), asinh(imag(conj(left) * right))};
}

ComplexValue acos(const Complex auto& z) {
  const ComplexValue left = sqrt(literal("1") - z);
  const ComplexValue right = sqrt(literal("1") + z);
  return {literal("2") * atan2(left.real(), right.real()), asinh(imag(conj(right) * left))};
}

ComplexValue acosh(const Complex auto& z) {
  const ComplexValue left = sqrt(z - literal("1"));
  const ComplexValue right = sqrt(z + literal("1"));
  return {asinh(real(conj(left) * right)), literal("2") * atan2(left.imag(), right.real())};
}

ComplexValue atanh(const Complex auto& z) {
  const auto size = record<RealValue>("log1p(4 * $0 / ((1 - $0) * (1 - $0) + $1 * $1)) / 4",
                                      abs(z.real()), z.imag());
  return {
      copysign(size, z.real()),
      record<RealValue>("atan2(2 * $1, (1 - $0) * (1 + $0) - $1 * $1) / 2", z.real(), z.imag())};
}

ComplexValue asinh(const Complex auto& z) { return times_i(asin(over_i(z))); }
ComplexValue atan(const Complex auto& z) { return over_i(atanh(times_i(z))); }

}  // namespace clblast::inline v1::detail::symbolic
