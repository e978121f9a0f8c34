#pragma once

#include <clblast/detail/core/launch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace clblast::inline v1::detail {

class Kernel;

/// All that the source of a launch's program depends on. Each launch makes one, so it takes no
/// allocation.
class VariantKey {
 public:
  explicit VariantKey(const Launch& launch) {
    const Field* fields = launch.fields.data();
    std::uint64_t* word = words_.data();
    std::uint64_t sum = 0;
    const auto add = [&](std::uint64_t value) {
      *word++ = value;
      sum = sum * 33 + value;
    };
    add(launch.text->id);
    for (const std::uint8_t at : launch.layout->formats) add(fields[at].format->id);
    for (const std::uint8_t at : launch.layout->constants)
      add(static_cast<std::uint64_t>(fields[at].number));
    size_ = word - words_.data();
    if (launch.user_code) user_code = launch.user_code->identity;
    hash_ = sum + (launch.user_code ? std::hash<std::string_view>()(user_code) : 0);
  }

  [[nodiscard]] const std::uint64_t* begin() const { return words_.data(); }
  [[nodiscard]] const std::uint64_t* end() const { return words_.data() + size_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  [[nodiscard]] bool equals(const auto& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

  std::string_view user_code;

 private:
  std::array<std::uint64_t, 1 + kMostFields> words_;
  std::ptrdiff_t size_;
  std::uint64_t hash_;
};

/// The kernels of one device in one context. Building happens outside its lock, so threads that
/// want different variants do not wait for each other.
class ProgramCache {
 public:
  /// The one Kernel for the launch's variant, which may not have been built yet. `make()` gives a
  /// new one.
  template <class Make>
  std::shared_ptr<Kernel> find(const Launch& launch, Make make) {
    const VariantKey key(launch);
    const std::lock_guard lock(mutex_);
    // A variant whose hash is taken has the next number that is free.
    for (std::uint64_t place = key.hash();; ++place) {
      Entry& entry = kernels_[place];
      if (!entry.kernel) entry = {{key.begin(), key.end()}, std::string(key.user_code), make()};
      if (key.equals(entry.key) && key.user_code == entry.user_code) return entry.kernel;
    }
  }

  [[nodiscard]] std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return kernels_.size();
  }

  /// Calls under way keep the kernels that they hold.
  void clear() {
    const std::lock_guard lock(mutex_);
    kernels_.clear();
  }

 private:
  struct Entry {
    std::vector<std::uint64_t> key;
    std::string user_code;
    std::shared_ptr<Kernel> kernel;
  };

  mutable std::mutex mutex_;
  std::unordered_map<std::uint64_t, Entry> kernels_;
};

}  // namespace clblast::inline v1::detail
