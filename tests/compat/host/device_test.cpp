// What Netlib's testers do not show of libclblast_netlib, with no other BLAS. With an argument, it
// makes one bad call to CBLAS, for which it has no handler.

#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <cblas.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "expect.hpp"

namespace {

using Doubles = std::vector<double>;
using Complex = std::complex<double>;

std::atomic<int> buffers_made = 0;
std::string last_error;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names of BLAS and OpenCL.
extern "C" {

void dtrmm_(const char*, const char*, const char*, const char*, const int*, const int*,
            const double*, const double*, const int*, double*, const int*);
int lsame_(const char*, const char*);
void xerbla_array_(const char*, const int*, const int*);
double dcabs1_(const Complex*);

void xerbla_(const char* name, const int* position, std::size_t length) {
  last_error = std::string(name, length) + std::to_string(*position);
}

/// Counts the library's allocations.
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host_ptr,
                      cl_int* errcode_ret) {
  ++buffers_made;
  const auto next = reinterpret_cast<decltype(&clCreateBuffer)>(dlsym(RTLD_NEXT, "clCreateBuffer"));
  return next(context, flags, size, host_ptr, errcode_ret);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace {

/// Runs first, so that the threads race to set the library up.
void threads_get_their_own_results() {
  std::vector<std::thread> threads;
  for (int id = 1; id <= 4; ++id) {
    threads.emplace_back([id] {
      const Doubles x(static_cast<std::size_t>(id) * 2000, id);
      Doubles y(x.size());
      for (int call = 0; call < 50; ++call) cblas_daxpy(id * 2000, 1, x.data(), -1, y.data(), 1);
      EXPECT(y == Doubles(x.size(), 50 * id));
    });
  }
  for (std::thread& thread : threads) thread.join();
}

void buffers_are_reused() {
  Doubles x(100000, 1);
  const int at_start = buffers_made;
  EXPECT(cblas_ddot(100000, x.data(), 1, x.data(), 1) == 100000);
  const int after_one = buffers_made;
  EXPECT(after_one > at_start);
  for (const int n : {100000, 7, 5000}) EXPECT(cblas_ddot(n, x.data(), 1, x.data(), 1) == n);
  EXPECT(buffers_made == after_one);
}

/// Each diagonal element starts a page, and the page before it, which has the column's upper part,
/// may be neither read nor written.
void only_owned_elements_are_touched() {
  constexpr int kN = 3;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t pitch = 2 * page / sizeof(double);
  void* pages = mmap(nullptr, 2 * page * kN, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  auto* c = static_cast<double*>(pages);
  for (std::size_t j = 0; j < kN; ++j)
    EXPECT(mprotect(c + j * pitch, page, PROT_READ | PROT_WRITE) == 0);

  const Doubles a{1, 2, 3};
  const int step = static_cast<int>(pitch);
  cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, kN, 1, 1, a.data(), kN, 1, c, step - 1);
  cblas_daxpy(kN, 10, a.data(), 1, c, step);
  EXPECT(Doubles{c[0], c[1], c[2], c[pitch], c[pitch + 1], c[2 * pitch]} ==
         Doubles{11, 2, 3, 24, 6, 39});
  munmap(pages, 2 * page * kN);
}

void unused_operands_need_not_exist() {
  Doubles c{1, 2, 3, 4};
  const auto gemm = [&](int k, double alpha) {
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 2, k, alpha, nullptr, 2, nullptr, 2,
                2, c.data(), 2);
  };
  gemm(2, 0);
  gemm(0, 1);
  EXPECT(c == Doubles{4, 8, 12, 16});
  cblas_dgemv(CblasColMajor, CblasNoTrans, 2, 0, 1, nullptr, 2, nullptr, 1, 0, c.data(), 1);
  EXPECT(c == Doubles{4, 8, 12, 16});
  EXPECT(cblas_ddot(0, nullptr, 1, nullptr, 1) == 0);
  EXPECT(cblas_dnrm2(0, nullptr, 1) == 0);
}

void increments_may_be_zero_in_level_1() {
  Doubles x{1, 2, 3};
  Doubles y{10, 20, 30};
  cblas_daxpy(3, 2, x.data(), 0, y.data(), 1);
  EXPECT(y == Doubles{12, 22, 32});
  cblas_daxpy(3, 1, x.data(), 1, y.data(), 0);
  EXPECT(y == Doubles{18, 22, 32});
  cblas_dcopy(3, x.data(), -1, y.data(), 0);
  EXPECT(y == Doubles{1, 22, 32});
  cblas_dswap(3, x.data(), 0, y.data(), 1);
  EXPECT(x == Doubles{32, 2, 3} && y == Doubles{1, 1, 22});
}

void letters_have_either_case() {
  const int two = 2;
  const double one = 1;
  const Doubles a{9, 3, 9, 9};
  Doubles b{1, 2, 3, 4};
  dtrmm_("left", "lower", "transposed", "unit", &two, &two, &one, a.data(), &two, b.data(), &two);
  EXPECT(b == Doubles{7, 2, 15, 4});
  EXPECT(lsame_("n", "N") == 1 && lsame_("n", "T") == 0);

  dtrmm_("l", "l", "x", "u", &two, &two, &one, a.data(), &two, b.data(), &two);
  EXPECT(last_error == "DTRMM 3" && b == Doubles{7, 2, 15, 4});
  xerbla_array_("ABC", &two, &two);
  EXPECT(last_error == "AB2");
}

void the_rarer_routines_work() {
  const std::array<float, 3> x{0x1p24F, 1, -0x1p24F};
  const std::array<float, 3> ones{1, 1, 1};
  EXPECT(cblas_dsdot(2, x.data(), -1, ones.data(), 1) == 0x1p24 + 1);
  EXPECT(cblas_sdsdot(3, 0.5F, x.data(), 1, ones.data(), 1) == 1.5F);

  Complex a{0, 3};
  Complex b{4, 0};
  Complex s;
  double c = 0;
  cblas_zrotg(&a, &b, &c, &s);
  EXPECT(std::abs(a - Complex(0, 5)) + std::abs(c - 0.6) + std::abs(s - Complex(0, 0.8)) < 1e-14);

  a = {1, -2};
  EXPECT(dcabs1_(&a) == 3);
  cblas_zdrot(1, &a, 1, &b, 1, 2, 3);
  EXPECT(a == Complex(14, -4) && b == Complex(5, 6));

  constexpr double kInf = std::numeric_limits<double>::infinity();
  a = {kInf, 1};
  cblas_zdscal(1, 2, &a, 1);
  EXPECT(a == Complex(kInf, 2));
}

}  // namespace

int main(int argc, char** /*argv*/) {
  if (argc > 1) {
    cblas_dger(CblasRowMajor, 1, -1, 1, nullptr, 1, nullptr, 1, nullptr, 1);
    return EXIT_SUCCESS;
  }
  threads_get_their_own_results();
  buffers_are_reused();
  only_owned_elements_are_touched();
  unused_operands_need_not_exist();
  increments_may_be_zero_in_level_1();
  letters_have_either_case();
  the_rarer_routines_work();
  return exit_status();
}
