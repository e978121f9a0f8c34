// The functions of <clblast_netlib_c.h> for one precision, whose names and real type that header
// defines. CBLAS passes complex arrays and numbers as untyped pointers.

#ifdef CBLAS_IS_COMPLEX
#define CBLAS_ARRAY void*
#define CBLAS_NUMBER const void*
#else
#define CBLAS_ARRAY CBLAS_REAL*
#define CBLAS_NUMBER CBLAS_REAL
#endif

// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming): declarations, in C.

#define CBLAS_VECTOR(x) CBLAS_ARRAY x, int x##_inc
#define CBLAS_MATRIX(a) CBLAS_ARRAY a, int a##_ld
#define CBLAS_SYMMETRIC CBLAS_ORDER layout, CBLAS_UPLO triangle
#define CBLAS_TRIANGULAR CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal
#define CBLAS_MATVEC const CBLAS_VECTOR(x), CBLAS_NUMBER beta, CBLAS_VECTOR(y)
#define CBLAS_OUTER_PRODUCT CBLAS_NUMBER alpha, const CBLAS_VECTOR(x), const CBLAS_VECTOR(y)
#define CBLAS_FACTORS CBLAS_NUMBER alpha, const CBLAS_MATRIX(a), const CBLAS_MATRIX(b)
#define CBLAS_GEOMETRY                                                                            \
  CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h, int kernel_w, \
      int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h, int dilation_w

void CBLAS_NAME(swap)(int n, CBLAS_VECTOR(x), CBLAS_VECTOR(y));
void CBLAS_NAME(scal)(int n, CBLAS_NUMBER alpha, CBLAS_VECTOR(x));
void CBLAS_NAME(copy)(int n, const CBLAS_VECTOR(x), CBLAS_VECTOR(y));
void CBLAS_NAME(axpy)(int n, CBLAS_NUMBER alpha, const CBLAS_VECTOR(x), CBLAS_VECTOR(y));
CBLAS_REAL CBLAS_NORM_NAME(nrm2)(int n, const CBLAS_VECTOR(x));
CBLAS_REAL CBLAS_NORM_NAME(asum)(int n, const CBLAS_VECTOR(x));
CBLAS_REAL CBLAS_NORM_NAME(sum)(int n, const CBLAS_VECTOR(x));
int CBLAS_SEARCH_NAME(amax)(int n, const CBLAS_VECTOR(x));
int CBLAS_SEARCH_NAME(amin)(int n, const CBLAS_VECTOR(x));
int CBLAS_SEARCH_NAME(max)(int n, const CBLAS_VECTOR(x));
int CBLAS_SEARCH_NAME(min)(int n, const CBLAS_VECTOR(x));

void CBLAS_NAME(gemv)(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n,
                      CBLAS_NUMBER alpha, const CBLAS_MATRIX(a), CBLAS_MATVEC);
void CBLAS_NAME(gbmv)(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, int kl, int ku,
                      CBLAS_NUMBER alpha, const CBLAS_MATRIX(a), CBLAS_MATVEC);
void CBLAS_NAME(trmv)(CBLAS_ORDER layout, CBLAS_TRIANGULAR, int n, const CBLAS_MATRIX(a),
                      CBLAS_VECTOR(x));
void CBLAS_NAME(tbmv)(CBLAS_ORDER layout, CBLAS_TRIANGULAR, int n, int k, const CBLAS_MATRIX(a),
                      CBLAS_VECTOR(x));
void CBLAS_NAME(tpmv)(CBLAS_ORDER layout, CBLAS_TRIANGULAR, int n, const CBLAS_ARRAY ap,
                      CBLAS_VECTOR(x));
void CBLAS_NAME(trsv)(CBLAS_ORDER layout, CBLAS_TRIANGULAR, int n, const CBLAS_MATRIX(a),
                      CBLAS_VECTOR(x));
void CBLAS_NAME(tbsv)(CBLAS_ORDER layout, CBLAS_TRIANGULAR, int n, int k, const CBLAS_MATRIX(a),
                      CBLAS_VECTOR(x));
void CBLAS_NAME(tpsv)(CBLAS_ORDER layout, CBLAS_TRIANGULAR, int n, const CBLAS_ARRAY ap,
                      CBLAS_VECTOR(x));

void CBLAS_NAME(gemm)(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, CBLAS_TRANSPOSE b_transpose,
                      int m, int n, int k, CBLAS_FACTORS, CBLAS_NUMBER beta, CBLAS_MATRIX(c));
void CBLAS_NAME(symm)(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n,
                      CBLAS_FACTORS, CBLAS_NUMBER beta, CBLAS_MATRIX(c));
void CBLAS_NAME(syrk)(CBLAS_SYMMETRIC, CBLAS_TRANSPOSE a_transpose, int n, int k,
                      CBLAS_NUMBER alpha, const CBLAS_MATRIX(a), CBLAS_NUMBER beta,
                      CBLAS_MATRIX(c));
void CBLAS_NAME(syr2k)(CBLAS_SYMMETRIC, CBLAS_TRANSPOSE ab_transpose, int n, int k, CBLAS_FACTORS,
                       CBLAS_NUMBER beta, CBLAS_MATRIX(c));
void CBLAS_NAME(trmm)(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_TRIANGULAR, int m, int n,
                      CBLAS_NUMBER alpha, const CBLAS_MATRIX(a), CBLAS_MATRIX(b));
void CBLAS_NAME(trsm)(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_TRIANGULAR, int m, int n,
                      CBLAS_NUMBER alpha, const CBLAS_MATRIX(a), CBLAS_MATRIX(b));

void CBLAS_NAME(had)(int n, CBLAS_NUMBER alpha, const CBLAS_VECTOR(x), const CBLAS_VECTOR(y),
                     CBLAS_NUMBER beta, CBLAS_VECTOR(z));
void CBLAS_NAME(omatcopy)(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n,
                          CBLAS_NUMBER alpha, const CBLAS_MATRIX(a), CBLAS_MATRIX(b));
void CBLAS_NAME(im2col)(CBLAS_GEOMETRY, const CBLAS_ARRAY im, CBLAS_ARRAY col);
void CBLAS_NAME(col2im)(CBLAS_GEOMETRY, const CBLAS_ARRAY col, CBLAS_ARRAY im);

#ifndef CBLAS_IS_COMPLEX  // S and D
void CBLAS_NAME(rotg)(CBLAS_ARRAY a, CBLAS_ARRAY b, CBLAS_ARRAY c, CBLAS_ARRAY s);
void CBLAS_NAME(rotmg)(CBLAS_ARRAY d1, CBLAS_ARRAY d2, CBLAS_ARRAY x1, CBLAS_REAL y1,
                       CBLAS_ARRAY parameters);
void CBLAS_NAME(rot)(int n, CBLAS_VECTOR(x), CBLAS_VECTOR(y), CBLAS_REAL c, CBLAS_REAL s);
void CBLAS_NAME(rotm)(int n, CBLAS_VECTOR(x), CBLAS_VECTOR(y), const CBLAS_ARRAY parameters);
CBLAS_REAL CBLAS_NAME(dot)(int n, const CBLAS_VECTOR(x), const CBLAS_VECTOR(y));
void CBLAS_NAME(symv)(CBLAS_SYMMETRIC, int n, CBLAS_NUMBER alpha, const CBLAS_MATRIX(a),
                      CBLAS_MATVEC);
void CBLAS_NAME(sbmv)(CBLAS_SYMMETRIC, int n, int k, CBLAS_NUMBER alpha, const CBLAS_MATRIX(a),
                      CBLAS_MATVEC);
void CBLAS_NAME(spmv)(CBLAS_SYMMETRIC, int n, CBLAS_NUMBER alpha, const CBLAS_ARRAY ap,
                      CBLAS_MATVEC);
void CBLAS_NAME(ger)(CBLAS_ORDER layout, int m, int n, CBLAS_OUTER_PRODUCT, CBLAS_MATRIX(a));
void CBLAS_NAME(syr)(CBLAS_SYMMETRIC, int n, CBLAS_REAL alpha, const CBLAS_VECTOR(x),
                     CBLAS_MATRIX(a));
void CBLAS_NAME(spr)(CBLAS_SYMMETRIC, int n, CBLAS_REAL alpha, const CBLAS_VECTOR(x),
                     CBLAS_ARRAY ap);
void CBLAS_NAME(syr2)(CBLAS_SYMMETRIC, int n, CBLAS_OUTER_PRODUCT, CBLAS_MATRIX(a));
void CBLAS_NAME(spr2)(CBLAS_SYMMETRIC, int n, CBLAS_OUTER_PRODUCT, CBLAS_ARRAY ap);
#else  // C and Z
void CBLAS_NAME(dotu_sub)(int n, const CBLAS_VECTOR(x), const CBLAS_VECTOR(y), CBLAS_ARRAY dot);
void CBLAS_NAME(dotc_sub)(int n, const CBLAS_VECTOR(x), const CBLAS_VECTOR(y), CBLAS_ARRAY dot);
void CBLAS_NAME(hemv)(CBLAS_SYMMETRIC, int n, CBLAS_NUMBER alpha, const CBLAS_MATRIX(a),
                      CBLAS_MATVEC);
void CBLAS_NAME(hbmv)(CBLAS_SYMMETRIC, int n, int k, CBLAS_NUMBER alpha, const CBLAS_MATRIX(a),
                      CBLAS_MATVEC);
void CBLAS_NAME(hpmv)(CBLAS_SYMMETRIC, int n, CBLAS_NUMBER alpha, const CBLAS_ARRAY ap,
                      CBLAS_MATVEC);
void CBLAS_NAME(geru)(CBLAS_ORDER layout, int m, int n, CBLAS_OUTER_PRODUCT, CBLAS_MATRIX(a));
void CBLAS_NAME(gerc)(CBLAS_ORDER layout, int m, int n, CBLAS_OUTER_PRODUCT, CBLAS_MATRIX(a));
void CBLAS_NAME(her)(CBLAS_SYMMETRIC, int n, CBLAS_REAL alpha, const CBLAS_VECTOR(x),
                     CBLAS_MATRIX(a));
void CBLAS_NAME(hpr)(CBLAS_SYMMETRIC, int n, CBLAS_REAL alpha, const CBLAS_VECTOR(x),
                     CBLAS_ARRAY ap);
void CBLAS_NAME(her2)(CBLAS_SYMMETRIC, int n, CBLAS_OUTER_PRODUCT, CBLAS_MATRIX(a));
void CBLAS_NAME(hpr2)(CBLAS_SYMMETRIC, int n, CBLAS_OUTER_PRODUCT, CBLAS_ARRAY ap);
void CBLAS_NAME(hemm)(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n,
                      CBLAS_FACTORS, CBLAS_NUMBER beta, CBLAS_MATRIX(c));
void CBLAS_NAME(herk)(CBLAS_SYMMETRIC, CBLAS_TRANSPOSE a_transpose, int n, int k, CBLAS_REAL alpha,
                      const CBLAS_MATRIX(a), CBLAS_REAL beta, CBLAS_MATRIX(c));
void CBLAS_NAME(her2k)(CBLAS_SYMMETRIC, CBLAS_TRANSPOSE ab_transpose, int n, int k, CBLAS_FACTORS,
                       CBLAS_REAL beta, CBLAS_MATRIX(c));
#endif

// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)

#undef CBLAS_NAME
#undef CBLAS_NORM_NAME
#undef CBLAS_SEARCH_NAME
#undef CBLAS_REAL
#undef CBLAS_IS_COMPLEX
#undef CBLAS_ARRAY
#undef CBLAS_NUMBER
#undef CBLAS_VECTOR
#undef CBLAS_MATRIX
#undef CBLAS_SYMMETRIC
#undef CBLAS_TRIANGULAR
#undef CBLAS_MATVEC
#undef CBLAS_OUTER_PRODUCT
#undef CBLAS_FACTORS
#undef CBLAS_GEOMETRY
