#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <clblast/clblast.hpp>

#include "support/placed_matrix.hpp"
#include "support/queues.hpp"
#include "support/reference.hpp"

// What the device's results should be, and the host matrices that they are worked out from.

namespace test {

using clblast::detail::Symmetry;

/// For what must not reach a result.
template <class T>
T poison() {
  return narrowed<T>({kNotANumber, kNotANumber});
}

void poison(HostMatrix& matrix);

/// For what must not be written.
template <class T>
T guard() {
  return narrowed<T>({-1234.5, 77});
}

/// The whole matrix that the stored elements stand for.
HostMatrix expanded(HostMatrix matrix, const Pattern& pattern, Symmetry symmetry = Symmetry::kNone);

/// Puts NaN in the diagonal's imaginary parts, which a Hermitian matrix ignores.
void poison_imaginary_diagonal(HostMatrix& matrix);

HostMatrix transpose(const HostMatrix& matrix, bool conjugate = false);

/// Adds alpha A B.
void add_product(ReferenceResult& result, Exact alpha, const HostMatrix& a, const HostMatrix& b);

/// Zeroes the elements that are not stored, as `PlacedMatrix::read` does.
void keep_stored(ReferenceResult& result, std::int64_t rows, const Pattern& pattern);

/// How a routine's arithmetic rounds.
struct Rounding {
  Exact (*to_output)(Exact);
  long double sum_roundoff;
  long double output_roundoff;  ///< 0 if the sums are stored as they are.
  long double output_underflow;
  bool is_complex;
  long double factor_roundoff = 0;  ///< Of a product of two, under Math::kTf32.
};

template <class In, class Out = In>
Rounding rounding_of(clblast::Math math = math_of_run()) {
  Rounding rounding{[](Exact value) { return widened(narrowed<Out>(value)); },
                    std::numeric_limits<clblast::Real<In>>::epsilon() / 2, 0, 0,
                    clblast::ComplexElement<In>};
  if constexpr (!std::is_same_v<Out, clblast::Scalar<In>>) {
    rounding.output_roundoff = std::numeric_limits<Out>::epsilon() / 2;
    rounding.output_underflow = std::numeric_limits<Out>::denorm_min();
  }
  if (math == clblast::Math::kTf32 &&
      (std::is_same_v<In, float> || std::is_same_v<In, ComplexFloat>))
    rounding.factor_roundoff = 0x1p-10L + 0x1p-22L;
  return rounding;
}

/// The bound of docs/numerics.md on a sum of `terms` products, relative to their magnitudes.
long double sum_error(const Rounding& rounding, std::int64_t terms);

/// How far a stored sum may lie from `wanted`, if the magnitudes of its terms add up to
/// `magnitude`.
long double allowed_error(const Rounding& rounding, std::int64_t terms, Exact wanted,
                          long double magnitude);

/// Checks a result with `rows` rows of sums of `terms` products: exactly, or within the bound if
/// the data is random.
void check_result(const Rounding& rounding, const Contents& actual, const ReferenceResult& expected,
                  std::int64_t rows, std::int64_t terms, Data data);

}  // namespace test
