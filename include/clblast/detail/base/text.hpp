#pragma once

#include <algorithm>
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
  TextPiece(std::string_view text)
      : text_(text.empty() ? "" : text.data()), number_(static_cast<std::int64_t>(text.size())) {}
  TextPiece(const char* text) : text_(text), number_(kEndsInZero) {}
  TextPiece(const std::string& text) : TextPiece(std::string_view(text)) {}
  TextPiece(std::integral auto number) : number_(static_cast<std::int64_t>(number)) {}

  void append_to(std::string& out) const {
    if (text_ == nullptr) {
      out += std::to_string(number_);
    } else {
      out += number_ == kEndsInZero ? text_
                                    : std::string_view(text_, static_cast<std::size_t>(number_));
    }
  }

 private:
  static constexpr std::int64_t kEndsInZero = -1;

  const char* text_ = nullptr;
  std::int64_t number_;  // Or the text's length.
};

using TextPieces = std::initializer_list<TextPiece>;

inline void append(std::string& text, TextPieces pieces) {
  for (const TextPiece& piece : pieces) piece.append_to(text);
}

inline std::string concat(TextPieces pieces) {
  std::string text;
  append(text, pieces);
  return text;
}

/// Appends the bytes of each value, for a key that is only ever compared.
template <class... Values>
void append_bytes(std::string& key, const Values&... values) {
  (key.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
}

/// Gives -1 unless the text consists of up to 18 decimal digits.
constexpr std::int64_t parse_count(std::string_view text) {
  if (text.empty() || text.size() > 18) return -1;
  std::int64_t count = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return -1;
    count = 10 * count + (digit - '0');
  }
  return count;
}

/// Takes the text up to the next `separator` off `rest`, and gives it without leading spaces.
constexpr std::string_view take_until(char separator, std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

// These change ASCII letters alone, whatever the locale.

constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

}  // namespace clblast::inline v1::detail
