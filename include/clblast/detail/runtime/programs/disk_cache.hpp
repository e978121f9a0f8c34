#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <string_view>

#include <clblast/detail/base/clock.hpp>
#include <clblast/detail/base/files.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace clblast::inline v1::detail {

/// FNV-1a, in 63 bits.
constexpr Index checksum_of(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return static_cast<Index>(hash >> 1);
}

/// Programs' binaries in a folder that any number of processes may share. No failure is an error:
/// it only costs a build.
///
/// The folder is a hash table with a fixed set of file names, so it is bounded without being listed
/// or locked, and other files in it are never touched. A file is
///
///     clblast program 1 <bytes of key>\n<key><checksum of binary>\n<binary>
class DiskCache {
 public:
  static constexpr Index kSlots = 512;

  DiskCache(std::string_view folder, Index most_bytes) : folder_(folder), most_bytes_(most_bytes) {}

  /// The cache of this process: the one that `choose` was given, or else CLBLAST_CACHE_DIR's.
  static DiskCache chosen() {
    const std::lock_guard lock(choice_mutex);
    if (choice != nullptr) return *choice;
    const char* folder = std::getenv("CLBLAST_CACHE_DIR");
    return {folder != nullptr ? folder : "", kDefaultCacheBytes};
  }

  static void choose(const DiskCache& cache) {
    const std::lock_guard lock(choice_mutex);
    static DiskCache& kept = *new DiskCache(cache);
    kept = cache;
    choice = &kept;
  }

  [[nodiscard]] bool is_on() const { return !folder_.empty(); }

  /// Gives the binary, or nothing unless an undamaged file has exactly that key.
  [[nodiscard]] std::string load(std::string_view key) const {
    if (!is_on()) return {};
    const Place place = locate(key);
    const std::string_view rest = place.after_key;
    const std::string_view binary = rest.substr(rest.find('\n') + 1);
    return std::string(rest.starts_with(concat({checksum_of(binary), "\n"})) ? binary : "");
  }

  void store(std::string_view key, std::string_view binary) const {
    const std::string contents = concat({head_of(key), checksum_of(binary), "\n", binary});
    Index room = most_bytes_ - static_cast<Index>(contents.size());
    if (room < 0 || binary.empty()) return;
    make_folders(folder_);
    const Index slot = locate(key).slot;
    for (Index other = slot + 1; other < slot + kSlots; ++other) {
      const Index bytes = file_bytes(path_of(other));
      if (bytes > room) std::remove(path_of(other).c_str());
      room -= bytes > room ? 0 : bytes;
    }
    for (Index writer = 0; writer < kWriters; ++writer) {
      if (replace_file(path_of(slot), path_of(writer, "tmp"), contents)) return;
    }
    std::remove(path_of(slot % kWriters, "tmp").c_str());  // Writers that died may have left them.
  }

 private:
  static constexpr Index kProbes = 4;    // How many slots one key may lie in.
  static constexpr Index kWriters = 16;  // How many temporary names there are.

  // The choice is never destroyed, since a static object's destructor may still build a kernel.
  static inline std::mutex choice_mutex;
  static inline const DiskCache* choice = nullptr;

  struct Place {
    Index slot;
    std::string after_key;  ///< Empty if the slot does not have the key.
  };

  static std::string head_of(std::string_view key) {
    return concat({"clblast program 1 ", key.size(), "\n", key});
  }

  [[nodiscard]] std::string path_of(Index slot, const char* extension = "bin") const {
    return concat({folder_, "/clblast-", slot % kSlots, ".", extension});
  }

  /// The slot with the key, else a free one, else any: by chance, so that no two keys keep
  /// displacing each other.
  [[nodiscard]] Place locate(std::string_view key) const {
    const std::string head = head_of(key);
    const Index first = checksum_of(key) % kSlots;
    Index vacancy = first + static_cast<Index>(seconds_now() * 1000) % kProbes;
    for (Index slot = first + kProbes - 1; slot >= first; --slot) {
      std::string contents;
      if (!read_file(path_of(slot), static_cast<std::size_t>(most_bytes_), contents)) {
        vacancy = slot;
      } else if (contents.starts_with(head)) {
        return {slot, contents.erase(0, head.size())};
      }
    }
    return {vacancy, {}};
  }

  std::string folder_;
  Index most_bytes_;
};

}  // namespace clblast::inline v1::detail
