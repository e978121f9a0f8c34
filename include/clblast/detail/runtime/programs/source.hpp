#pragma once

#include <string>
#include <string_view>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/launch.hpp>
#include <clblast/detail/core/signature.hpp>
#include <clblast/kernels/common/formats.hpp>

namespace clblast::inline v1::detail {

// The OpenCL C of a kernel's variant: its macros and arguments, the code of each operand's format,
// and then the kernel's pieces, each after those that it needs.

inline std::string heading_of(const kernels::Piece& piece) {
  return concat({"\n#line 1 \"", piece.name, "\"\n"});
}

inline void append_piece(std::string& source, const kernels::Piece& piece) {
  append(source, {heading_of(piece), piece.is_enum ? "" : piece.text});
  std::string_view enumerators = piece.is_enum ? piece.text : "";
  for (int value = 0; !enumerators.empty(); ++value) {
    std::string_view name = take_until(',', enumerators);
    name.remove_prefix(1);  // The k.
    append(source, {"#define "});
    append_snake_case(source, concat({piece.name, name}), true);
    append(source, {" ", value, "\n"});
  }
}

// NOLINTNEXTLINE(misc-no-recursion): a piece can only name those that are defined before it.
inline void append_missing(std::string& source, const kernels::PieceList& pieces) {
  for (const kernels::Piece* piece : pieces) {
    if (piece == nullptr || source.find(heading_of(*piece)) != std::string::npos) continue;
    append_missing(source, piece->needs);
    append_piece(source, *piece);
  }
}

/// Defines the names that kernels/common/formats.hpp lists.
inline void append_operand(std::string& source, std::string_view operand, const FormatRow& format) {
  append_missing(source, kernels::kOperandPrologue.needs);
  append_missing(source, format.code->needs);
  std::string prefix;
  append_snake_case(prefix, operand, true);
  append(source,
         {"#define ", prefix, "_BITS ", format.bits, "\n#define ", prefix, "_BLOCK ", format.block,
          "\n#define OPERAND ", operand, "\n#define PART ", format.loaded_type});
  append_piece(source, kernels::kOperandPrologue);
  append_piece(source, *format.code);
  if (format.block == 1) append_piece(source, kernels::kElementDefaults);
  append(source, {"#undef OPERAND\n#undef PART\n"});
}

inline std::string source_of(const Launch& launch) {
  // Warnings are off, since some drivers print them. One is an error instead: without it, a missing
  // macro would count as 0 in an #if. PoCL applies this to its own headers unless it is popped.
  constexpr const char* kPush = R"cl(#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wundef"
)cl";
  const Signature signature(launch);
  std::string source =
      concat({kPush, signature.definitions, "#define KERNEL_NAME ", launch.text->name,
              "\n#define PARAMETERS ", signature.buffers, "arguments given\n"});
  std::string_view operands = signature.operands;
  for (const Field& field : launch.fields) {
    if (field.kind == Field::Kind::kFormat)
      append_operand(source, take_until(' ', operands), *field.format);
  }
  append_missing(source, launch.text->pieces);
  append(source, {"\n#pragma clang diagnostic pop\n"});
  return source;
}

}  // namespace clblast::inline v1::detail
