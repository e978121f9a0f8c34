#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#ifdef _WIN32
#include <direct.h>
#else
#include <sys/stat.h>

#include <clblast/detail/base/require_cpp20.hpp>
#endif

namespace clblast::inline v1::detail {

// Files, through the C library: <filesystem> and <fstream> would add a fifth to the time that each
// user's file takes to compile.

/// Appends the file to `contents`. It returns false if it cannot be read, or is longer than
/// `most_bytes`.
inline bool read_file(const std::string& path, std::size_t most_bytes, std::string& contents) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return false;
  std::array<char, 16384> block{};
  while (contents.size() <= most_bytes) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (count == 0) break;
    contents.append(block.data(), count);
  }
  const bool is_whole = std::feof(file) != 0;
  std::fclose(file);
  return is_whole;
}

/// Gives 0 if there is no such file.
inline long file_bytes(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return 0;
  const long bytes = std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : 0;
  std::fclose(file);
  return bytes;
}

/// Writes `temporary` and renames it, so that `path` is never seen in part. It returns false if
/// `temporary` exists already, or anything else fails.
inline bool replace_file(const std::string& path, const std::string& temporary,
                         std::string_view contents) {
  std::FILE* file = std::fopen(temporary.c_str(), "wbx");
  if (file == nullptr) return false;
  const bool is_written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  if (std::fclose(file) == 0 && is_written) {
#ifdef _WIN32
    std::remove(path.c_str());  // There, renaming does not replace.
#endif
    if (std::rename(temporary.c_str(), path.c_str()) == 0) return true;
  }
  std::remove(temporary.c_str());
  return false;
}

/// Makes the folder and its parents, as far as it can, for this user alone.
inline void make_folders(std::string path) {
  path += '/';
  for (char& letter : path) {
    const char separator = letter;
    if (separator != '/' && separator != '\\') continue;
    letter = '\0';
#ifdef _WIN32
    _mkdir(path.c_str());
#else
    if (separator == '/') mkdir(path.c_str(), S_IRWXU);
#endif
    letter = separator;
  }
}

}  // namespace clblast::inline v1::detail
