#include <cblas.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "library.hpp"
#include "peers/blas_types.hpp"
#include "peers/origin.hpp"

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): LAPACK has no header
// here.
#define DECLARE(p)                                                               \
  void p##potrf_(const char*, const int*, void*, const int*, int*, std::size_t); \
  void p##getrf_(const int*, const int*, void*, const int*, int*, int*);         \
  void p##geqrf_(const int*, const int*, void*, const int*, void*, void*, const int*, int*);
extern "C" {
DECLARE(s) DECLARE(d) DECLARE(c) DECLARE(z)
}
#undef DECLARE
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

namespace bench {
namespace {

template <class T>
class RoutineJob : public Job {
 public:
  RoutineJob(Case work, Operands operands)
      : work_(std::move(work)), operands_(std::move(operands)) {}

  void enqueue() override {
    constexpr CBLAS_ORDER kColumns = CblasColMajor;
    const CBLAS_TRANSPOSE op_a = op(work_.transposes_a());
    const blasint m = size(work_.m);
    const blasint n = size(work_.n);
    const blasint ld = size(work_.ld_of_m_by_n());
    const Coefficient one = coefficient(kOne);
    const Coefficient zero = coefficient(kZero);
    T* a = reinterpret_cast<T*>(operands_.a.data());
    T* b = reinterpret_cast<T*>(operands_.b.data());
    T* c = reinterpret_cast<T*>(operands_.c.data());
    const auto keep = [&](auto value) { std::memcpy(operands_.c.data(), &value, sizeof(value)); };
    switch (work_.routine) {
      case Routine::kAxpy:
        return pick<T>(cblas_saxpy, cblas_daxpy, cblas_caxpy, cblas_zaxpy)(m, one, a, 1, c, 1);
      case Routine::kDot:
        return keep(pick<T>(cblas_sdot, cblas_ddot, cblas_cdotu, cblas_zdotu)(m, a, 1, b, 1));
      case Routine::kNrm2:
        return keep(pick<T>(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2)(m, a, 1));
      case Routine::kAsum:
        return keep(pick<T>(cblas_sasum, cblas_dasum, cblas_scasum, cblas_dzasum)(m, a, 1));
      case Routine::kIamax:
        return keep(pick<T>(cblas_isamax, cblas_idamax, cblas_icamax, cblas_izamax)(m, a, 1));
      case Routine::kGemv:
        return pick<T>(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv)(
            kColumns, op_a, m, n, one, a, m, b, 1, zero, c, 1);
      case Routine::kSymv:
        return pick<T>(cblas_ssymv, cblas_dsymv, cblas_chemv, cblas_zhemv)(
            kColumns, CblasLower, m, one, a, m, b, 1, zero, c, 1);
      case Routine::kGer:
        return pick<T>(cblas_sger, cblas_dger, cblas_cgeru, cblas_zgeru)(kColumns, m, n, one, a, 1,
                                                                         b, 1, c, m);
      case Routine::kSyr2:
        return pick<T>(cblas_ssyr2, cblas_dsyr2, cblas_cher2, cblas_zher2)(kColumns, CblasLower, m,
                                                                           one, a, 1, b, 1, c, m);
      case Routine::kSpr2:
        return pick<T>(cblas_sspr2, cblas_dspr2, cblas_chpr2, cblas_zhpr2)(kColumns, CblasLower, m,
                                                                           one, a, 1, b, 1, c);
      case Routine::kTrmv:
        return pick<T>(cblas_strmv, cblas_dtrmv, cblas_ctrmv, cblas_ztrmv)(
            kColumns, CblasLower, op_a, CblasNonUnit, m, a, m, c, 1);
      case Routine::kTrsv:
        return pick<T>(cblas_strsv, cblas_dtrsv, cblas_ctrsv, cblas_ztrsv)(
            kColumns, CblasLower, op_a, CblasNonUnit, m, a, m, c, 1);
      case Routine::kSymm:
        return pick<T>(cblas_ssymm, cblas_dsymm, cblas_csymm, cblas_zsymm)(
            kColumns, CblasLeft, CblasLower, m, n, one, a, m, b, m, zero, c, m);
      case Routine::kSyrk:
        return pick<T>(cblas_ssyrk, cblas_dsyrk, cblas_csyrk, cblas_zsyrk)(
            kColumns, CblasLower, op_a, m, n, one, a, ld, zero, c, m);
      case Routine::kSyr2k:
        return pick<T>(cblas_ssyr2k, cblas_dsyr2k, cblas_csyr2k, cblas_zsyr2k)(
            kColumns, CblasLower, op_a, m, n, one, a, ld, b, ld, zero, c, m);
      case Routine::kTrmm:
        return pick<T>(cblas_strmm, cblas_dtrmm, cblas_ctrmm, cblas_ztrmm)(
            kColumns, CblasLeft, CblasLower, op_a, CblasNonUnit, m, n, one, a, m, c, m);
      case Routine::kTrsm:
        return pick<T>(cblas_strsm, cblas_dtrsm, cblas_ctrsm, cblas_ztrsm)(
            kColumns, CblasLeft, CblasLower, op_a, CblasNonUnit, m, n, one, a, m, c, m);
      default:
        return pick<T>(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm)(
            kColumns, op_a, op(work_.transposes_b()), m, n, size(work_.k), one, a,
            size(work_.lda()), b, size(work_.ldb()), work_.accumulates ? one : zero, c, m);
    }
  }

  void finish() override {}
  Bytes result() override { return operands_.c; }

 private:
  static constexpr T kOne = 1;
  static constexpr T kZero = 0;

  static blasint size(std::int64_t count) { return static_cast<blasint>(count); }
  static CBLAS_TRANSPOSE op(bool transposes) { return transposes ? CblasTrans : CblasNoTrans; }

  /// CBLAS takes a complex one by its address.
  using Coefficient = std::conditional_t<std::is_floating_point_v<T>, T, const void*>;
  static Coefficient coefficient(const T& value) { return pick<T>(value, value, &value, &value); }

  Case work_;
  Operands operands_;
};

template <class T>
class FactorJob : public Job {
 public:
  FactorJob(Case work, Operands operands)
      : work_(std::move(work)),
        operands_(std::move(operands)),
        pivots_(static_cast<std::size_t>(std::min(work_.m, work_.n))),
        tau_(pivots_.size() * sizeof(T)),
        workspace_(static_cast<std::size_t>(kWidestBlock * work_.n)) {}

  void enqueue() override {
    const auto m = static_cast<int>(work_.m);
    const auto n = static_cast<int>(work_.n);
    const auto room = static_cast<int>(workspace_.size());
    int info = 0;
    operands_.c = operands_.a;
    void* c = operands_.c.data();
    if (work_.routine == Routine::kPotrf)
      pick<T>(spotrf_, dpotrf_, cpotrf_, zpotrf_)("L", &m, c, &m, &info, 1);
    if (work_.routine == Routine::kGetrf)
      pick<T>(sgetrf_, dgetrf_, cgetrf_, zgetrf_)(&m, &n, c, &m, pivots_.data(), &info);
    if (work_.routine == Routine::kGeqrf)
      pick<T>(sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_)(&m, &n, c, &m, tau_.data(), workspace_.data(),
                                                  &room, &info);
  }

  void finish() override {}

  Bytes result() override {
    Bytes bytes = operands_.c;
    const Bytes extra =
        work_.routine == Routine::kGetrf ? pivots_from_0(pivots_.data(), pivots_.size()) : tau_;
    bytes.insert(bytes.end(), extra.begin(), extra.end());
    return bytes;
  }

 private:
  static constexpr std::int64_t kWidestBlock = 256;

  Case work_;
  Operands operands_;
  std::vector<int> pivots_;
  Bytes tau_;
  std::vector<T> workspace_;
};

class Openblas : public Library {
 public:
  [[nodiscard]] std::string name() const override { return "OpenBLAS"; }
  [[nodiscard]] std::string origin() const override {
    return library_of(&cblas_sgemm, "libopenblas") + ", " + openblas_get_corename() + " kernels, " +
           std::to_string(openblas_get_num_threads()) + " threads";
  }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    if (is_factorisation(work.routine) && work.batch == 1)
      return job_in_blas_type<FactorJob>(work.type, work, operands);
    if (work.routine >= Routine::kOmatcopy || work.batch > 1) return nullptr;  // BLAS has none.
    return job_in_blas_type<RoutineJob>(work.type, work, operands);
  }
};

}  // namespace

std::unique_ptr<Library> make_openblas() { return std::make_unique<Openblas>(); }

}  // namespace bench
