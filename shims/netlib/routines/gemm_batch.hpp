#pragma once

#include <clblast/compat/options.hpp>
#include <clblast/element.hpp>
#include <clblast/layout.hpp>

#include "../device/host_array.hpp"

namespace netlib {

/// The grouped batch of MKL and OpenBLAS. The arrays of matrices have an entry for each item, and
/// the others one for each group. Each item is a call of `CblasGemm`, which chooses where it runs.
template <class T, class Integer, auto CblasGemm>
void gemm_batch(Layout layout, const Transpose* transa, const Transpose* transb, const Integer* m,
                const Integer* n, const Integer* k, const T* alpha, const T* const* a,
                const Integer* lda, const T* const* b, const Integer* ldb, const T* beta,
                T* const* c, const Integer* ldc, Index group_count, const Integer* group_size) {
  const auto as_passed = [](const T& number) {
    if constexpr (ComplexElement<T>)
      return &number;
    else
      return number;
  };
  Index item = 0;
  for (Index g = 0; g < group_count; ++g) {
    for (Index i = 0; i < group_size[g]; ++i, ++item) {
      CblasGemm(layout, transa[g], transb[g], m[g], n[g], k[g], as_passed(alpha[g]), a[item],
                lda[g], b[item], ldb[g], as_passed(beta[g]), c[item], ldc[g]);
    }
  }
}

}  // namespace netlib
