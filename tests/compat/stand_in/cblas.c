// A program for CLBlast's CBLAS.

#include <clblast_netlib_c.h>

int main(void) {
  const float a[] = {1, 2, 3, 4, 5, 6};
  float c[4];
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, 2, 2, 3, 1, a, 3, a, 3, 0, c, 2);
  return c[0] == 14 && c[1] == 32 && c[2] == 32 && c[3] == 77 ? 0 : 1;
}
