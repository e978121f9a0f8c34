// A BLAS whose CBLAS gemm only leaves a mark in C, so a test sees who took a call. The host BLAS
// times the Fortran gemm, which takes as many milliseconds as GEMM_MILLISECONDS says.

#include <chrono>
#include <cstdlib>
#include <thread>

// NOLINTBEGIN(readability-identifier-naming): the names of BLAS.
extern "C" {

void sgemm_() {
  if (const char* duration = std::getenv("GEMM_MILLISECONDS"))
    std::this_thread::sleep_for(std::chrono::milliseconds(std::atoi(duration)));
}

void cblas_sgemm(int, int, int, int, int, int, float, const float*, int, const float*, int, float,
                 float* c, int) {
  *c = 42;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
