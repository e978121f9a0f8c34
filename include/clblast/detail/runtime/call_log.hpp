#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/plan.hpp>

namespace clblast::inline v1::detail {

struct NamedOperand {
  const char* name;  ///< Null if the routine has no such operand.
  const Matrix& matrix;
};

/// A call, as errors and the log describe it. It borrows from the expression that makes it.
struct RoutineCall {
  const char* routine;
  Format format;  ///< The format of its main input.
  std::initializer_list<NamedOperand> operands{};
};

/// Gives a text such as "A 2x3, x 3x1, y 8 of 2x1".
inline std::string shapes_of(const RoutineCall& call) {
  std::string text;
  for (const auto& [name, matrix] : call.operands) {
    if (name == nullptr) continue;
    append(text, {text.empty() ? "" : ", ", name, " "});
    if (matrix.batch.levels > 0) append(text, {item_count(matrix.batch), " of "});
    append(text, {matrix.rows, "x", matrix.cols});
  }
  return text;
}

struct Context;

using CallListener = void (*)(const RoutineCall&, const Plan&, double build_seconds,
                              const Context&);

/// Set while the program has a callback.
inline std::atomic<CallListener> call_listener = nullptr;

inline bool is_log_requested() {
  const char* given = std::getenv("CLBLAST_LOG");
  const std::string value = lower_case(given == nullptr ? "" : given);
  return !value.empty() && value != "0" && value != "off" && value != "false" && value != "no";
}

/// Prints one line, in which each kernel is named once.
inline void print_call(const RoutineCall& call, const Plan& plan, double build_seconds) {
  std::string kernels;
  for (const Launch& launch : plan.launches) {
    const std::string name = concat({launch.text->name, ", "});
    if (kernels.find(name) == std::string::npos) kernels += name;
  }
  const std::string line =
      concat({"clblast: ", call.routine, " ", call.format->name, "; ", shapes_of(call), "; ",
              kernels, "launches ", plan.launches.size(), "; built in ",
              static_cast<Index>(build_seconds * 1000), " ms\n"});
  std::fputs(line.c_str(), stderr);
}

}  // namespace clblast::inline v1::detail
