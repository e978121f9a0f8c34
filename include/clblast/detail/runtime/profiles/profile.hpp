#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/files.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/profiles/profile_format.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

/// A parsed profile. The only text that it keeps is the device's name, which never reaches a
/// kernel.
struct Profile {
  std::string device;  ///< As `plain_words` gives it.
  Tuning tuning;
  std::string device_line{};  ///< As it was written, for a message.
};

/// The words of a line, before any comment, in lower case and each followed by one space.
inline std::string plain_words(std::string_view line) {
  constexpr std::string_view kSeparators = " \t=:,;\"";
  std::string words;
  for (const char letter : lower_case(concat({line.substr(0, line.find('#')), " "}))) {
    if (kSeparators.find(letter) == std::string_view::npos) {
      words += letter;
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  return words;
}

inline bool is_for(const Profile& profile, cl_device_id device) {
  return profile.device == plain_words(device_text(device, CL_DEVICE_NAME));
}

/// Reads the text of a profile, as docs/tuning.md describes it.
class ProfileParser {
 public:
  /// Errors call the text `origin`.
  static Profile parse(std::string_view origin, std::string_view text) {
    ProfileParser parser(origin);
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    while (!text.empty()) {
      const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      parser.read_line(text.substr(0, end));
      text.remove_prefix(end);
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    if (parser.profile_.device.empty())
      parser.refuse({"the profile ends before it names a device"});
    return parser.profile_;
  }

 private:
  explicit ProfileParser(std::string_view origin) : origin_(origin) {}

  [[noreturn]] void refuse(TextPieces cause) const {
    fail(StatusCode::kInvalidValue, {origin_, ":", std::max<Index>(line_, 1), ": ", concat(cause)});
  }

  /// Gives an empty word at the end of the line.
  std::string_view next_word() {
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    return word;
  }

  /// The index of the next word among names[first] to names[end - 1].
  std::size_t next_choice(const char* const* names, std::size_t first, std::size_t end) {
    const std::string_view word = next_word();
    std::string known;
    for (std::size_t i = first; i < end; ++i) {
      if (word == names[i]) return i;
      append(known, {i == first ? "" : ", ", names[i]});
    }
    refuse({"expected ", end - first > 1 ? "one of " : "", known, " but found '",
            word.substr(0, 40), "'"});
  }

  int next_number(const ParameterFormat& format) {
    const std::string_view word = next_word();
    const Index value = parse_count(word);
    if (format.allows(value)) return static_cast<int>(value);
    refuse({format.name, " must be a ", format.is_power_of_two ? "power of two" : "whole number",
            " from ", format.least, " to ", format.most, ", not '", word.substr(0, 40), "'"});
  }

  void read_line(std::string_view line) {
    ++line_;
    if (line.find('\0') != std::string_view::npos) refuse({"this is not UTF-8 text"});
    const std::string words = plain_words(line);
    rest_ = words;
    if (rest_.empty()) return;
    if (!has_version_) {
      if (words != concat({"version ", kProfileVersion, " "}))
        refuse({"this release reads profiles that start with 'version = ", kProfileVersion, "'"});
      has_version_ = true;
    } else if (profile_.device.empty()) {
      if (next_word() != "device" || rest_.empty()) refuse({"expected 'device = <its name>'"});
      profile_.device = rest_;
      profile_.device_line = line;
    } else {
      read_entry();
    }
  }

  void read_entry() {
    const std::size_t index = next_choice(kTunedKernelNames.data(), 0, kTunedKernelNames.size());
    const auto kernel = static_cast<TunedKernel>(index);
    const Format type = kElementFormats[next_choice(kTypeNames.data(), 0, kTypeNames.size())];
    constexpr auto kProductClasses = static_cast<std::size_t>(ShapeClass::kPlain);
    const bool is_matvec = kernel == TunedKernel::kMatvec;
    const auto shape = static_cast<ShapeClass>(
        next_choice(kShapeClassNames.data(), is_matvec ? kProductClasses : 0,
                    is_matvec ? kShapeClassNames.size() : kProductClasses));
    Parameters& entry = profile_.tuning.at(kernel, type, shape);
    if (entry[0] != 0) refuse({"an earlier line has this kernel, type and class"});

    const auto& formats = kParameterFormats[index];
    std::array<const char*, 5> names{};
    std::size_t count = 0;
    for (; count < names.size() && formats[count].name != nullptr; ++count) {
      names[count] = formats[count].name;
      entry[count] = -1;
    }
    while (!rest_.empty()) {
      const std::size_t i = next_choice(names.data(), 0, count);
      if (entry[i] >= 0) refuse({names[i], " is given twice"});
      entry[i] = next_number(formats[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (entry[i] < 0) refuse({names[i], " is missing"});
    }
    if (const char* flaw = flaw_of(kernel, type, entry)) refuse({flaw});
  }

  std::string_view origin_;
  Index line_ = 0;
  std::string_view rest_;  // The line's words that have not been read.
  bool has_version_ = false;
  Profile profile_;
};

inline Profile read_profile(const char* caller, const std::string& path) {
  constexpr std::size_t kMostBytes = 1 << 20;
  std::string text;
  if (!read_file(path, kMostBytes, text)) {
    fail(StatusCode::kInvalidValue,
         {caller, ": ", path,
          text.size() > kMostBytes ? " is too long for a profile" : " cannot be read"});
  }
  return ProfileParser::parse(concat({caller, ": ", path}), text);
}

}  // namespace clblast::inline v1::detail
