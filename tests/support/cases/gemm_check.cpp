#include "support/cases/gemm_check.hpp"

#include <random>

#include "support/catch.hpp"
#include "support/expectation.hpp"

namespace test {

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

  PlacedMatrix<In> a(queue, host_a, placements.a, poison<In>());
  PlacedMatrix<In> b(queue, host_b, placements.b, poison<In>());
  PlacedMatrix<Out> c(queue, host_c, placements.c, guard<Out>());
  clblast::Event done;
  if (work.device_scalars) {
    const clblast::Buffer<Scalar> scalars(queue, {narrowed<Scalar>(kNotANumber), beta, alpha});
    done = gemm(queue, scalars.scalar(2), a.view(), b.view(), scalars.scalar(1), c.view());
  } else {
    done = gemm(queue, alpha, a.view(), b.view(), beta, c.view());
  }

  const ReferenceResult expected =
      reference_gemm(widened(alpha), host_a, host_b, widened(beta), host_c);
  check_result(rounding_of<In, Out>(clblast::detail::Internals::of(queue).math),
               c.read(queue.after(done)), expected, work.m, work.k, work.data);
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
