#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

#include <clblast/detail/core/plan.hpp>

namespace clblast::inline v1::detail {

class Kernel;

/// The most that the cache on disk holds, unless the program says otherwise.
inline constexpr Index kDefaultCacheBytes = Index{256} << 20;

/// The kernels of one device in one context. Building happens outside its lock, so threads that
/// want different variants do not wait for each other.
class ProgramCache {
 public:
  /// The one Kernel for `spec`, which may not have been built yet. `make()` gives a new one.
  template <class Make>
  std::shared_ptr<Kernel> find(const KernelSpec& spec, Make make) {
    constexpr std::size_t kUsualKeyBytes = 128;
    std::string key;
    key.reserve(kUsualKeyBytes);
    key += spec.text->name;
    key += '\0';
    for (const Define& define : spec.defines) {
      key.append(reinterpret_cast<const char*>(&define.value), sizeof(define.value));
    }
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
  mutable std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Kernel>> kernels_;
};

}  // namespace clblast::inline v1::detail
