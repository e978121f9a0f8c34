#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/core/user_code.hpp>
#include <clblast/detail/runtime/programs/pieces.hpp>
#include <clblast/kernels/expression/operands.hpp>
#include <clblast/kernels/expression/values.hpp>

namespace clblast::inline v1::detail {

// The OpenCL C of a user's expression. kernels/expression/operands.hpp lists what it defines.

inline void append_step(std::string& source, const Formula::Step& step) {
  for (std::size_t at = 0; at < step.code.size(); ++at) {
    if (step.code[at] == '$') {
      append(source, {"v", step.operands.at(static_cast<std::size_t>(step.code[++at] - '0'))});
    } else if (step.code[at] == '#') {
      append(source, {step.slot});
    } else {
      source += step.code[at];
    }
  }
}

inline void append_formula(std::string& source, const Formula& formula) {
  std::string operations;
  std::string passes;
  std::string outcome;
  for (std::size_t i = 0; i < formula.row_reductions.size(); ++i) {
    const auto& [operation, term] = formula.row_reductions[i];
    append(operations, {static_cast<int>(operation), ", "});
    append(passes, {formula.steps[term].pass, ", "});
    append(outcome, {"  terms[", i, "] = v", term, ";\n"});
  }
  for (std::size_t i = 0; i < formula.results.size(); ++i)
    append(outcome, {"  results[", i, "] = v", formula.results[i], ";\n"});
  append(source, {"\n#line 1 \"formula\"\n#define INPUT_PARTS ", formula.input_parts,
                  "\n#define RESULT_PARTS ", formula.results.size(), "\n#define ROW_REDUCTIONS ",
                  formula.row_reductions.size(), "\n#define ROW_OPERATIONS ", operations,
                  "\n#define ROW_PASSES ", passes, "\n#define LAST_PASS ", formula.last_pass(),
                  "\nINLINE void evaluate(FORMULA_PARAMETERS) {\n"});
  for (std::size_t i = 0; i < formula.steps.size(); ++i) {
    const ValueKind kind = formula.steps[i].kind;
    append(source, {"  const ",
                    kind == ValueKind::kReal      ? "real_values"
                    : kind == ValueKind::kInteger ? "integer_values"
                                                  : "condition_values",
                    " v", i, " = "});
    append_step(source, formula.steps[i]);
    source += ";\n";
  }
  append(source, {outcome, "}\n"});
}

/// Writes what each operand needs, and collects what the expression as a whole must declare.
class OperandWriter {
 public:
  OperandWriter(std::string& source, const UserCode& code)
      : source_(source),
        code_(code),
        is_epilogue_(code.expression.outputs().empty()),
        first_uses_(code.expression.formula.first_uses()),
        // An epilogue's first input is the product's element, which has the type of its result.
        next_input_part_(is_epilogue_ ? code.expression.formula.results.size() : 0) {}

  void write_all() {
    append_missing(source_, {is_epilogue_ ? &kernels::kSingleValues : &kernels::kChunkValues,
                             &kernels::kOperandPlaces});
    const Expression& expression = code_.expression;
    for (std::size_t i = 0; i < expression.operands.size(); ++i)
      write(concat({"x", i}), expression.operands[i], i < expression.input_count);
    const std::size_t numbers = expression.formula.numbers.size();
    append(source_, {"typedef struct { expression_frame frame; ", members_,
                     numbers > 0 ? concat({"long numbers[", numbers, "]; "}) : "",
                     "} expression_arguments;\n#define EXPRESSION_PARAMETERS ", parameters_,
                     ", expression_arguments user\n#define FOR_INPUTS(DO, with)", inputs_,
                     "\n#define FOR_OUTPUTS(DO, with)", outputs_, "\n"});
  }

 private:
  void write(const std::string& name, const ExpressionOperand& operand, bool is_input) {
    const Matrix matrix = spread(operand);
    const std::size_t parts = is_complex(matrix.format) ? 2 : 1;
    std::size_t& next_part = is_input ? next_input_part_ : next_result_part_;
    const std::size_t first_part = std::exchange(next_part, next_part + parts);
    const int first_use =
        is_input ? std::min(first_uses_[first_part], first_uses_[first_part + parts - 1]) : 0;

    append(is_input ? inputs_ : outputs_, {" DO(", name, ", with)"});
    append(parameters_, {is_input ? ", global const " : ", global ", name,
                         is_epilogue_ ? "_t* restrict " : "_t* ", name, "_buffer"});
    append(members_, {"operand_place ", name, "; "});
    std::string item_start = "0";
    if (has_items(matrix)) append(members_, {"item_rule ", name, "_items; "});
    if (matrix.batch.is_listed) {
      append(parameters_, {", global const long* ", name, "_table"});
      item_start = concat({"listed_item_start(user.", name, "_items, ", name, "_table, item)"});
    } else if (has_items(matrix)) {
      item_start = concat({"strided_offset(user.", name, "_items, item)"});
    }

    append_operand(source_, name, is_epilogue_ ? matrix.format : real_format(matrix.format));
    const auto define = [&](const char* suffix, TextPiece value) {
      append(source_, {"#define ", name, suffix, " ", value, "\n"});
    };
    define("_ITEM_START(item)", item_start);
    define("_WIDTH", is_epilogue_ ? 1 : parts);
    define("_FIRST_PART", first_part);
    define("_FIRST_USE", first_use);
    define("_CONJUGATED", matrix.conjugated);
    define("_IS_SHARED", is_shared_by_columns({.is_transposed = code_.is_transposed}, operand));
    if (is_epilogue_) return;
    append(source_, {"#define OPERAND ", name});
    append_piece(source_, kernels::kOperandChunks);
    append(source_, {"#undef OPERAND\n"});
  }

  std::string& source_;
  const UserCode& code_;
  bool is_epilogue_;
  std::vector<int> first_uses_;
  std::size_t next_input_part_;
  std::size_t next_result_part_ = 0;
  std::string members_, parameters_, inputs_, outputs_;
};

inline void append_expression(std::string& source, const UserCode& code) {
  OperandWriter(source, code).write_all();
  append_formula(source, code.expression.formula);
  append_missing(source, {&kernels::kExpression});
}

}  // namespace clblast::inline v1::detail
