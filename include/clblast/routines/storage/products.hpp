#pragma once

#include <concepts>
#include <cstdint>

#include <clblast/detail/api/storage_operands.hpp>
#include <clblast/routines/level2/products.hpp>

namespace clblast::inline v1 {

// gemm and gemv for factors of two different types among float, Half and BFloat16, or of which one
// at least is in a storage format or is Scaled. docs/quantization.md has the rules.

namespace detail {

template <class A, class B>
concept MixedFactors = StorageOperand<A> || StorageOperand<B> || !SameElement<A, B>;

template <class Operand>
concept PlainBytes = std::same_as<ElementOf<Operand>, std::int8_t> && !InstanceOf<Operand, Scaled>;

template <class A, class B, class C>
concept IntegerProduct = PlainBytes<A> && PlainBytes<B> &&
                         std::same_as<ElementOf<C>, std::int32_t> && WritableOperand<C>;

inline constexpr ProductNames kMatvecNames{"gemv", kOperandA, kOperandX, "A x", kOperandY};

template <class Alpha, class A, class B, class Beta, class C>
Event mixed_product(const ProductNames& names, const Queue& queue, const Alpha& alpha, const A& a,
                    const B& b, const Beta& beta, const C& c) {
  return Event(enqueue_storage_product(names, Internals::of(queue),
                                       {{.alpha = hold_coefficient<float>(queue, alpha).coefficient,
                                         .a = describe_storage(a),
                                         .b = describe_storage(b),
                                         .beta = hold_coefficient<float>(queue, beta).coefficient,
                                         .c = describe_output(c),
                                         .epilogue = epilogue_of(names.routine, c)},
                                        scales_of(a),
                                        scales_of(b)}));
}

template <class A, class B, class C>
Event integer_product(const ProductNames& names, const Queue& queue, Index alpha, const A& a,
                      const B& b, Index beta, const C& c) {
  const auto wrapped = [](Index number) {
    return Coefficient{static_cast<double>(static_cast<std::int32_t>(number))};
  };
  return Event(enqueue_storage_product(names, Internals::of(queue),
                                       {{wrapped(alpha), describe_storage(a), describe_storage(b),
                                         wrapped(beta), describe_storage(c)}}));
}

}  // namespace detail

/// C = alpha A B + beta C, with sums in float. C is float or 16-bit, and may be `fused`.
template <detail::DecodedMatrix A, detail::DecodedMatrix B, ProductOutput C,
          CoefficientForOutput<C> Alpha = float, CoefficientForOutput<C> Beta = float>
  requires detail::MixedFactors<A, B> && detail::SummedInFloat<ElementOf<C>>
Event gemm(const Queue& queue, const Alpha& alpha, const A& a, const B& b, const Beta& beta,
           const C& c) {
  return detail::mixed_product({"gemm"}, queue, alpha, a, b, beta, c);
}

/// y = alpha A x + beta y, likewise.
template <detail::DecodedMatrix A, detail::DecodedVector X, detail::MatvecOutput Y,
          CoefficientForOutput<Y> Alpha = float, CoefficientForOutput<Y> Beta = float>
  requires detail::MixedFactors<A, X> && detail::SummedInFloat<ElementOf<Y>>
Event gemv(const Queue& queue, const Alpha& alpha, const A& a, const X& x, const Beta& beta,
           Y&& y) {
  return detail::mixed_product(detail::kMatvecNames, queue, alpha, a, x, beta, y);
}

/// C = alpha A B + beta C, from std::int8_t to std::int32_t. A B is exact, and k is at most
/// 131,071, beyond which it could overflow. The rest wraps around, as unsigned numbers do.
template <detail::DecodedMatrix A, detail::DecodedMatrix B, class C>
  requires detail::IntegerProduct<A, B, C> &&
           detail::InstanceOf<detail::Unwrapped<C, Batch>, MatrixView>
Event gemm(const Queue& queue, std::integral auto alpha, const A& a, const B& b,
           std::integral auto beta, const C& c) {
  return detail::integer_product({"gemm"}, queue, static_cast<std::int64_t>(alpha), a, b,
                                 static_cast<std::int64_t>(beta), c);
}

/// y = alpha A x + beta y, likewise.
template <detail::DecodedMatrix A, detail::DecodedVector X, detail::AnyVector Y>
  requires detail::IntegerProduct<A, X, Y>
Event gemv(const Queue& queue, std::integral auto alpha, const A& a, const X& x,
           std::integral auto beta, Y&& y) {
  return detail::integer_product(detail::kMatvecNames, queue, static_cast<std::int64_t>(alpha), a,
                                 x, static_cast<std::int64_t>(beta), y);
}

}  // namespace clblast::inline v1
