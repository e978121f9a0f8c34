#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/launch.hpp>
#include <clblast/detail/core/signature.hpp>
#include <clblast/kernels/common/formats.hpp>

namespace clblast::inline v1::detail {

/// Writes the OpenCL C of a kernel's variant: its macros and arguments, the code of each operand's
/// format, and then the kernel's pieces, each after those that it needs.
class SourceWriter {
 public:
  explicit SourceWriter(const Launch& launch) {
    const Signature signature(launch);
    text_ = concat({kStrictness, signature.definitions});
    define("KERNEL_NAME", launch.text->name);
    define("PARAMETERS", concat({signature.buffers, "arguments given"}));
    for (const auto& [name, field] : signature.compiled_in) {
      if (field->kind == Field::Kind::kConstant) define(name, field->number);
    }
    for (const auto& [name, field] : signature.compiled_in) {
      if (field->kind == Field::Kind::kFormat) add_operand(name, *field->format);
    }
    add_once(launch.text->pieces);
    text_ += "\n#pragma clang diagnostic pop\n";  // Else PoCL applies them to its own headers.
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  /// Warnings are off, since some drivers print them. One is an error instead: without it, a
  /// missing macro would count as 0 in an #if.
  static constexpr const char* kStrictness = R"cl(#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wundef"
)cl";

  void define(std::string_view name, TextPiece value) {
    text_ += concat({"#define ", name, " ", value, "\n"});
  }

  void add_operand(std::string_view operand, const FormatRow& format) {
    add_once(kernels::kOperandPrologue.needs);
    add_once(format.code->needs);
    define(concat({upper_case(operand), "_BITS"}), format.bits);
    define(concat({upper_case(operand), "_BLOCK"}), format.block);
    define("OPERAND", operand);
    define("PART", format.loaded_type);
    add(kernels::kOperandPrologue);
    add(*format.code);
    if (format.block == 1) add(kernels::kElementDefaults);
    text_ += "#undef OPERAND\n#undef PART\n";
  }

  // NOLINTNEXTLINE(misc-no-recursion): a piece can only name those that are defined before it.
  void add_once(const kernels::PieceList& pieces) {
    for (const kernels::Piece* piece : pieces) {
      if (piece == nullptr || std::find(added_.begin(), added_.end(), piece) != added_.end())
        continue;
      add_once(piece->needs);
      add(*piece);
      added_.push_back(piece);
    }
  }

  void add(const kernels::Piece& piece) {
    if (!piece.is_enum) {
      text_ += concat({"#line 1 \"", piece.name, "\"\n", piece.text});
      return;
    }
    std::string_view enumerators = piece.text;
    for (int value = 0; !enumerators.empty(); ++value) {
      const std::string_view without_k = take_until(',', enumerators).substr(1);
      define(upper_case(snake_case(concat({piece.name, without_k}))), value);
    }
  }

  std::string text_;
  std::vector<const kernels::Piece*> added_;
};

inline std::string source_of(const Launch& launch) { return SourceWriter(launch).text(); }

}  // namespace clblast::inline v1::detail
