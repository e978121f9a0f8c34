#include "support/gemm_check.hpp"

#include <cmath>
#include <cstddef>
#include <limits>
#include <random>
#include <type_traits>

#include "support/catch.hpp"

namespace test {

namespace {

void poison(HostMatrix& matrix) {
  matrix.elements.assign(matrix.elements.size(), {kNotANumber, kNotANumber});
}

/// The bound of docs/numerics.md.
template <class In, class Out>
long double tolerance(std::int64_t k, Exact value, long double magnitude) {
  const long double roundoff = std::numeric_limits<clblast::Real<In>>::epsilon() / 2;
  const long double roundings =
      (clblast::ComplexElement<In> ? 3 : 1) * static_cast<long double>(k + 3);
  long double bound = roundings * roundoff / (1 - roundings * roundoff) * magnitude;
  if constexpr (!std::is_same_v<Out, clblast::Scalar<In>>) {
    bound += std::numeric_limits<Out>::epsilon() / 2 * (std::abs(value) + bound) +
             std::numeric_limits<Out>::denorm_min();
  }
  return bound;
}

}  // namespace

template <class In, class Out>
void check_gemm(const clblast::Queue& queue, const GemmCase& work) {
  using Scalar = clblast::Scalar<In>;
  const Placements& placements = work.placements;
  INFO(work.m << " x " << work.n << " x " << work.k << "; alpha " << work.alpha << "; beta "
              << work.beta << (work.device_scalars ? " on the device" : "") << "; A "
              << placements.a << "; B " << placements.b << "; C " << placements.c);

  const auto alpha = narrowed<Scalar>(work.alpha);
  const auto beta = narrowed<Scalar>(work.beta);
  std::mt19937 random(static_cast<unsigned>(work.m + 1000 * work.n + work.k));
  HostMatrix host_a = make_matrix<In>(work.m, work.k, work.data, random);
  HostMatrix host_b = make_matrix<In>(work.k, work.n, work.data, random);
  HostMatrix host_c = make_matrix<Out>(work.m, work.n, work.data, random);
  if (alpha == Scalar(0)) {
    poison(host_a);
    poison(host_b);
  }
  if (beta == Scalar(0)) poison(host_c);

  PlacedMatrix<In> a(queue, host_a, placements.a, narrowed<In>({kNotANumber, kNotANumber}));
  PlacedMatrix<In> b(queue, host_b, placements.b, narrowed<In>({kNotANumber, kNotANumber}));
  PlacedMatrix<Out> c(queue, host_c, placements.c, narrowed<Out>({-1234.5, 77}));
  clblast::Event done;
  if (work.device_scalars) {
    const clblast::Buffer<Scalar> scalars(queue, {narrowed<Scalar>(kNotANumber), beta, alpha});
    done = gemm(queue, scalars.scalar(2), a.view(), b.view(), scalars.scalar(1), c.view());
  } else {
    done = gemm(queue, alpha, a.view(), b.view(), beta, c.view());
  }

  const ReferenceResult expected =
      reference_gemm(widened(alpha), host_a, host_b, widened(beta), host_c);
  const auto actual = c.read(queue.after(done));
  CHECK(actual.damaged_margins == 0);
  for (std::size_t i = 0; i < actual.elements.size(); ++i) {
    const bool is_exact = work.data == Data::kIntegers;
    const Exact wanted = is_exact ? widened(narrowed<Out>(expected.values[i])) : expected.values[i];
    const long double allowed =
        is_exact ? 0 : tolerance<In, Out>(work.k, wanted, expected.magnitudes[i]);
    if (std::abs(actual.elements[i] - wanted) <= allowed) continue;
    const auto index = static_cast<std::int64_t>(i);
    FAIL_CHECK("C(" << index % work.m << ", " << index / work.m << ") is " << actual.elements[i]
                    << " but should be within " << allowed << " of " << wanted);
    return;
  }
}

template void check_gemm<float>(const clblast::Queue&, const GemmCase&);
template void check_gemm<double>(const clblast::Queue&, const GemmCase&);
template void check_gemm<ComplexFloat>(const clblast::Queue&, const GemmCase&);
template void check_gemm<ComplexDouble>(const clblast::Queue&, const GemmCase&);
template void check_gemm<clblast::Half>(const clblast::Queue&, const GemmCase&);
template void check_gemm<clblast::Half, float>(const clblast::Queue&, const GemmCase&);
template void check_gemm<clblast::BFloat16>(const clblast::Queue&, const GemmCase&);
template void check_gemm<clblast::BFloat16, float>(const clblast::Queue&, const GemmCase&);

}  // namespace test
