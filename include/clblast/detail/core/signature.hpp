#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/launch.hpp>

namespace clblast::inline v1::detail {

/// Appends "MatrixPlace" as "matrix_place", or in upper case as "MATRIX_PLACE".
inline void append_snake_case(std::string& text, std::string_view name, bool in_upper_case) {
  for (const char& letter : name) {
    if (letter != to_lower(letter) && &letter != name.data()) text += '_';
    text += in_upper_case ? to_upper(letter) : to_lower(letter);
  }
}

/// A launch's arguments as OpenCL C declares them. It pairs each field with its name in the
/// declaration that CLBLAST_DETAIL_STRUCT kept.
class Signature {
 public:
  explicit Signature(const Launch& launch) : next_(launch.fields.data()) {
    // Kernel::set_arguments fills these two.
    std::string members = "long earlier_groups, all_groups; ";
    read_members(members);
    append(definitions, {"typedef struct { ", members, "} arguments;\n"});
  }

  /// The constants' macros, the structs, and a null for each buffer that is left out.
  std::string definitions;

  /// The buffers, each followed by a comma. One struct of 64-bit words comes after them, since each
  /// parameter adds to the time of a launch, whatever its size.
  std::string buffers;

  /// The operands that have a format, in the order of their fields. A space follows each.
  std::string operands;

  /// For people, such as "REAL_BYTES=4 COMPLEX=0 WIDE_INDEX=0 input=half output=float ".
  std::string variant;

 private:
  // NOLINTBEGIN(misc-no-recursion): structs nest.

  /// Reads the next struct, and gives its name.
  std::string_view read_members(std::string& members) {
    std::string_view rest = next_++->declaration;
    const std::string_view struct_name = take_until(';', rest);
    while (!rest.empty()) {
      std::string_view names = take_until(';', rest);
      const std::string_view type = take_until(names.starts_with("Global<") ? '>' : ' ', names);
      while (!names.empty()) read_member(members, type, take_until(',', names));
    }
    return struct_name;
  }

  /// A struct whose members are all compiled in does not appear in OpenCL C.
  void read_nested_struct(std::string& members, std::string_view name) {
    std::string own_members;
    std::string type;
    append_snake_case(type, read_members(own_members), false);
    if (own_members.empty()) return;
    append(members, {type, " ", name, "; "});
    const std::string definition = concat({"typedef struct { ", own_members, "} ", type, ";\n"});
    if (definitions.find(definition) == std::string::npos) append(definitions, {definition});
  }

  void read_member(std::string& members, std::string_view type, std::string_view name) {
    using Kind = Field::Kind;
    if (next_->kind == Kind::kStruct) return read_nested_struct(members, name);
    const Field& field = *next_++;
    if (field.kind == Kind::kNumber) return append(members, {"long ", name, "; "});
    if (field.kind == Kind::kConstant) {
      std::string macro;
      append_snake_case(macro, name, true);
      append(definitions, {"#define ", macro, " ", field.number, "\n"});
      return append(variant, {macro, "=", field.number, " "});
    }
    if (field.kind == Kind::kFormat) {
      name.remove_suffix(std::string_view("_format").size());
      append(operands, {name, " "});
      return append(variant, {name, "=", field.format->name, " "});
    }
    take_until('"', type);
    if (field.kind == Kind::kNoBuffer) {
      append(definitions, {"#define ", name, "_buffer 0\n"});
    } else {
      append(buffers, {"global ", take_until('"', type), " ", name, "_buffer, "});
    }
    read_member(members, {}, name);  // The operand's place.
  }

  // NOLINTEND(misc-no-recursion)

  const Field* next_;
};

inline std::string variant_of(const Launch& launch) {
  std::string variant = launch.is_custom() ? "" : Signature(launch).variant;
  if (launch.user_code)
    append(variant, {"USER_CODE=", id_of(launch.user_code->identity) >> 1, " "});
  if (!variant.empty()) variant.pop_back();
  return variant;
}

}  // namespace clblast::inline v1::detail
