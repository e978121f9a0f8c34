// What libclblast_netlib has beyond BLAS 3.11, which Netlib's testers therefore do not call.

#include <clblast_netlib_c.h>

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "expect.hpp"

namespace {

using Doubles = std::vector<double>;
using Complex = std::complex<double>;
using Complexes = std::vector<Complex>;
using Long = std::int64_t;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

std::string last_error;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names of BLAS.
extern "C" {

void dgemmtr_(const char*, const char*, const char*, const int*, const int*, const double*,
              const double*, const int*, const double*, const int*, const double*, double*,
              const int*);
void cblas_dgemmt(CBLAS_ORDER, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int, int, double,
                  const double*, int, const double*, int, double, double*, int);
void cblas_daxpby(int, double, const double*, int, double, double*, int);
void cblas_dimatcopy(CBLAS_ORDER, CBLAS_TRANSPOSE, int, int, double, double*, int, int);
void cblas_zimatcopy(CBLAS_ORDER, int, int, int, const void*, void*, int, int);
void cblas_zgemm_batch(CBLAS_ORDER, const CBLAS_TRANSPOSE*, const CBLAS_TRANSPOSE*, const int*,
                       const int*, const int*, const Complex*, const Complex* const*, const int*,
                       const Complex* const*, const int*, const Complex*, Complex* const*,
                       const int*, int, const int*);
void zdotcsub_(const int*, const Complex*, const int*, const Complex*, const int*, Complex*);
void idamaxsub_(const int*, const double*, const int*, int*);

Long idamax_64_(const Long*, const double*, const Long*);
void dgemv_64_(const char*, const Long*, const Long*, const double*, const double*, const Long*,
               const double*, const Long*, const double*, double*, const Long*);
double cblas_ddot_64(Long, const double*, Long, const double*, Long);
void cblas_dgemm_64(CBLAS_ORDER, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, Long, Long, Long, double,
                    const double*, Long, const double*, Long, double, double*, Long);

void xerbla_(const char* name, const int* position, std::size_t length) {
  last_error = std::string(name, length) + std::to_string(*position);
}

void xerbla_64_(const char* name, const Long* position, std::size_t length) {
  last_error = "64 " + std::string(name, length) + std::to_string(*position);
}

void cblas_xerbla(int position, const char* name, const char* /*format*/, ...) {
  last_error = name + std::to_string(position);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace {

void gemmt_updates_one_triangle() {
  const Doubles a{1, 2, 3, 4};
  const Doubles b{5, 6, 7, 8};
  const int one = 1;
  const int two = 2;
  const double alpha = 1;
  const double beta = 10;
  Doubles c{1, 2, 3, 4};
  dgemmtr_("L", "N", "T", &two, &two, &alpha, a.data(), &two, b.data(), &two, &beta, c.data(),
           &two);
  EXPECT(c == Doubles{36, 58, 3, 84});
  dgemmtr_("L", "N", "T", &two, &two, &alpha, a.data(), &two, b.data(), &one, &beta, c.data(),
           &two);
  EXPECT(last_error == "DGEMMTR10");
  cblas_dgemmt(CblasRowMajor, CblasUpper, CblasNoTrans, CblasNoTrans, 2, 2, 1, a.data(), 2,
               b.data(), 2, 0, c.data(), 2);
  EXPECT(c == Doubles{19, 22, 3, 50});
}

void axpby_does_not_read_what_zero_multiplies() {
  const Doubles x{1, 2};
  Doubles y{10, 20};
  cblas_daxpby(2, 2, x.data(), -1, 3, y.data(), 1);
  EXPECT(y == Doubles{34, 62});
  y[0] = kNan;
  cblas_daxpby(2, 2, x.data(), 1, 0, y.data(), 1);
  EXPECT(y == Doubles{2, 4});
}

void matrices_are_copied_and_transposed() {
  Doubles a{1, 2, 3, 4, 5, 6};
  Doubles b(8, -1);
  cblas_domatcopy(CblasRowMajor, CblasTrans, 2, 3, 2, a.data(), 3, b.data(), 3);
  EXPECT(b == Doubles{2, 8, -1, 4, 10, -1, 6, 12});
  cblas_domatcopy(CblasRowMajor, CblasTrans, 2, 3, 2, a.data(), 3, b.data(), 1);
  EXPECT(last_error == "cblas_domatcopy9");
  cblas_dimatcopy(CblasColMajor, CblasTrans, 2, 3, -1, a.data(), 2, 3);
  EXPECT(a == Doubles{-1, -3, -5, -2, -4, -6});

  constexpr int kConjNoTrans = 114;
  const Complex i{0, 1};
  Complexes z{{1, 2}, {3, 4}};
  cblas_zimatcopy(CblasColMajor, kConjNoTrans, 2, 1, &i, z.data(), 2, 2);
  EXPECT(z == Complexes{{2, 1}, {4, 3}});
}

void a_batch_has_groups() {
  const std::array<CBLAS_TRANSPOSE, 2> transa{CblasNoTrans, CblasConjTrans};
  const std::array<CBLAS_TRANSPOSE, 2> transb{CblasNoTrans, CblasNoTrans};
  const std::array ones{1, 1};
  const std::array k{1, 2};
  const std::array sizes{2, 1};
  const Complexes alpha{2, 1};
  const Complexes beta{0, 10};
  const Complexes x{{1, 1}, 3};
  Complexes y{7, 7, 7};
  const std::array a{x.data(), &x[1], x.data()};
  const std::array c{y.data(), &y[1], &y[2]};
  cblas_zgemm_batch(CblasColMajor, transa.data(), transb.data(), ones.data(), ones.data(), k.data(),
                    alpha.data(), a.data(), k.data(), a.data(), k.data(), beta.data(), c.data(),
                    ones.data(), 2, sizes.data());
  EXPECT(y == Complexes{{0, 4}, 18, 81});
}

void subroutines_store_the_result_of_their_function() {
  const int one = 1;
  const int three = 3;
  const Complex x{1, 2};
  const Complex y{3, 4};
  Complex dot;
  zdotcsub_(&one, &x, &one, &y, &one, &dot);
  EXPECT(dot == Complex(11, -2));
  std::array positions{0, -1};
  idamaxsub_(&three, Doubles{1, -5, 2}.data(), &one, positions.data());
  EXPECT(positions == std::array{2, -1});
}

/// One element is used, so a step may be too large for 32 bits.
void integers_may_have_64_bits() {
  const Long one = 1;
  const Long three = 3;
  const Long huge = Long{1} << 32;
  const Doubles x{1, -5, 2};
  EXPECT(idamax_64_(&three, x.data(), &one) == 2);
  EXPECT(cblas_ddot_64(3, x.data(), 1, x.data(), -1) == 29);
  Doubles y{1, 1, 1};
  dgemv_64_("N", &three, &one, &x[2], x.data(), &huge, &x[1], &huge, x.data(), y.data(), &one);
  EXPECT(y == Doubles{-9, 51, -19});
  cblas_dgemm_64(CblasColMajor, CblasNoTrans, CblasNoTrans, 3, 1, 1, 1, x.data(), huge, &x[2], huge,
                 0, y.data(), huge);
  EXPECT(y == Doubles{2, -10, 4});
  dgemv_64_("N", &huge, &one, x.data(), x.data(), &three, x.data(), &one, x.data(), y.data(), &one);
  EXPECT(last_error == "64 DGEMV 6");
}

void clblasts_own_routines_work() {
  const Doubles x{3, -5, 4, -1};
  EXPECT(cblas_dsum(4, x.data(), 1) == 1 && cblas_dzsum(2, x.data(), 1) == 7);
  EXPECT(cblas_idamax(4, x.data(), 1) == 1 && cblas_idamin(4, x.data(), 1) == 3);
  EXPECT(cblas_idmax(4, x.data(), 1) == 2 && cblas_idmin(4, x.data(), 1) == 1);
  Doubles z{1, 2};
  cblas_dhad(2, 2, x.data(), 1, x.data(), 2, 10, z.data(), 1);
  EXPECT(z == Doubles{28, -20});

  // An image of 1 x 3 pixels, and a kernel of 1 x 2.
  Doubles image{1, 2, 3};
  Doubles patches(4);
  cblas_dim2col(CLBlastKernelModeConvolution, 1, 1, 3, 1, 2, 0, 0, 1, 1, 1, 1, image.data(),
                patches.data());
  EXPECT(patches == Doubles{2, 3, 1, 2});
  cblas_dcol2im(CLBlastKernelModeCrossCorrelation, 1, 1, 3, 1, 2, 0, 0, 1, 1, 1, 1, patches.data(),
                image.data());
  EXPECT(image == Doubles{3, 6, 5});
}

}  // namespace

int main() {
  gemmt_updates_one_triangle();
  axpby_does_not_read_what_zero_multiplies();
  matrices_are_copied_and_transposed();
  a_batch_has_groups();
  subroutines_store_the_result_of_their_function();
  integers_may_have_64_bits();
  clblasts_own_routines_work();
  return exit_status();
}
