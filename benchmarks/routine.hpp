#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace bench {

/// Triangles are lower ones, and stand on the left. alpha is 1, and beta 0 unless the Case says
/// otherwise. In level 2 a complex type takes the Hermitian routine.
enum class Routine {
  kAxpy,
  kDot,
  kNrm2,
  kAsum,
  kIamax,
  kGemv,
  kSymv,
  kGer,
  kSyr2,
  kSpr2,
  kTrmv,
  kTrsv,
  kGemm,
  kSymm,
  kSyrk,
  kSyr2k,
  kTrmm,
  kTrsm,
  kOmatcopy,
  kConvgemm,
  // Each call copies a to c, and factors that. The pivots, from 0 and of 64 bits, or tau, follow c.
  kPotrf,
  kGetrf,
  kGeqrf,
  // C = A^T B, where A is a layer's weights and each column of B is a token.
  kGemmInt8,     ///< Both factors are int8. The type is s, and C is int32.
  kGemmFp8,      ///< Both are E4M3, and C has the type.
  kGemmQ8,       ///< A is Q8_0, and B and C have the type, as in the next two.
  kGemmQ4,       ///< Q4_0
  kGemmQ4K,      ///< Q4_K
  kGroupedGemm,  ///< The batch is that of A, and each item takes some of the tokens.
  // Functions that no other library has, in real types.
  kTransform,        ///< c = a b + c
  kTransformReduce,  ///< The sum of (a - b)^2.
  kSoftmax,          ///< Of n rows of m elements each, as is the next.
  kRmsNorm,          ///< With the weights b.
};

constexpr bool is_factorisation(Routine routine) {
  return routine >= Routine::kPotrf && routine <= Routine::kGeqrf;
}

constexpr bool is_layer(Routine routine) {
  return routine >= Routine::kGemmInt8 && routine <= Routine::kGroupedGemm;
}

constexpr bool is_quantised(Routine routine) {
  return routine >= Routine::kGemmQ8 && routine <= Routine::kGemmQ4K;
}

constexpr bool is_expression(Routine routine) { return routine >= Routine::kTransform; }

inline constexpr float kRmsEpsilon = 1e-5F;

struct RoutineFacts {
  std::string_view name;
  int level;           ///< Speed is counted in operations at level 3, else in bytes.
  int sizes;           ///< How many of m, n and k it has.
  int transpositions;  ///< How many of its operands may be transposed.
  std::string_view complex_name{};
};

/// In the order of Routine.
inline constexpr auto kRoutines = std::to_array<RoutineFacts>({
    {"axpy", 1, 1, 0},
    {"dot", 1, 1, 0},
    {"nrm2", 1, 1, 0},
    {"asum", 1, 1, 0},
    {"iamax", 1, 1, 0},
    {"gemv", 2, 2, 1},
    {"symv", 2, 1, 0, "hemv"},
    {"ger", 2, 2, 0},
    {"syr2", 2, 1, 0, "her2"},
    {"spr2", 2, 1, 0, "hpr2"},
    {"trmv", 2, 1, 1},
    {"trsv", 2, 1, 1},
    {"gemm", 3, 3, 2},
    {"symm", 3, 2, 0},
    {"syrk", 3, 2, 1},
    {"syr2k", 3, 2, 1},
    {"trmm", 3, 2, 1},
    {"trsm", 3, 2, 1},
    {"omatcopy", 2, 2, 1},
    {"convgemm", 3, 3, 0},
    {"potrf", 3, 1, 0},
    {"getrf", 3, 2, 0},
    {"geqrf", 3, 2, 0},
    {"gemm_int8", 3, 3, 0},
    {"gemm_fp8", 3, 3, 0},
    {"gemm_q8_0", 3, 3, 0},
    {"gemm_q4_0", 3, 3, 0},
    {"gemm_q4_k", 3, 3, 0},
    {"grouped_gemm", 3, 3, 0},
    {"transform", 1, 1, 0},
    {"transform_reduce", 1, 1, 0},
    {"softmax", 2, 2, 0},
    {"rmsnorm", 2, 2, 0},
});

constexpr const RoutineFacts& facts_of(Routine routine) {
  return kRoutines.at(static_cast<std::size_t>(routine));
}

}  // namespace bench
