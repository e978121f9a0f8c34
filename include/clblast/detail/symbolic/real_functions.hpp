#pragma once

#include <clblast/detail/symbolic/values.hpp>

// The operators and functions on conditions, integers and real numbers.

namespace clblast::inline v1::detail::symbolic {

// Neither && nor || can skip its second operand.
inline Condition operator&&(Condition a, Condition b) { return record<Condition>("$0 & $1", a, b); }
inline Condition operator||(Condition a, Condition b) { return record<Condition>("$0 | $1", a, b); }
inline Condition operator!(Condition a) { return record<Condition>("$0 == 0", a); }

// Most operations have the same spelling in OpenCL C as in C++.

#define CLBLAST_DETAIL_ARITHMETIC(op)                               \
  inline RealValue operator op(RealValue a, RealValue b) {          \
    return record<RealValue>("$0 " #op " $1", a, b);                \
  }                                                                 \
  inline IntegerValue operator op(IntegerValue a, IntegerValue b) { \
    return record<IntegerValue>("$0 " #op " $1", a, b);             \
  }

#define CLBLAST_DETAIL_COMPARISON(op)                              \
  inline Condition operator op(RealValue a, RealValue b) {         \
    return record<Condition>("$0 " #op " $1", a, b);               \
  }                                                                \
  inline Condition operator op(IntegerValue a, IntegerValue b) {   \
    return record<Condition>("TO_CONDITION($0 " #op " $1)", a, b); \
  }

#define CLBLAST_DETAIL_OF_ONE(Result, name) \
  inline Result name(RealValue x) { return record<Result>(#name "($0)", x); }

#define CLBLAST_DETAIL_OF_TWO(name)                   \
  inline RealValue name(RealValue x, RealValue y) {   \
    return record<RealValue>(#name "($0, $1)", x, y); \
  }

CLBLAST_DETAIL_ARITHMETIC(+)
CLBLAST_DETAIL_ARITHMETIC(-)
CLBLAST_DETAIL_ARITHMETIC(*)
CLBLAST_DETAIL_COMPARISON(==)
CLBLAST_DETAIL_COMPARISON(!=)
CLBLAST_DETAIL_COMPARISON(<)
CLBLAST_DETAIL_COMPARISON(<=)
CLBLAST_DETAIL_COMPARISON(>)
CLBLAST_DETAIL_COMPARISON(>=)

CLBLAST_DETAIL_OF_ONE(RealValue, exp)
CLBLAST_DETAIL_OF_ONE(RealValue, exp2)
CLBLAST_DETAIL_OF_ONE(RealValue, expm1)
CLBLAST_DETAIL_OF_ONE(RealValue, log)
CLBLAST_DETAIL_OF_ONE(RealValue, log2)
CLBLAST_DETAIL_OF_ONE(RealValue, log10)
CLBLAST_DETAIL_OF_ONE(RealValue, log1p)
CLBLAST_DETAIL_OF_ONE(RealValue, sqrt)
CLBLAST_DETAIL_OF_ONE(RealValue, rsqrt)
CLBLAST_DETAIL_OF_ONE(RealValue, cbrt)
CLBLAST_DETAIL_OF_ONE(RealValue, sin)
CLBLAST_DETAIL_OF_ONE(RealValue, cos)
CLBLAST_DETAIL_OF_ONE(RealValue, tan)
CLBLAST_DETAIL_OF_ONE(RealValue, asin)
CLBLAST_DETAIL_OF_ONE(RealValue, acos)
CLBLAST_DETAIL_OF_ONE(RealValue, atan)
CLBLAST_DETAIL_OF_ONE(RealValue, sinh)
CLBLAST_DETAIL_OF_ONE(RealValue, cosh)
CLBLAST_DETAIL_OF_ONE(RealValue, tanh)
CLBLAST_DETAIL_OF_ONE(RealValue, asinh)
CLBLAST_DETAIL_OF_ONE(RealValue, acosh)
CLBLAST_DETAIL_OF_ONE(RealValue, atanh)
CLBLAST_DETAIL_OF_ONE(RealValue, erf)
CLBLAST_DETAIL_OF_ONE(RealValue, erfc)
CLBLAST_DETAIL_OF_ONE(RealValue, tgamma)
CLBLAST_DETAIL_OF_ONE(RealValue, lgamma)
CLBLAST_DETAIL_OF_ONE(RealValue, floor)
CLBLAST_DETAIL_OF_ONE(RealValue, ceil)
CLBLAST_DETAIL_OF_ONE(RealValue, trunc)
CLBLAST_DETAIL_OF_ONE(RealValue, round)
CLBLAST_DETAIL_OF_ONE(RealValue, rint)
CLBLAST_DETAIL_OF_ONE(RealValue, fabs)
CLBLAST_DETAIL_OF_ONE(Condition, isnan)
CLBLAST_DETAIL_OF_ONE(Condition, isinf)
CLBLAST_DETAIL_OF_ONE(Condition, isfinite)
CLBLAST_DETAIL_OF_ONE(Condition, signbit)

CLBLAST_DETAIL_OF_TWO(pow)
CLBLAST_DETAIL_OF_TWO(atan2)
CLBLAST_DETAIL_OF_TWO(hypot)
CLBLAST_DETAIL_OF_TWO(fmod)
CLBLAST_DETAIL_OF_TWO(remainder)
CLBLAST_DETAIL_OF_TWO(copysign)
CLBLAST_DETAIL_OF_TWO(fdim)
CLBLAST_DETAIL_OF_TWO(fmax)
CLBLAST_DETAIL_OF_TWO(fmin)

#undef CLBLAST_DETAIL_ARITHMETIC
#undef CLBLAST_DETAIL_COMPARISON
#undef CLBLAST_DETAIL_OF_ONE
#undef CLBLAST_DETAIL_OF_TWO

inline RealValue operator/(RealValue a, RealValue b) { return record<RealValue>("$0 / $1", a, b); }
inline RealValue operator-(RealValue x) { return record<RealValue>("-$0", x); }
inline RealValue abs(RealValue x) { return fabs(x); }
inline RealValue nearbyint(RealValue x) { return rint(x); }
inline RealValue fma(RealValue a, RealValue b, RealValue c) {
  return record<RealValue>("fma($0, $1, $2)", a, b, c);
}

/// Like fmax and fmin, they give the other operand if one is NaN.
inline RealValue max(RealValue a, RealValue b) { return fmax(a, b); }
inline RealValue min(RealValue a, RealValue b) { return fmin(a, b); }

/// It keeps a NaN.
inline RealValue clamp(RealValue x, RealValue low, RealValue high) {
  return record<RealValue>("$0 < $1 ? $1 : $0 > $2 ? $2 : $0", x, low, high);
}

// So that one function can serve real and complex numbers.
inline RealValue real(RealValue x) { return x; }
inline RealValue imag(RealValue /*x*/) { return literal("0"); }
inline RealValue conj(RealValue x) { return x; }
inline RealValue norm(RealValue x) { return x * x; }
inline RealValue arg(RealValue x) { return atan2(literal("0"), x); }

/// It rounds toward zero, as C++ does, and dividing by 0 gives 0.
inline IntegerValue operator/(IntegerValue a, IntegerValue b) {
  return record<IntegerValue>("integer_quotient($0, $1)", a, b);
}
inline IntegerValue operator%(IntegerValue a, IntegerValue b) { return a - a / b * b; }
inline IntegerValue operator-(IntegerValue x) { return record<IntegerValue>("-$0", x); }
inline IntegerValue max(IntegerValue a, IntegerValue b) { return select(a > b, a, b); }
inline IntegerValue min(IntegerValue a, IntegerValue b) { return select(a < b, a, b); }
inline IntegerValue fmax(IntegerValue a, IntegerValue b) { return max(a, b); }
inline IntegerValue fmin(IntegerValue a, IntegerValue b) { return min(a, b); }
inline IntegerValue abs(IntegerValue x) { return max(x, -x); }

// The activations. Each keeps a NaN, and gives 0 for -Inf.

inline RealValue relu(RealValue x) { return record<RealValue>("$0 < 0 ? 0 : $0", x); }
inline RealValue sigmoid(RealValue x) { return record<RealValue>("1 / (1 + exp(-$0))", x); }
inline RealValue silu(RealValue x) {
  return record<RealValue>("$0 < -800 ? 0 : $0 / (1 + exp(-$0))", x);
}

/// x times the normal distribution's cumulative function.
inline RealValue gelu(RealValue x) {
  return record<RealValue>("$0 < -40 ? 0 : $0 * (erfc(LITERAL(-0.70710678118654752) * $0) / 2)", x);
}

/// (1 + tanh u) / 2 is 1 / (1 + exp(-2 u)), which does not cancel where u is negative.
inline RealValue gelu_tanh(RealValue x) {
  const auto minus_twice_u =
      record<RealValue>("LITERAL(-1.5957691216057307) * $0 * (1 + LITERAL(0.044715) * $0 * $0)", x);
  return record<RealValue>("$0 < -40 ? 0 : $0 / (1 + exp($1))", x, minus_twice_u);
}

// Reductions over the element's row, or over the whole of a vector.

inline RealValue row_sum(RealValue x) {
  return RealValue(Recording::current().row_reduction(Reduce::kSum, x));
}
inline RealValue row_max(RealValue x) {
  return RealValue(Recording::current().row_reduction(Reduce::kMax, x));
}
inline RealValue row_min(RealValue x) {
  return RealValue(Recording::current().row_reduction(Reduce::kMin, x));
}

// The element's position, from 0. Any argument of the function serves to find these. In a vector,
// both the row and the column are the element's index.

IntegerValue row_index(const Symbolic auto& /*any*/) {
  return IntegerValue(Recording::current().position("at.row"));
}

IntegerValue col_index(const Symbolic auto& /*any*/) {
  Recording& recording = Recording::current();
  return IntegerValue(recording.position(recording.of_vectors() ? "at.row" : "at.col"));
}

IntegerValue item_index(const Symbolic auto& /*any*/) {
  return IntegerValue(Recording::current().position("at.item"));
}

}  // namespace clblast::inline v1::detail::symbolic
