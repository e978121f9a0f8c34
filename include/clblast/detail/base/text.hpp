#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <clblast/detail/base/require_cpp20.hpp>

namespace clblast::inline v1::detail {

/// Text or an integer, borrowed for one call of `concat`.
class TextPiece {
 public:
  TextPiece(std::string_view text) : text_(text) {}
  TextPiece(const char* text) : text_(text) {}
  TextPiece(const std::string& text) : text_(text) {}
  TextPiece(std::integral auto number)
      : number_(static_cast<std::int64_t>(number)), is_number_(true) {}

  void append_to(std::string& out) const {
    if (is_number_) out += std::to_string(number_);
    out += text_;
  }

 private:
  std::string_view text_;
  std::int64_t number_ = 0;
  bool is_number_ = false;
};

using TextPieces = std::initializer_list<TextPiece>;

inline std::string concat(TextPieces pieces) {
  std::string text;
  for (const TextPiece& piece : pieces) piece.append_to(text);
  return text;
}

/// -1 unless the text is up to 18 decimal digits.
constexpr std::int64_t parse_count(std::string_view text) {
  if (text.empty() || text.size() > 18) return -1;
  std::int64_t count = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return -1;
    count = 10 * count + (digit - '0');
  }
  return count;
}

// These two change ASCII letters alone, whatever the locale.

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

inline std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

}  // namespace clblast::inline v1::detail
