#pragma once

#include <clblast/detail/core/launch.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace clblast::inline v1::detail {

class Kernel;

/// The kernels of one device in one context. Building happens outside its lock, so threads that
/// want different variants do not wait for each other.
class ProgramCache {
 public:
  /// The one Kernel for the launch's variant, which may not have been built yet. `make()` gives a
  /// new one.
  template <class Make>
  std::shared_ptr<Kernel> find(const Launch& launch, Make make) {
    const Key key(launch);
    const std::lock_guard lock(mutex_);
    if (const auto found = kernels_.find(key.text()); found != kernels_.end()) return found->second;
    return kernels_[std::string(key.text())] = make();
  }

  [[nodiscard]] std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return kernels_.size();
  }

  static bool is_same_variant(const Launch& one, const Launch& other) {
    return Key(one).text() == Key(other).text();
  }

  /// Calls under way keep the kernels that they hold.
  void clear() {
    const std::lock_guard lock(mutex_);
    kernels_.clear();
  }

 private:
  /// All that the program's source depends on. Each launch makes one, so it takes no allocation.
  class Key {
   public:
    explicit Key(const Launch& launch) {
      add(launch.text->name);
      for (const Field& field : launch.fields) {
        if (field.kind == Field::Kind::kFormat) add(field.format->name);
        if (field.kind != Field::Kind::kConstant) continue;
        const auto value = static_cast<int>(field.number);  // Constants are small.
        std::memcpy(&bytes_[size_], &value, sizeof(value));
        size_ += sizeof(value);
      }
    }

    [[nodiscard]] std::string_view text() const { return {bytes_.data(), size_}; }

   private:
    static constexpr std::size_t kLongestName = 63;

    void add(std::string_view name) {
      size_ += name.copy(&bytes_[size_], kLongestName);
      bytes_[size_++] = ' ';
    }

    std::array<char, (kMostFields + 1) * (kLongestName + 1)> bytes_;
    std::size_t size_ = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Kernel>, std::less<>> kernels_;
};

}  // namespace clblast::inline v1::detail
