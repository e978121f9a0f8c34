#pragma once

#include <string>
#include <string_view>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/signature.hpp>
#include <clblast/kernels/common/formats.hpp>

namespace clblast::inline v1::detail {

// How pieces of OpenCL C are put together: each once, after those that it needs.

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
inline void append_operand(std::string& source, std::string_view operand, Format format) {
  append_missing(source, kernels::kOperandPrologue.needs);
  append_missing(source, format->code->needs);
  std::string prefix;
  append_snake_case(prefix, operand, true);
  append(source, {"#define ", prefix, "_BITS ", format->bits, "\n#define ", prefix, "_BLOCK ",
                  format->block, "\n#define OPERAND ", operand, "\n#define OPERAND_MACROS ", prefix,
                  "\n#define PART ", format->loaded_type});
  append_piece(source, kernels::kOperandPrologue);
  append_piece(source, *format->code);
  append_piece(source, format->block == 1 ? kernels::kElementDefaults : kernels::kBlockDefaults);
  append(source, {"#undef OPERAND\n#undef OPERAND_MACROS\n#undef PART\n"});
}

}  // namespace clblast::inline v1::detail
