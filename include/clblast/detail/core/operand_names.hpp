#pragma once

#include <clblast/detail/base/integers.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

/// How errors speak of an operand.
struct OperandName {
  const char* name;
  StatusCode invalid;
};

inline constexpr OperandName kOperandA{"A", StatusCode::kInvalidMatrixA};
inline constexpr OperandName kOperandB{"B", StatusCode::kInvalidMatrixB};
inline constexpr OperandName kOperandC{"C", StatusCode::kInvalidMatrixC};
inline constexpr OperandName kOperandX{"x", StatusCode::kInvalidVectorX};
inline constexpr OperandName kOperandY{"y", StatusCode::kInvalidVectorY};
inline constexpr OperandName kOperandZ{"z", StatusCode::kInvalidVectorZ};

constexpr OperandName scalar_operand(const char* name) {
  return {name, StatusCode::kInvalidVectorScalar};
}

inline constexpr OperandName kOperandAlpha = scalar_operand("alpha");
inline constexpr OperandName kOperandBeta = scalar_operand("beta");
inline constexpr OperandName kOperandResult = scalar_operand("the result");

/// A modified rotation: a flag and four elements.
inline constexpr OperandName kOperandParam = scalar_operand("param");
inline constexpr Index kRotationParameters = 5;

/// What a routine calls the operands of its MapProblem. Those that it does not use have no name.
struct MapNames {
  const char* routine;
  OperandName u;
  OperandName v{};
  OperandName x{};
  OperandName y{};
  OperandName alpha = kOperandAlpha;
  OperandName beta = kOperandBeta;
};

/// What a routine calls the operands of its GemmProblem.
struct ProductNames {
  const char* routine;
  OperandName a = kOperandA;
  OperandName b = kOperandB;
  const char* product = "A B";
  OperandName c = kOperandC;
};

}  // namespace clblast::inline v1::detail
