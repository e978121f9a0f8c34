#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/launch.hpp>

namespace clblast::inline v1::detail {

/// "MatrixPlace" becomes "matrix_place".
inline std::string snake_case(std::string_view camel_case) {
  std::string words;
  for (const char letter : camel_case) {
    if (letter >= 'A' && letter <= 'Z' && !words.empty()) words += '_';
    words += letter;
  }
  return lower_case(words);
}

/// Takes the text up to the next `separator` off `rest`, and gives it without leading spaces.
constexpr std::string_view take_until(char separator, std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

/// A launch's arguments as OpenCL C declares them. It pairs each field with its name in the
/// declaration that CLBLAST_DETAIL_STRUCT kept.
class Signature {
 public:
  struct NamedField {
    std::string name;
    const Field* field;
  };

  explicit Signature(const Launch& launch) : next_(launch.fields.data()) {
    read_struct("arguments", "long earlier_groups, all_groups; ");
  }

  /// Each constant with its macro's name, and each format with its operand's.
  std::vector<NamedField> compiled_in;

  /// The structs, of which the last is `arguments`, and a null for each buffer that is left out.
  std::string definitions;

  /// The buffers, each followed by a comma. One struct of 64-bit words comes after them, since each
  /// parameter adds to the time of a launch, whatever its size.
  std::string buffers;

 private:
  // NOLINTBEGIN(misc-no-recursion): structs nest.

  /// Gives the struct's name, or nothing if it has only members that are compiled in.
  std::string read_struct(std::string name = {}, std::string members = {}) {
    std::string_view rest = next_++->declaration;
    const std::string_view declared_name = take_until(';', rest);
    if (name.empty()) name = snake_case(declared_name);
    while (!rest.empty()) {
      std::string_view names = take_until(';', rest);
      const std::string_view type = take_until(names.starts_with("Global<") ? '>' : ' ', names);
      while (!names.empty()) members += read_member(type, take_until(',', names));
    }
    if (members.empty()) return {};
    const std::string definition = concat({"typedef struct { ", members, "} ", name, ";\n"});
    if (definitions.find(definition) == std::string::npos) definitions += definition;
    return name;
  }

  /// Gives the member's declaration in the OpenCL struct, if it has one there.
  std::string read_member(std::string_view type, std::string_view name) {
    using Kind = Field::Kind;
    if (next_->kind == Kind::kStruct) {
      const std::string nested = read_struct();
      return nested.empty() ? "" : concat({nested, " ", name, "; "});
    }
    const Field* field = next_++;
    if (field->kind == Kind::kNumber) return concat({"long ", name, "; "});
    if (field->kind == Kind::kConstant || field->kind == Kind::kFormat) {
      const bool is_format = field->kind == Kind::kFormat;
      compiled_in.push_back(
          {is_format ? concat({name.substr(0, name.rfind('_'))}) : upper_case(name), field});
      return {};
    }
    take_until('"', type);
    if (field->kind == Kind::kNoBuffer) {
      definitions += concat({"#define ", name, "_buffer 0\n"});
    } else {
      buffers += concat({"global ", take_until('"', type), " ", name, "_buffer, "});
    }
    return read_member({}, name);  // Its place.
  }

  // NOLINTEND(misc-no-recursion)

  const Field* next_;
};

/// For people, such as "REAL_BYTES=4 COMPLEX=0 WIDE_INDEX=0 input=half output=float".
inline std::string variant_of(const Launch& launch) {
  std::string text;
  for (const auto& [name, field] : Signature(launch).compiled_in) {
    const bool is_format = field->kind == Field::Kind::kFormat;
    text += concat({text.empty() ? "" : " ", name, "=",
                    is_format ? TextPiece(field->format->name) : TextPiece(field->number)});
  }
  return text;
}

}  // namespace clblast::inline v1::detail
