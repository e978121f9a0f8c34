#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/expression.hpp>

namespace clblast::inline v1::detail {

/// A buffer, or else a value.
struct UserArgument {
  Field buffer{Field::Kind::kNoBuffer, {}};
  std::string bytes{};
};

/// The work-items of a CustomKernel's launch. A `local` size of 0 leaves it to the driver.
struct UserRange {
  cl_uint dimensions = 1;
  std::array<std::size_t, 3> global{};
  std::array<std::size_t, 3> local{};
};

/// What a launch takes from the user's program, and so no CLBLAST_DETAIL_STRUCT can declare: an
/// expression within one of our kernels, or a whole CustomKernel.
struct UserCode {
  /// All that the program's source depends on. For a CustomKernel, it is the source.
  std::string identity{};
  std::vector<UserArgument> arguments{};  ///< They follow the kernel's own.

  /// It is only kept to write the source. Its operands' memory may be gone.
  Expression expression{};
  bool is_transposed = false;

  std::optional<UserRange> range{};  ///< Only a CustomKernel has one.
};

/// Whether a kernel must find where each item of the operand starts.
constexpr bool has_items(const Matrix& matrix) {
  return matrix.batch.levels > 0 || is_batch(matrix);
}

/// The arguments of an expression: each operand's buffer and any table of offsets, and then one
/// struct, which runtime/programs/expression_source.hpp declares.
inline UserCode code_of(const ExpressionView& view) {
  UserCode code{.expression = *view.whole, .is_transposed = view.is_transposed};
  const Formula& formula = code.expression.formula;
  formula.append_identity(code.identity);
  std::string words;
  append_bytes(words, view.first_row, view.first_col, view.first_item,
               Index{view.is_transposed ? 1 : 0});
  for (const ExpressionOperand& operand : code.expression.operands) {
    const Matrix matrix = seen_by(view, operand);
    const BatchLayout& batch = matrix.batch;
    append_bytes(code.identity, matrix.format->id, matrix.conjugated, has_items(matrix),
                 batch.is_listed, is_shared_by_columns(view, operand));
    code.arguments.push_back({buffer_of(matrix)});
    append_bytes(words, matrix.offset, matrix.row_stride, matrix.col_stride);
    if (batch.is_listed) code.arguments.push_back({buffer_of(batch)});
    if (has_items(matrix)) append_bytes(words, item_rule(batch));
  }
  for (const std::uint64_t number : formula.numbers) append_bytes(words, number);
  code.arguments.push_back({.bytes = std::move(words)});
  return code;
}

}  // namespace clblast::inline v1::detail
