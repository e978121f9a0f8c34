#pragma once

#include <clblast/detail/core/launch.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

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
    std::string key = key_of(launch);
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Kernel>& kernel = kernels_[std::move(key)];
    if (!kernel) kernel = make();
    return kernel;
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
  /// All that the program's source depends on. Constants are small enough for an int.
  static std::string key_of(const Launch& launch) {
    constexpr std::size_t kUsualKeyBytes = 192;
    std::string key;
    key.reserve(kUsualKeyBytes);
    key += launch.text->name;
    for (const Field& field : launch.fields) {
      if (field.kind == Field::Kind::kFormat) (key += ' ') += field.format->name;
      if (field.kind != Field::Kind::kConstant) continue;
      const auto value = static_cast<int>(field.number);
      key.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }
    return key;
  }

  mutable std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Kernel>> kernels_;
};

}  // namespace clblast::inline v1::detail
