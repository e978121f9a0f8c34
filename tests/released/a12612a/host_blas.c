// This program calls the host BLAS in both conventions, and has handlers of its own for errors.

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(readability-identifier-naming): these are the names of BLAS.
float sdot_(const int* n, const float* x, const int* incx, const float* y, const int* incy);
int isamax_(const int* n, const float* x, const int* incx);
void sgemm_(const char* transa, const char* transb, const int* m, const int* n, const int* k,
            const float* alpha, const float* a, const int* lda, const float* b, const int* ldb,
            const float* beta, float* c, const int* ldc);
void cblas_saxpy(int n, float alpha, const float* x, int incx, float* y, int incy);
size_t cblas_isamax(int n, const float* x, int incx);
void cblas_cdotc_sub(int n, const void* x, int incx, const void* y, int incy, void* result);
void cblas_sgemv(int layout, int trans, int m, int n, float alpha, const float* a, int lda,
                 const float* x, int incx, float beta, float* y, int incy);

static int bad_position = 0;

void xerbla_(const char* name, const int* position, size_t name_length) {
  (void)name;
  (void)name_length;
  bad_position = *position;
}

void cblas_xerbla(int position, const char* name, const char* format, ...) {
  (void)name;
  (void)format;
  bad_position = position;
}
// NOLINTEND(readability-identifier-naming)

enum { kColMajor = 102, kNoTrans = 111 };

static int failure_count = 0;

static void check(int holds, int line) {
  if (holds) return;
  fprintf(stderr, "The check in line %d failed.\n", line);
  ++failure_count;
}

#define CHECK(condition) check(condition, __LINE__)

int main(void) {
  const int one = 1;
  const int two = 2;
  const int negative = -1;
  const float alpha = 2;
  const float beta = 3;
  const float a[] = {1, 2, 3, 4};
  const float b[] = {2, 0, 1, 3};
  const float x[] = {3, -4};
  float c[] = {1, 1, 1, 1};
  float y[] = {1, 2};

  CHECK(sdot_(&two, x, &one, y, &one) == -5);
  CHECK(isamax_(&two, x, &one) == 2 && cblas_isamax(2, x, 1) == 1);
  sgemm_("N", "n", &two, &two, &two, &alpha, a, &two, b, &two, &beta, c, &two);
  CHECK(c[0] == 7 && c[1] == 11 && c[2] == 23 && c[3] == 31);
  cblas_sgemv(kColMajor, kNoTrans, 2, 2, alpha, a, 2, x, 1, beta, y, 1);
  CHECK(y[0] == -15 && y[1] == -14);
  cblas_saxpy(2, alpha, x, -1, y, 1);
  CHECK(y[0] == -23 && y[1] == -8);
  cblas_cdotc_sub(2, a, 1, b, 1, y);
  CHECK(y[0] == 17 && y[1] == 1);

  sgemm_("N", "N", &negative, &two, &two, &alpha, a, &two, b, &two, &beta, c, &two);
  CHECK(bad_position == 3 && c[0] == 7);
  cblas_sgemv(kColMajor, kNoTrans, 2, negative, alpha, a, 2, x, 1, beta, y, 1);
  CHECK(bad_position == 4);
  return failure_count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
