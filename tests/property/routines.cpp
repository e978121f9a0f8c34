#include <span>
#include <vector>

#include "property/extensions.hpp"
#include "property/level1.hpp"
#include "property/level2.hpp"
#include "property/level3.hpp"
#include "property/solvers.hpp"
#include "property/trial.hpp"

namespace test::property {

std::span<const Routine> all_routines() {
  static const std::vector<Routine> routines{
      {"copy", copy_property, Types::kConversion},
      {"swap", swap_property},
      {"fill", scaling_property<Scaling::kFill>},
      {"scal", scaling_property<Scaling::kScal>},
      {"rscl", scaling_property<Scaling::kRscl>},
      {"axpy", axpy_property<false>},
      {"axpy.batch", axpy_property<true>},
      {"axpby", combination_property<false>},
      {"hadamard", combination_property<true>},
      {"rot", rot_property},
      {"rotm", rotm_property, Types::kReal},
      {"laswp", laswp_property},
      {"ratio_or_zero", ratio_property},
      {"rotg", rotg_property, Types::kNot16Bit},
      {"rotmg", rotmg_property, Types::kFloatOrDouble},
      {"dot", dot_property<false>},
      {"dotc", dot_property<true>},
      {"sum", sum_property},
      {"asum", asum_property},
      {"nrm2", nrm2_property},
      {"iamax", search_property<Search::kIamax>},
      {"iamin", search_property<Search::kIamin>},
      {"imax", search_property<Search::kImax>, Types::kReal},
      {"imin", search_property<Search::kImin>, Types::kReal},

      {"gemv", gemv_property<false>, Types::kProduct},
      {"gemv.batch", gemv_property<true>, Types::kProduct},
      {"gemv.long", long_gemv_property, Types::kProduct},
      {"symv", symv_property<Symmetry::kSymmetric>},
      {"hemv", symv_property<Symmetry::kHermitian>},
      {"trmv", trmv_property},
      {"trsv", trsv_property},
      {"ger", ger_property<false>},
      {"gerc", ger_property<true>},
      {"syr", syr_property<1, false>},
      {"her", syr_property<1, true>},
      {"syr2", syr_property<2, false>},
      {"her2", syr_property<2, true>},

      {"gemm", gemm_property<false, NoEpilogue>, Types::kProduct, true},
      {"gemm.batch", gemm_property<true, NoEpilogue>, Types::kProduct, true},
      {"gemm.fused", gemm_property<false, DrawnEpilogue>, Types::kProduct, true},
      {"gemm.batch.fused", gemm_property<true, DrawnEpilogue>, Types::kProduct, true},
      {"gemm.thin", thin_gemm_property<false, NoEpilogue>, Types::kProduct},
      {"gemm.thin.batch.fused", thin_gemm_property<true, DrawnEpilogue>, Types::kProduct},
      {"gemmt", gemmt_property, Types::kProduct, true},
      {"symm", symm_property<Symmetry::kSymmetric>, Types::kProduct, true},
      {"hemm", symm_property<Symmetry::kHermitian>, Types::kProduct, true},
      {"syrk", syrk_property<1, false>, Types::kProduct, true},
      {"herk", syrk_property<1, true>, Types::kProduct, true},
      {"syr2k", syrk_property<2, false>, Types::kProduct, true},
      {"her2k", syrk_property<2, true>, Types::kProduct, true},
      {"trmm", trmm_property, Types::kAll, true},
      {"trsm", trsm_property<false>, Types::kAll, true},
      {"trsm.batch", trsm_property<true>, Types::kAll, true},

      {"omatcopy", omatcopy_property},
      {"copy.matrix", matrix_copy_property, Types::kConversion},
      {"im2col", im2col_property},
      {"col2im", col2im_property},
      {"convgemm", convgemm_property<false, NoEpilogue>, Types::kProduct, true},
      {"convgemm.batch.fused", convgemm_property<true, DrawnEpilogue>, Types::kProduct, true},

      {"transfer.read", transfer_property<false>},
      {"transfer.write", transfer_property<true>},
      {"transfer.bytes", byte_transfer_property},
      {"transfer.copy", bit_copy_property},
      {"tensor_pack", tensor_pack_property},

      {"solver.cholesky", cholesky_property<false>, Types::kNot16Bit},
      {"solver.cholesky.batch", cholesky_property<true>, Types::kNot16Bit},
      {"solver.lu", lu_property<false>, Types::kNot16Bit},
      {"solver.lu.batch", lu_property<true>, Types::kNot16Bit},
      {"solver.qr", qr_property<false>, Types::kNot16Bit},
      {"solver.qr.batch", qr_property<true>, Types::kNot16Bit},
      {"solver.reflections", reflections_property<false>, Types::kNot16Bit},
      {"solver.reflections.batch", reflections_property<true>, Types::kNot16Bit},
  };
  return routines;
}

}  // namespace test::property
