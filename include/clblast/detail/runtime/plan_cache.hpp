#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/core/plan.hpp>

namespace clblast::inline v1::detail {

/// What a plan depends on that comparing two problems does not show: the target, what the problem's
/// pointers lead to, and the sign of a coefficient that is zero.
class PlanKey {
 public:
  template <class Problem>
  PlanKey(Planner<Problem> planner, const Problem& problem, const Target& target) {
    add(reinterpret_cast<std::uintptr_t>(planner));
    add(reinterpret_cast<std::uintptr_t>(target.tuning));
    add(static_cast<std::uint64_t>(target.scratch_bytes));
    add(static_cast<std::uint64_t>(target.math) << 8 |
        static_cast<std::uint64_t>(target.vendor_kernels));
    problem.view_operands([&](const auto&... operands) { (add_operand(operands), ...); });
  }

  /// Lists of offsets and convolutions are not compared, so their plans cannot be kept. Nor are
  /// those that use a Result, which would never be found again, and would only displace others.
  [[nodiscard]] bool is_complete() const { return is_complete_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  bool operator==(const PlanKey& other) const {
    return std::equal(words_.data(), words_.data() + size_, other.words_.data(),
                      other.words_.data() + other.size_) &&
           expression_ == other.expression_;
  }

 private:
  void mix(std::uint64_t word) { hash_ = (hash_ + word) * 0x9e3779b97f4a7c15; }

  void add(std::uint64_t word) {
    words_[size_++] = word;
    mix(word);
  }

  void add_memory(const MemoryFacts& memory) {
    if (&memory == &kNoMemory) return;
    if (memory.is_result) is_complete_ = false;
    add(reinterpret_cast<std::uintptr_t>(memory.handle));
    add(static_cast<std::uint64_t>(memory.bytes));
    add(static_cast<std::uint64_t>(4 * memory.alignment + (memory.kernels_may_read ? 2 : 0) +
                                   (memory.kernels_may_write ? 1 : 0)));
  }

  void add_operand(const Matrix& matrix) {
    add_memory(*matrix.memory);
    mix(static_cast<std::uint64_t>(matrix.offset ^ matrix.rows << 20 ^ matrix.cols << 40 ^
                                   matrix.row_stride << 10));
    if (matrix.batch.list != nullptr) is_complete_ = false;
  }

  void add_operand(const Coefficient& coefficient) {
    add_memory(*coefficient.memory);
    add(coefficient.value.double_bits(0));
    add(coefficient.value.double_bits(1));
  }

  void add_operand(const Convolution* convolution) {
    if (convolution != nullptr) is_complete_ = false;
  }

  /// No problem compares an expression's operands, so all of their descriptors are here.
  void add_operand(const ExpressionView& view) {
    if (is_identity(view)) return;
    constexpr std::size_t kUsualBytes = 1000;
    expression_.reserve(kUsualBytes);
    view.whole->formula.append_identity(expression_);
    for (const std::uint64_t number : view.whole->formula.numbers)
      append_bytes(expression_, number);
    for (const ExpressionOperand& operand : view.whole->operands) {
      const Matrix matrix = spread(operand);
      const MemoryFacts& memory = *matrix.memory;
      const BatchLayout& batch = matrix.batch;
      if (memory.is_result || batch.is_listed) is_complete_ = false;
      append_bytes(expression_, std::array{reinterpret_cast<Index>(memory.handle), memory.alignment,
                                           static_cast<Index>(matrix.format->id), matrix.offset,
                                           matrix.row_stride, matrix.col_stride, batch.inner_count,
                                           batch.inner_stride, batch.outer_stride,
                                           batch.levels + (matrix.conjugated ? 4 : 0) +
                                               8 * static_cast<Index>(operand.sharing)});
    }
    mix(std::hash<std::string>()(expression_));
  }

  std::array<std::uint64_t, 42> words_{};
  std::string expression_;
  std::size_t size_ = 0;
  std::uint64_t hash_ = 0;
  bool is_complete_ = true;
};

/// The plans of recent calls, with their kernels built. Programs make the same calls again and
/// again, and planning a short one would take as long as launching it. A plan holds no buffer
/// alive: it is only found again by a call that has buffers with the same handles and facts.
class PlanCache {
 public:
  /// Null if there is none.
  template <class Problem>
  [[nodiscard]] std::shared_ptr<const Plan> find(const PlanKey& key, const Problem& problem) const {
    const std::lock_guard lock(mutex_);
    for (const std::size_t place : places_of(key)) {
      const std::shared_ptr<const Entry>& entry = entries_[place];
      // The key has the planner, and so tells the type of the problem.
      if (entry && entry->key == key &&
          static_cast<const EntryOf<Problem>&>(*entry).problem == problem)
        return entry;
    }
    return nullptr;
  }

  /// Whether to keep a new plan. One with many launches is not worth it, since its planning hardly
  /// counts. Another only displaces a plan if its call has been made before, since many calls move
  /// their operands and never come again.
  [[nodiscard]] bool admits(const PlanKey& key, const Plan& plan) {
    constexpr std::size_t kMostLaunches = 3;
    if (plan.launches.size() > kMostLaunches) return false;
    const std::lock_guard lock(mutex_);
    const auto [first, second] = places_of(key);
    if (!entries_[first] || !entries_[second]) return true;
    if (refused_[first] == key.hash() || refused_[second] == key.hash()) return true;
    refused_[++turns_ % 2 == 0 ? first : second] = key.hash();
    return false;
  }

  /// Gives the plan back.
  template <class Problem>
  std::shared_ptr<const Plan> add(const PlanKey& key, const Problem& problem, Plan plan) {
    auto entry =
        std::make_shared<const EntryOf<Problem>>(EntryOf<Problem>{{std::move(plan), key}, problem});
    const std::lock_guard lock(mutex_);
    const auto [first, second] = places_of(key);
    const bool takes_second = entries_[first] && (!entries_[second] || ++turns_ % 2 == 0);
    entries_[takes_second ? second : first] = entry;
    return entry;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    for (std::shared_ptr<const Entry>& entry : entries_) entry.reset();
  }

 private:
  static constexpr std::size_t kPlaces = 1024;

  struct Entry : Plan {
    PlanKey key;
  };

  template <class Problem>
  struct EntryOf : Entry {
    Problem problem;  // Its pointers are only compared.
  };

  /// With two, a few hundred calls can each have their own.
  static std::array<std::size_t, 2> places_of(const PlanKey& key) {
    return {static_cast<std::size_t>(key.hash() >> 54) % kPlaces,
            static_cast<std::size_t>(key.hash() >> 44) % kPlaces};
  }

  mutable std::mutex mutex_;
  std::array<std::shared_ptr<const Entry>, kPlaces> entries_;
  std::array<std::uint64_t, kPlaces> refused_{};  // The hashes of calls that were not admitted.
  std::size_t turns_ = 0;
};

}  // namespace clblast::inline v1::detail
