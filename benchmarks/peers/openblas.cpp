#include <cblas.h>

#include <complex>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "library.hpp"
#include "peers/origin.hpp"

namespace bench {
namespace {

class GemmJob : public Job {
 public:
  GemmJob(Case work, Operands operands) : work_(std::move(work)), operands_(std::move(operands)) {}

  void enqueue() override {
    const std::complex<float> one(1);
    const std::complex<double> double_one(1);
    const std::complex<double> zero;  // Its bits are zero in either precision.
    switch (work_.type) {
      case Type::kFloat:
        return call<float>(cblas_sgemm, 1.0F, 0.0F);
      case Type::kDouble:
        return call<double>(cblas_dgemm, 1.0, 0.0);
      case Type::kComplexFloat:
        return call<void>(cblas_cgemm, &one, &zero);
      default:
        return call<void>(cblas_zgemm, &double_one, &zero);
    }
  }

  void finish() override {}
  Bytes result() override { return operands_.c; }

 private:
  template <class T, class Gemm, class Alpha, class Beta>
  void call(Gemm gemm, Alpha alpha, Beta beta) {
    const auto data = [](Bytes& bytes) { return reinterpret_cast<T*>(bytes.data()); };
    const auto size = [](auto count) { return static_cast<blasint>(count); };
    gemm(CblasColMajor, work_.transposes_a() ? CblasTrans : CblasNoTrans,
         work_.transposes_b() ? CblasTrans : CblasNoTrans, size(work_.m), size(work_.n),
         size(work_.k), alpha, data(operands_.a), size(work_.lda()), data(operands_.b),
         size(work_.ldb()), beta, data(operands_.c), size(work_.m));
  }

  Case work_;
  Operands operands_;
};

class VectorJob : public Job {
 public:
  VectorJob(Case work, Operands operands)
      : work_(std::move(work)), operands_(std::move(operands)) {}

  void enqueue() override {
    switch (work_.type) {
      case Type::kFloat:
        return call<float>(1.0F, cblas_saxpy, cblas_sdot, cblas_snrm2, cblas_sasum, cblas_isamax);
      case Type::kDouble:
        return call<double>(1.0, cblas_daxpy, cblas_ddot, cblas_dnrm2, cblas_dasum, cblas_idamax);
      default:
        break;
    }
    const auto dot = [](blasint n, const void* x, blasint x_step, const void* y, blasint y_step) {
      std::complex<float> sum;
      cblas_cdotu_sub(n, x, x_step, y, y_step, &sum);
      return sum;
    };
    const std::complex<float> one(1);
    call<void>(&one, cblas_caxpy, dot, cblas_scnrm2, cblas_scasum, cblas_icamax);
  }

  void finish() override {}
  Bytes result() override { return work_.routine == "axpy" ? operands_.b : operands_.c; }

 private:
  template <class T>
  void call(auto one, auto axpy, auto dot, auto nrm2, auto asum, auto iamax) {
    const auto keep = [&](auto value) { std::memcpy(operands_.c.data(), &value, sizeof(value)); };
    const auto n = static_cast<blasint>(work_.m);
    T* x = reinterpret_cast<T*>(operands_.a.data());
    T* y = reinterpret_cast<T*>(operands_.b.data());
    if (work_.routine == "axpy") axpy(n, one, x, 1, y, 1);
    if (work_.routine == "dot") keep(dot(n, x, 1, y, 1));
    if (work_.routine == "nrm2") keep(nrm2(n, x, 1));
    if (work_.routine == "asum") keep(asum(n, x, 1));
    if (work_.routine == "iamax") keep(iamax(n, x, 1));
  }

  Case work_;
  Operands operands_;
};

class Openblas : public Library {
 public:
  [[nodiscard]] std::string name() const override { return "OpenBLAS"; }
  [[nodiscard]] std::string origin() const override {
    return library_of(&cblas_sgemm, "libopenblas") + ", " + openblas_get_corename() + " kernels, " +
           std::to_string(openblas_get_num_threads()) + " threads";
  }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    if (work.type == Type::kHalf || work.type == Type::kBFloat16) return nullptr;
    if (!work.is_on_vectors()) return std::make_unique<GemmJob>(work, operands);
    if (work.type == Type::kComplexDouble) return nullptr;
    return std::make_unique<VectorJob>(work, operands);
  }
};

}  // namespace

std::unique_ptr<Library> make_openblas() { return std::make_unique<Openblas>(); }

}  // namespace bench
