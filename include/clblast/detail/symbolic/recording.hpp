#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/host_number.hpp>
#include <clblast/detail/core/formula.hpp>

// A user's function runs once on the host, with arguments that stand for any element. Each
// operation on those adds a step to a Formula. This namespace is only for argument-dependent lookup
// to find, so `using namespace clblast` brings in no `max` or `exp`.

namespace clblast::inline v1::detail::symbolic {

// docs/expressions.md states these limits. They keep a program quick to build, and its arguments
// within what drivers take.
inline constexpr std::size_t kMostSteps = 1000;
inline constexpr std::size_t kMostNumbers = 64;
inline constexpr std::size_t kMostRowReductions = 16;
inline constexpr std::size_t kMostOperands = 12;

inline std::atomic<std::uint64_t> recording_count = 0;

/// A step of one Recording.
struct StepId {
  std::uint64_t recording = 0;
  Formula::StepIndex index = 0;
};

/// While it lives, this thread's symbolic values add their steps to its formula.
class Recording {
 public:
  /// `routine` names the caller in errors.
  Recording(const char* routine, Formula& formula, bool is_double, bool of_vectors)
      : routine_(routine),
        formula_(formula),
        is_double_(is_double),
        of_vectors_(of_vectors),
        outer_(std::exchange(innermost(), this)) {}

  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { innermost() = outer_; }

  static Recording& current() {
    if (innermost() == nullptr) {
      fail(StatusCode::kInvalidOperation, {"a symbolic value was used outside the function of "
                                           "transform, transform_reduce or fused"});
    }
    return *innermost();
  }

  StepId input() { return id_of(formula_.add_input()); }

  /// `code` is a literal, as Formula::Step describes it.
  StepId step(ValueKind kind, std::string_view code, std::initializer_list<StepId> operands) {
    Formula::Step step{code, kind};
    std::size_t count = 0;
    for (const StepId operand : operands) step.operands.at(count++) = index_of(operand);
    return id_of(formula_.add(step));
  }

  /// The real (0) or the imaginary (1) part of a number, rounded to the precision of the call.
  template <class Number>
  StepId real_number(const Number& number, std::size_t part = 0) {
    return add_number(ValueKind::kReal,
                      is_double_ ? HostNumber::rounded_to<double>(number).double_bits(part)
                                 : HostNumber::rounded_to<float>(number).float_bits(part));
  }

  StepId integer_number(std::int64_t number) {
    return add_number(ValueKind::kInteger, static_cast<std::uint64_t>(number));
  }

  StepId row_reduction(Reduce operation, StepId term) {
    require_room(formula_.row_reductions.size(), kMostRowReductions, "reductions over rows");
    return id_of(formula_.add_row_reduction(operation, index_of(term)));
  }

  /// `code` names a member of the element's position.
  StepId position(std::string_view code) {
    formula_.uses_positions = true;
    return step(ValueKind::kInteger, code, {});
  }

  [[nodiscard]] bool of_vectors() const { return of_vectors_; }

  void add_result(StepId result) { formula_.results.push_back(index_of(result)); }

 private:
  static Recording*& innermost() {
    thread_local Recording* recording = nullptr;
    return recording;
  }

  void require_room(std::size_t count, std::size_t most, const char* what) const {
    if (count >= most)
      fail(StatusCode::kInvalidValue, {routine_, ": the function has more than ", most, " ", what});
  }

  StepId add_number(ValueKind kind, std::uint64_t bits) {
    require_room(formula_.numbers.size(), kMostNumbers, "numbers");
    return id_of(formula_.add_number(kind, bits));
  }

  [[nodiscard]] StepId id_of(Formula::StepIndex index) const {
    require_room(index, kMostSteps, "operations");
    return {number_, index};
  }

  [[nodiscard]] Formula::StepIndex index_of(StepId id) const {
    if (id.recording != number_) {
      fail(StatusCode::kInvalidOperation,
           {routine_,
            ": the function uses a symbolic value that was never set, or is from another call"});
    }
    return id.index;
  }

  const char* routine_;
  Formula& formula_;
  bool is_double_;
  bool of_vectors_;
  Recording* outer_;
  std::uint64_t number_ = ++recording_count;
};

}  // namespace clblast::inline v1::detail::symbolic
