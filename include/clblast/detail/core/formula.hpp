#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <clblast/detail/base/options.hpp>
#include <clblast/detail/base/text.hpp>

namespace clblast::inline v1::detail {

enum class ValueKind : std::uint16_t { kReal, kInteger, kCondition };

/// What a user's function computes for one element, as straight-line code. All of it is real
/// arithmetic: a complex number has become two parts by now.
///
/// A step's code is always a literal of the library's, so no text of the user's reaches a kernel.
/// Nor do the user's numbers, which become arguments of the kernel.
class Formula {
 public:
  using StepIndex = std::uint16_t;
  static constexpr StepIndex kNoStep = 0xffff;
  using Operands = std::array<StepIndex, 3>;
  static constexpr Operands kNoOperands{kNoStep, kNoStep, kNoStep};

  struct Step {
    /// OpenCL C, in which $0, $1 and $2 stand for the operands, and # for the slot.
    /// kernels/expression/values.hpp has the names that it may use.
    std::string_view code;
    ValueKind kind = ValueKind::kReal;
    Operands operands = kNoOperands;
    std::uint16_t slot = 0;
    int pass = 0;  ///< How many passes over a row must end before it can be computed.
  };

  /// A reduction over each row, whose terms are gathered in the pass of the step `term`.
  struct RowReduction {
    Reduce operation;
    StepIndex term;
  };

  Formula() { steps.reserve(kUsualSteps); }

  StepIndex add(Step step) {
    for (const StepIndex operand : step.operands) {
      if (operand != kNoStep) step.pass = std::max(step.pass, steps[operand].pass);
    }
    steps.push_back(step);
    return static_cast<StepIndex>(steps.size() - 1);
  }

  /// The next part of the inputs. These must be the first steps.
  StepIndex add_input() { return add({.code = "inputs[#]", .slot = input_parts++}); }

  /// `bits` are those of an integer, or of a real number in the precision of the call.
  StepIndex add_number(ValueKind kind, std::uint64_t bits) {
    const auto slot = static_cast<std::uint16_t>(numbers.size());
    numbers.push_back(bits);
    return add({kind == ValueKind::kReal ? "AS_REAL(user.numbers[#])" : "user.numbers[#]", kind,
                kNoOperands, slot});
  }

  StepIndex add_row_reduction(Reduce operation, StepIndex term) {
    const auto slot = static_cast<std::uint16_t>(row_reductions.size());
    row_reductions.push_back({operation, term});
    return add({.code = "row_values[#]", .slot = slot, .pass = steps[term].pass + 1});
  }

  /// The pass that gives the results. It is 0 if there are no reductions over rows.
  [[nodiscard]] int last_pass() const {
    int last = 0;
    for (const RowReduction& reduction : row_reductions)
      last = std::max(last, steps[reduction.term].pass + 1);
    return last;
  }

  /// For each step, the first pass that needs it. A step that none needs gets the one after the
  /// last.
  [[nodiscard]] std::vector<int> first_uses() const {
    std::vector<int> uses(steps.size(), last_pass() + 1);
    for (const StepIndex result : results) uses[result] = last_pass();
    for (const RowReduction& reduction : row_reductions)
      uses[reduction.term] = steps[reduction.term].pass;
    for (std::size_t i = steps.size(); i-- > 0;) {
      for (const StepIndex operand : steps[i].operands) {
        if (operand != kNoStep) uses[operand] = std::min(uses[operand], uses[i]);
      }
    }
    return uses;
  }

  /// Appends all that its code depends on, which leaves out the values of its numbers.
  void append_identity(std::string& key) const {
    append_bytes(key, steps.size(), row_reductions.size(), results.size());
    for (const Step& step : steps) {
      key.append(step.code.data(), step.code.size() + 1);
      append_bytes(key, step.kind, step.operands, step.slot);
    }
    for (const auto& [operation, term] : row_reductions) append_bytes(key, operation, term);
    for (const StepIndex result : results) append_bytes(key, result);
  }

  std::vector<Step> steps;
  std::vector<std::uint64_t> numbers;
  std::vector<RowReduction> row_reductions;
  std::vector<StepIndex> results;  ///< One for each part of each output.
  std::uint16_t input_parts = 0;
  bool uses_positions = false;

 private:
  static constexpr std::size_t kUsualSteps = 24;
};

}  // namespace clblast::inline v1::detail
