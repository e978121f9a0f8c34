// The C API's routines for one precision: the name, the template of <clblast.h> that it calls, and
// the parameters. CLBLAST_T is the element type, and CLBLAST_PART that of a complex one's parts.
// c_precisions.h defines the macros.

// NOLINTBEGIN(misc-definitions-in-headers): c_api.hpp makes them definitions.

CLBLAST_ROUTINE(CLBLAST_NAME(swap), Swap<T>, size_t n, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(scal), Scal<T>, size_t n, CLBLAST_T alpha, CLBLAST_VECTOR(x),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(copy), Copy<T>, size_t n, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(axpy), Axpy<T>, size_t n, CLBLAST_T alpha, CLBLAST_VECTOR(x),
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NORM_NAME(nrm2), Nrm2<T>, size_t n, CLBLAST_ARRAY(nrm2), CLBLAST_VECTOR(x),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NORM_NAME(asum), Asum<T>, size_t n, CLBLAST_ARRAY(asum), CLBLAST_VECTOR(x),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NORM_NAME(sum), Sum<T>, size_t n, CLBLAST_ARRAY(sum), CLBLAST_VECTOR(x),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_SEARCH_NAME(amax), Amax<T>, size_t n, CLBLAST_ARRAY(imax),
                CLBLAST_VECTOR(x), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_SEARCH_NAME(amin), Amin<T>, size_t n, CLBLAST_ARRAY(imin),
                CLBLAST_VECTOR(x), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_SEARCH_NAME(max), Max<T>, size_t n, CLBLAST_ARRAY(imax), CLBLAST_VECTOR(x),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_SEARCH_NAME(min), Min<T>, size_t n, CLBLAST_ARRAY(imin), CLBLAST_VECTOR(x),
                CLBLAST_QUEUE)

CLBLAST_ROUTINE(CLBLAST_NAME(gemv), Gemv<T>, CLBlastLayout layout, CLBlastTranspose a_transpose,
                size_t m, size_t n, CLBLAST_T alpha, CLBLAST_MATRIX(a), CLBLAST_VECTOR(x),
                CLBLAST_T beta, CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(gbmv), Gbmv<T>, CLBlastLayout layout, CLBlastTranspose a_transpose,
                size_t m, size_t n, size_t kl, size_t ku, CLBLAST_T alpha, CLBLAST_MATRIX(a),
                CLBLAST_VECTOR(x), CLBLAST_T beta, CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(trmv), Trmv<T>, CLBlastLayout layout, CLBLAST_TRIANGULAR, size_t n,
                CLBLAST_MATRIX(a), CLBLAST_VECTOR(x), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(tbmv), Tbmv<T>, CLBlastLayout layout, CLBLAST_TRIANGULAR, size_t n,
                size_t k, CLBLAST_MATRIX(a), CLBLAST_VECTOR(x), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(tpmv), Tpmv<T>, CLBlastLayout layout, CLBLAST_TRIANGULAR, size_t n,
                CLBLAST_ARRAY(ap), CLBLAST_VECTOR(x), CLBLAST_QUEUE)

#ifndef CLBLAST_EACH_TEMPLATE_ONCE  // The next routine has all of this template's parameters.
CLBLAST_ROUTINE(CLBLAST_NAME(gemm), Gemm<T>, CLBLAST_PRODUCT, CLBLAST_T alpha, CLBLAST_MATRIX(a),
                CLBLAST_MATRIX(b), CLBLAST_T beta, CLBLAST_MATRIX(c), CLBLAST_QUEUE)
#endif
CLBLAST_ROUTINE(CLBLAST_NAME(gemmWithTempBuffer), Gemm<T>, CLBLAST_PRODUCT, CLBLAST_T alpha,
                CLBLAST_MATRIX(a), CLBLAST_MATRIX(b), CLBLAST_T beta, CLBLAST_MATRIX(c),
                CLBLAST_QUEUE, cl_mem temp_buffer)
CLBLAST_ROUTINE(CLBLAST_NAME(GemmTempBufferSize), GemmTempBufferSize<T>, CLBLAST_PRODUCT,
                size_t a_offset, size_t a_ld, size_t b_offset, size_t b_ld, size_t c_offset,
                size_t c_ld, cl_command_queue* queue, size_t* temp_buffer_size)
CLBLAST_ROUTINE(CLBLAST_NAME(symm), Symm<T>, CLBlastLayout layout, CLBlastSide side,
                CLBlastTriangle triangle, size_t m, size_t n, CLBLAST_T alpha, CLBLAST_MATRIX(a),
                CLBLAST_MATRIX(b), CLBLAST_T beta, CLBLAST_MATRIX(c), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(syrk), Syrk<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                CLBlastTranspose a_transpose, size_t n, size_t k, CLBLAST_T alpha,
                CLBLAST_MATRIX(a), CLBLAST_T beta, CLBLAST_MATRIX(c), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(syr2k), Syr2k<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                CLBlastTranspose ab_transpose, size_t n, size_t k, CLBLAST_T alpha,
                CLBLAST_MATRIX(a), CLBLAST_MATRIX(b), CLBLAST_T beta, CLBLAST_MATRIX(c),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(trmm), Trmm<T>, CLBlastLayout layout, CLBlastSide side,
                CLBLAST_TRIANGULAR, size_t m, size_t n, CLBLAST_T alpha, CLBLAST_MATRIX(a),
                CLBLAST_MATRIX(b), CLBLAST_QUEUE)

CLBLAST_ROUTINE(CLBLAST_NAME(had), Had<T>, size_t n, CLBLAST_T alpha, CLBLAST_VECTOR(x),
                CLBLAST_VECTOR(y), CLBLAST_T beta, CLBLAST_VECTOR(z), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(omatcopy), Omatcopy<T>, CLBlastLayout layout,
                CLBlastTranspose a_transpose, size_t m, size_t n, CLBLAST_T alpha,
                CLBLAST_MATRIX(a), CLBLAST_MATRIX(b), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(im2col), Im2col<T>, CLBLAST_GEOMETRY, CLBLAST_ARRAY(im),
                CLBLAST_ARRAY(col), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(col2im), Col2im<T>, CLBLAST_GEOMETRY, CLBLAST_ARRAY(col),
                CLBLAST_ARRAY(im), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(axpyBatched), AxpyBatched<T>, size_t n, const CLBLAST_T* alphas,
                cl_mem x_buffer, const size_t* x_offsets, size_t x_inc, cl_mem y_buffer,
                const size_t* y_offsets, size_t y_inc, size_t batch_count, CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(gemmBatched), GemmBatched<T>, CLBLAST_PRODUCT, const CLBLAST_T* alphas,
                cl_mem a_buffer, const size_t* a_offsets, size_t a_ld, cl_mem b_buffer,
                const size_t* b_offsets, size_t b_ld, const CLBLAST_T* betas, cl_mem c_buffer,
                const size_t* c_offsets, size_t c_ld, size_t batch_count, CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(gemmStridedBatched), GemmStridedBatched<T>, CLBLAST_PRODUCT,
                CLBLAST_T alpha, CLBLAST_MATRIX(a), size_t a_stride, CLBLAST_MATRIX(b),
                size_t b_stride, CLBLAST_T beta, CLBLAST_MATRIX(c), size_t c_stride,
                size_t batch_count, CLBLAST_QUEUE)

#ifndef CLBLAST_IS_HALF  // S, D, C and Z
CLBLAST_ROUTINE(CLBLAST_NAME(trsv), Trsv<T>, CLBlastLayout layout, CLBLAST_TRIANGULAR, size_t n,
                CLBLAST_MATRIX(a), CLBLAST_VECTOR(x), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(tbsv), Tbsv<T>, CLBlastLayout layout, CLBLAST_TRIANGULAR, size_t n,
                size_t k, CLBLAST_MATRIX(a), CLBLAST_VECTOR(x), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(tpsv), Tpsv<T>, CLBlastLayout layout, CLBLAST_TRIANGULAR, size_t n,
                CLBLAST_ARRAY(ap), CLBLAST_VECTOR(x), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(trsm), Trsm<T>, CLBlastLayout layout, CLBlastSide side,
                CLBLAST_TRIANGULAR, size_t m, size_t n, CLBLAST_T alpha, CLBLAST_MATRIX(a),
                CLBLAST_MATRIX(b), CLBLAST_QUEUE)
#endif

#if !defined(CLBLAST_PART) && !defined(CLBLAST_IS_HALF)  // S and D
CLBLAST_ROUTINE(CLBLAST_NAME(rotg), Rotg<T>, CLBLAST_ARRAY(sa), CLBLAST_ARRAY(sb),
                CLBLAST_ARRAY(sc), CLBLAST_ARRAY(ss), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(rotmg), Rotmg<T>, CLBLAST_ARRAY(sd1), CLBLAST_ARRAY(sd2),
                CLBLAST_ARRAY(sx1), CLBLAST_ARRAY(sy1), CLBLAST_ARRAY(sparam), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(rot), Rot<T>, size_t n, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y),
                CLBLAST_T cos, CLBLAST_T sin, CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(rotm), Rotm<T>, size_t n, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y),
                CLBLAST_ARRAY(sparam), CLBLAST_QUEUE)
#endif

#ifndef CLBLAST_PART  // S, D and H
CLBLAST_ROUTINE(CLBLAST_NAME(dot), Dot<T>, size_t n, CLBLAST_ARRAY(dot), CLBLAST_VECTOR(x),
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(symv), Symv<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_MATRIX(a), CLBLAST_VECTOR(x), CLBLAST_T beta,
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(sbmv), Sbmv<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, size_t k, CLBLAST_T alpha, CLBLAST_MATRIX(a), CLBLAST_VECTOR(x),
                CLBLAST_T beta, CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(spmv), Spmv<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_ARRAY(ap), CLBLAST_VECTOR(x), CLBLAST_T beta,
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(ger), Ger<T>, CLBlastLayout layout, size_t m, size_t n,
                CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y), CLBLAST_MATRIX(a),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(syr), Syr<T>, CLBlastLayout layout, CLBlastTriangle triangle, size_t n,
                CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_MATRIX(a), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(spr), Spr<T>, CLBlastLayout layout, CLBlastTriangle triangle, size_t n,
                CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_ARRAY(ap), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(syr2), Syr2<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y), CLBLAST_MATRIX(a),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(spr2), Spr2<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y), CLBLAST_ARRAY(ap),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(convgemm), Convgemm<T>, CLBLAST_GEOMETRY, size_t num_kernels,
                size_t batch_count, CLBLAST_ARRAY(im), CLBLAST_ARRAY(kernel), CLBLAST_ARRAY(result),
                CLBLAST_QUEUE)
#else  // C and Z
CLBLAST_ROUTINE(CLBLAST_NAME(dotu), Dotu<T>, size_t n, CLBLAST_ARRAY(dot), CLBLAST_VECTOR(x),
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(dotc), Dotc<T>, size_t n, CLBLAST_ARRAY(dot), CLBLAST_VECTOR(x),
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(hemv), Hemv<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_MATRIX(a), CLBLAST_VECTOR(x), CLBLAST_T beta,
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(hbmv), Hbmv<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, size_t k, CLBLAST_T alpha, CLBLAST_MATRIX(a), CLBLAST_VECTOR(x),
                CLBLAST_T beta, CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(hpmv), Hpmv<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_ARRAY(ap), CLBLAST_VECTOR(x), CLBLAST_T beta,
                CLBLAST_VECTOR(y), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(geru), Geru<T>, CLBlastLayout layout, size_t m, size_t n,
                CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y), CLBLAST_MATRIX(a),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(gerc), Gerc<T>, CLBlastLayout layout, size_t m, size_t n,
                CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y), CLBLAST_MATRIX(a),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(her), Her<CLBLAST_PART>, CLBlastLayout layout,
                CLBlastTriangle triangle, size_t n, CLBLAST_PART alpha, CLBLAST_VECTOR(x),
                CLBLAST_MATRIX(a), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(hpr), Hpr<CLBLAST_PART>, CLBlastLayout layout,
                CLBlastTriangle triangle, size_t n, CLBLAST_PART alpha, CLBLAST_VECTOR(x),
                CLBLAST_ARRAY(ap), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(her2), Her2<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y), CLBLAST_MATRIX(a),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(hpr2), Hpr2<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                size_t n, CLBLAST_T alpha, CLBLAST_VECTOR(x), CLBLAST_VECTOR(y), CLBLAST_ARRAY(ap),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(hemm), Hemm<T>, CLBlastLayout layout, CLBlastSide side,
                CLBlastTriangle triangle, size_t m, size_t n, CLBLAST_T alpha, CLBLAST_MATRIX(a),
                CLBLAST_MATRIX(b), CLBLAST_T beta, CLBLAST_MATRIX(c), CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(herk), Herk<CLBLAST_PART>, CLBlastLayout layout,
                CLBlastTriangle triangle, CLBlastTranspose a_transpose, size_t n, size_t k,
                CLBLAST_PART alpha, CLBLAST_MATRIX(a), CLBLAST_PART beta, CLBLAST_MATRIX(c),
                CLBLAST_QUEUE)
CLBLAST_ROUTINE(CLBLAST_NAME(her2k), Her2k<T>, CLBlastLayout layout, CLBlastTriangle triangle,
                CLBlastTranspose ab_transpose, size_t n, size_t k, CLBLAST_T alpha,
                CLBLAST_MATRIX(a), CLBLAST_MATRIX(b), CLBLAST_PART beta, CLBLAST_MATRIX(c),
                CLBLAST_QUEUE)
#endif

// NOLINTEND(misc-definitions-in-headers)

#undef CLBLAST_NAME
#undef CLBLAST_NORM_NAME
#undef CLBLAST_SEARCH_NAME
#undef CLBLAST_T
#undef CLBLAST_PART
#undef CLBLAST_IS_HALF
