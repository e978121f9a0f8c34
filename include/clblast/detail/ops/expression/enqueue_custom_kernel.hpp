#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/programs/pieces.hpp>
#include <clblast/kernels/expression/custom_kernel.hpp>

namespace clblast::inline v1::detail {

inline UserRange range_of(const CustomProblem& problem) {
  const char* name = problem.name.c_str();
  if (problem.global.empty() ||
      (!problem.local.empty() && problem.local.size() != problem.global.size())) {
    fail(StatusCode::kInvalidLocalNumDimensions,
         {name, ": the global size has ", problem.global.size(),
          " dimensions and the local size has ", problem.local.size()});
  }
  UserRange range{static_cast<cl_uint>(problem.global.size())};
  for (std::size_t i = 0; i < problem.global.size(); ++i) {
    const Index global = problem.global[i];
    const Index local = problem.local.empty() ? 1 : problem.local[i];
    if (global < 0)
      fail(StatusCode::kInvalidDimension, {name, ": the global size ", global, " is negative"});
    if (local < 1 || global % local != 0) {
      fail(StatusCode::kInvalidLocalThreadsDim,
           {name, ": the local size ", local, " does not divide the global size ", global});
    }
    range.global.at(i) = static_cast<std::size_t>(global);
    range.local.at(i) = problem.local.empty() ? 0 : static_cast<std::size_t>(local);
  }
  return range;
}

/// The user's source, after our prologue and the types of the arguments, and before their check.
inline std::string custom_source(const CustomProblem& problem) {
  using Kind = CustomArgument::Kind;
  static const std::string prologue = [] {
    std::string text;
    append_missing(text, {&kernels::kCustomPrologue});
    return text;
  }();
  std::string source = prologue;
  std::string parameters = "int unused";
  std::string call;
  std::string call_with_pointers;
  for (std::size_t i = 0; i < problem.arguments.size(); ++i) {
    const CustomArgument& argument = problem.arguments[i];
    const std::string name = concat({"argument_", i});
    append(source, {"typedef ", argument.type, " ", name, "_t;\n"});
    if (argument.kind == Kind::kNumber) {
      append(parameters, {", ", argument.type, " ", name});
    } else {
      append(parameters,
             {argument.is_const ? ", global const " : ", global ", argument.type, "* ", name});
    }
    const auto pass = [&](const std::string& value, bool is_integer) {
      const char* comma = call.empty() ? "" : ", ";
      append(call, {comma, value});
      append(call_with_pointers, {comma, is_integer ? "(global char*)" : "", value});
    };
    pass(name, argument.kind == Kind::kNumber && argument.matrix.format->code == nullptr);
    if (argument.kind != Kind::kVector && argument.kind != Kind::kMatrix) continue;
    append(parameters, {argument.kind == Kind::kVector ? ", vector_layout " : ", matrix_layout ",
                        name, "_layout"});
    pass(name + "_layout", false);
  }
  append(source, {"#line 1 \"", problem.name, "\"\n", problem.source, "\n"});
  append_piece(source, kernels::kStrictConversions);
  append(source, {"static inline void check_the_arguments(", parameters, ") {\n  ", problem.name,
                  "(", call, ");"});
  append_piece(source, kernels::kPointersAsIntegers);
  append(source, {"  ", problem.name, "(", call_with_pointers,
                  ");\n#endif\n}\n#pragma clang diagnostic pop\n"});
  return source;
}

inline void add_custom_argument(UserCode& code, const CustomArgument& argument) {
  using Kind = CustomArgument::Kind;
  const Matrix& matrix = argument.matrix;
  if (argument.kind == Kind::kNumber) return code.arguments.push_back({.bytes = argument.bytes});
  code.arguments.push_back({buffer_of(matrix)});
  if (argument.kind == Kind::kBuffer) return;
  std::string& layout = code.arguments.emplace_back().bytes;
  if (argument.kind == Kind::kVector) {
    append_bytes(layout, matrix.offset, matrix.rows, matrix.row_stride);
  } else {
    append_bytes(layout, matrix.offset, matrix.rows, matrix.cols, matrix.row_stride,
                 matrix.col_stride);
  }
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_custom_kernel(const Stream& stream,
                                                     const CustomProblem& problem) {
  const char* routine = problem.name.c_str();
  const Checks checks(routine, stream);
  const UserRange range = range_of(problem);
  UserCode code{.identity = custom_source(problem), .range = range};
  for (std::size_t i = 0; i < problem.arguments.size(); ++i) {
    const Matrix& matrix = problem.arguments[i].matrix;
    const std::string name = concat({"argument ", i});
    if (matrix.format->code != nullptr) checks.arithmetic(matrix);
    checks.within_kernels_reach({name.c_str(), StatusCode::kInvalidValue}, *matrix.memory);
    if (matrix.conjugated)
      fail(StatusCode::kInvalidValue, {routine, ": ", name, " must not be conjugated"});
    add_custom_argument(code, problem.arguments[i]);
  }

  const kernels::KernelText text{routine, {}};
  Launch launch(text, std::move(code));
  launch.reason = "it is the program's own";
  double build_seconds = 0;
  launch.kernel = built_kernel(routine, *stream.queue->context, launch, &build_seconds);
  Plan plan;
  if (std::find(problem.global.begin(), problem.global.end(), 0) == problem.global.end())
    plan.launches.push_back(std::move(launch));
  try {
    return submit({routine, problem.arguments.empty() ? Format(kOpaque<1>)
                                                      : problem.arguments[0].matrix.format},
                  stream, plan, build_seconds);
  } catch (const Error& error) {
    if (static_cast<cl_int>(error.code()) != CL_INVALID_ARG_SIZE) throw;
    fail(error.code(), {routine, ": an integer argument is narrower than the kernel's parameter"});
  }
}

}  // namespace clblast::inline v1::detail
