#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <clblast/detail/base/compiler.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/runtime/kernel.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// The kernels of one device in one context. Building happens outside its lock, so threads that
/// want different variants do not wait for each other.
class ProgramCache {
 public:
  /// The one Kernel for `spec`, which may not have been built yet.
  std::shared_ptr<Kernel> find(const KernelSpec& spec) {
    constexpr std::size_t kUsualKeyBytes = 128;
    std::string key;
    key.reserve(kUsualKeyBytes);
    key += spec.text->name;
    key += '\0';
    for (const Define& define : spec.defines) {
      key.append(reinterpret_cast<const char*>(&define.value), sizeof(define.value));
    }
    const std::lock_guard lock(mutex_);
    std::size_t i = 0;
    while (i < kernels_.size() && kernels_[i]->key() != key) ++i;
    if (i == kernels_.size()) add(key);
    kernels_[i].swap(kernels_[i / 2]);
    return kernels_[i / 2];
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
  CLBLAST_DETAIL_COLD void add(const std::string& key) {
    kernels_.push_back(std::make_shared<Kernel>(key));
  }

  mutable std::mutex mutex_;
  // Each use moves one halfway to the front. That is as quick as a hash table for the few that a
  // program keeps calling, and quicker to compile.
  std::vector<std::shared_ptr<Kernel>> kernels_;
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
