// A BLAS that no device can beat: its gemm only leaves a mark in C.

// NOLINTBEGIN(readability-identifier-naming): the names of BLAS.
extern "C" {

void sgemm_() {}

void cblas_sgemm(int, int, int, int, int, int, float, const float*, int, const float*, int, float,
                 float* c, int) {
  *c = 42;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
