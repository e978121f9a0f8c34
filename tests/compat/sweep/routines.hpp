#pragma once

#include <clblast_c.h>

#include <array>
#include <complex>
#include <functional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "draws.hpp"
#include "trial.hpp"

namespace sweep {

/// A function of either API, which takes its arguments as bytes and returns its status.
class Function {
 public:
  template <class Status, class... Parameters>
  Function(Status (*function)(Parameters...))
      : function_(reinterpret_cast<Untyped>(function)), call_(call<Status, Parameters...>) {}

  int operator()(const std::vector<Bytes>& arguments) const { return call_(function_, arguments); }

 private:
  using Untyped = void (*)();

  template <class Parameter>
  static Parameter as(const Bytes& bytes) {
    if constexpr (std::is_reference_v<Parameter>) {
      return *as<std::remove_reference_t<Parameter>*>(bytes);
    } else {
      if (bytes.size() != bytes_of(Parameter{}).size())
        throw std::logic_error("an argument has the wrong size");
      return value_at<Parameter>(bytes.data());
    }
  }

  template <class Status, class... Parameters>
  static int call(Untyped function, const std::vector<Bytes>& arguments) {
    return [&]<size_t... I>(std::index_sequence<I...>) {
      return static_cast<int>(reinterpret_cast<Status (*)(Parameters...)>(function)(
          as<Parameters>(arguments.at(I))...));
    }(std::index_sequence_for<Parameters...>{});
  }

  Untyped function_;
  int (*call_)(Untyped, const std::vector<Bytes>&);
};

struct Routine {
  const char* name;
  char precision;
  Function in_cxx;
  Function in_c;
  void (*draw)(Trial&);
};

using S = float;
using D = double;
using C = std::complex<float>;
using Z = std::complex<double>;
using H = half;

#define ONE(letter, name, prefix, c_name, ...) \
  Routine { #c_name, #letter[0], name<letter>, CLBlast##prefix##c_name, __VA_ARGS__ }
#define SD(name, ...) ONE(S, name, S, __VA_ARGS__), ONE(D, name, D, __VA_ARGS__)
#define CZ(name, ...) ONE(C, name, C, __VA_ARGS__), ONE(Z, name, Z, __VA_ARGS__)
#define SDH(name, ...) SD(name, __VA_ARGS__), ONE(H, name, H, __VA_ARGS__)
#define SDCZ(...) SD(__VA_ARGS__), CZ(__VA_ARGS__)
#define ALL(...) SDH(__VA_ARGS__), CZ(__VA_ARGS__)
#define NORM(name, ...) \
  SDH(name, __VA_ARGS__), ONE(C, name, Sc, __VA_ARGS__), ONE(Z, name, Dz, __VA_ARGS__)
#define SEARCH(name, ...)                                                                      \
  ONE(S, name, iS, __VA_ARGS__), ONE(D, name, iD, __VA_ARGS__), ONE(C, name, iC, __VA_ARGS__), \
      ONE(Z, name, iZ, __VA_ARGS__), ONE(H, name, iH, __VA_ARGS__)

inline std::vector<Routine> all_routines() {
  using enum Storage;
  return {
      SD(Rotg, rotg, rotg),
      SD(Rotmg, rotmg, rotmg),
      SD(Rot, rot, rot),
      SD(Rotm, rotm, rotm),
      ALL(Swap, swap, elementwise<false, true>),
      ALL(Scal, scal, elementwise<true, false>),
      ALL(Copy, copy, elementwise<false, true>),
      ALL(Axpy, axpy, elementwise<true, true>),
      SDH(Dot, dot, sum<true>),
      CZ(Dotu, dotu, sum<true>),
      CZ(Dotc, dotc, sum<true>),
      NORM(Nrm2, nrm2, nrm2),
      NORM(Asum, asum, sum<false>),
      NORM(Sum, sum, sum<false>),
      SEARCH(Amax, amax, search<true, 1>),
      SEARCH(Amin, amin, search<true, -1>),
      SEARCH(Max, max, search<false, 1>),
      SEARCH(Min, min, search<false, -1>),

      ALL(Gemv, gemv, gemv<kDense>),
      ALL(Gbmv, gbmv, gemv<kBand>),
      CZ(Hemv, hemv, symv<kDense>),
      CZ(Hbmv, hbmv, symv<kBand>),
      CZ(Hpmv, hpmv, symv<kPacked>),
      SDH(Symv, symv, symv<kDense>),
      SDH(Sbmv, sbmv, symv<kBand>),
      SDH(Spmv, spmv, symv<kPacked>),
      ALL(Trmv, trmv, trmv<kDense, false>),
      ALL(Tbmv, tbmv, trmv<kBand, false>),
      ALL(Tpmv, tpmv, trmv<kPacked, false>),
      SDCZ(Trsv, trsv, trmv<kDense, true>),
      SDCZ(Tbsv, tbsv, trmv<kBand, true>),
      SDCZ(Tpsv, tpsv, trmv<kPacked, true>),
      SDH(Ger, ger, ger),
      CZ(Geru, geru, ger),
      CZ(Gerc, gerc, ger),
      {"her", 'C', Her<S>, CLBlastCher, syr<kDense, 1>},
      {"her", 'Z', Her<D>, CLBlastZher, syr<kDense, 1>},
      {"hpr", 'C', Hpr<S>, CLBlastChpr, syr<kPacked, 1>},
      {"hpr", 'Z', Hpr<D>, CLBlastZhpr, syr<kPacked, 1>},
      CZ(Her2, her2, syr<kDense, 2>),
      CZ(Hpr2, hpr2, syr<kPacked, 2>),
      SDH(Syr, syr, syr<kDense, 1>),
      SDH(Spr, spr, syr<kPacked, 1>),
      SDH(Syr2, syr2, syr<kDense, 2>),
      SDH(Spr2, spr2, syr<kPacked, 2>),

      ALL(Gemm, gemm, gemm<Batch::kNone>),
      ALL(Gemm, gemmWithTempBuffer, gemm<Batch::kNone>),
      ALL(GemmTempBufferSize, GemmTempBufferSize, gemm_temp_buffer_size),
      ALL(Symm, symm, one_sided<false>),
      CZ(Hemm, hemm, one_sided<false>),
      ALL(Syrk, syrk, syrk<1, false>),
      {"herk", 'C', Herk<S>, CLBlastCherk, syrk<1, true>},
      {"herk", 'Z', Herk<D>, CLBlastZherk, syrk<1, true>},
      ALL(Syr2k, syr2k, syrk<2, false>),
      {"her2k", 'C', Her2k<C, S>, CLBlastCher2k, syrk<2, true>},
      {"her2k", 'Z', Her2k<Z, D>, CLBlastZher2k, syrk<2, true>},
      ALL(Trmm, trmm, one_sided<true>),
      SDCZ(Trsm, trsm, one_sided<true, true>),

      ALL(Had, had, had),
      ALL(Omatcopy, omatcopy, omatcopy),
      ALL(Im2col, im2col, im2col),
      ALL(Col2im, col2im, col2im),
      SDH(Convgemm, convgemm, convgemm),
      ALL(AxpyBatched, axpyBatched, axpy_batched),
      ALL(GemmBatched, gemmBatched, gemm<Batch::kListed>),
      ALL(GemmStridedBatched, gemmStridedBatched, gemm<Batch::kStrided>),
  };
}

}  // namespace sweep
