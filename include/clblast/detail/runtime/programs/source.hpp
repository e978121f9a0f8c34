#pragma once

#include <string>
#include <string_view>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/launch.hpp>
#include <clblast/detail/core/signature.hpp>
#include <clblast/detail/runtime/programs/expression_source.hpp>
#include <clblast/detail/runtime/programs/pieces.hpp>

namespace clblast::inline v1::detail {

/// The OpenCL C of a kernel's variant: its macros and arguments, the code of each operand's format,
/// any expression of the user's, and then the kernel's pieces.
inline std::string source_of(const Launch& launch) {
  if (launch.is_custom()) return launch.user_code->identity;
  // Warnings are off, since some drivers print them. One is an error instead: without it, a missing
  // macro would count as 0 in an #if. PoCL applies this to its own headers unless it is popped.
  constexpr const char* kPush = R"cl(#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wundef"
)cl";
  const Signature signature(launch);
  std::string source =
      concat({kPush, signature.definitions, "#define KERNEL_NAME ", launch.text->name,
              "\n#define PARAMETERS ", signature.buffers, "arguments given",
              launch.user_code ? " EXPRESSION_PARAMETERS\n" : "\n"});
  std::string_view operands = signature.operands;
  for (const Field& field : launch.fields) {
    if (field.kind == Field::Kind::kFormat)
      append_operand(source, take_until(' ', operands), *field.format);
  }
  if (launch.user_code) append_expression(source, *launch.user_code);
  append_missing(source, launch.text->pieces);
  append(source, {"\n#pragma clang diagnostic pop\n"});
  return source;
}

}  // namespace clblast::inline v1::detail
