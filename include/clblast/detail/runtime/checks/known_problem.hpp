#pragma once

#include <algorithm>
#include <bit>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/kernels/common/formats.hpp>

namespace clblast::inline v1::detail {

/// A small problem with one right answer, which checks one kernel. Its numbers are small integers,
/// whose sums are exact in any order. All of its operands lie in scratch, and this holds their
/// bytes before and after, so a stray write shows too.
///
/// Beside each planner is a function that poses such problems. It makes operands, offers problems
/// to `plan` until that takes one, and then says what it expects. It makes no OpenCL call.
class KnownProblem {
 public:
  using Number = std::complex<double>;

  /// `target` is that of the call which needs the kernel.
  KnownProblem(const kernels::KernelText& kernel, Format format, const Target& target)
      : kernel_(kernel), target_(target) {
    if (is_integer(format) ||
        std::find(kElementFormats.begin(), kElementFormats.end(), format) != kElementFormats.end())
      format_ = format;
    target_.scratch_bytes = kMostBytes;
    target_.tuning = nullptr;
    target_.backends = {};
  }

  [[nodiscard]] Format format() const { return format_; }

  /// A column-major matrix, with -1, 0 or 1 in each part of each element.
  Matrix operand(Index rows, Index cols = 1) { return operand(rows, cols, format_); }

  Matrix operand(Index rows, Index cols, Format format) {
    const Matrix matrix{.offset = std::ssize(given_) / element_bytes(format),
                        .rows = rows,
                        .cols = cols,
                        .col_stride = rows,
                        .in_scratch = true,
                        .format = format};
    const Index bytes = round_up(rows * cols * element_bytes(format), kScratchAlignment);
    given_.append(static_cast<std::size_t>(bytes), '\0');
    expected_.append(static_cast<std::size_t>(bytes), '\0');
    for (Index i = 0; i < rows * cols; ++i) set(matrix, i, 0, at(matrix, i));
    return matrix;
  }

  /// What `operand` put there.
  static Number at(const Matrix& matrix, Index row, Index col = 0) {
    const auto mixed =
        static_cast<std::uint64_t>(place_of(matrix, row, col) + 1) * 0x9e3779b97f4a7c15;
    const auto sign = [&](int shift) { return static_cast<double>((mixed >> shift) % 3) - 1; };
    return {sign(32), is_complex(matrix.format) ? sign(48) : 0};
  }

  /// Element (row, col) of the product of two operands.
  static Number product(const Matrix& a, const Matrix& b, Index row, Index col = 0) {
    Number sum = 0;
    for (Index k = 0; k < a.cols; ++k) {
      const Number left = at(a, row, k);
      const Number right = at(b, k, col);
      // As an element of four bytes, -1 is four times -1, and 1 is a 1 and three zeros.
      sum += is_integer(a.format) && left + right == -2.0 ? 4 : left * right;
    }
    return sum;
  }

  /// Gives an element another value to start with.
  void set(const Matrix& matrix, Index row, Index col, Number value) {
    encode(given_, matrix, row, col, value);
    expect(matrix, row, col, value);
  }

  /// Elements for which this is not called must keep their values.
  void expect(const Matrix& matrix, Index row, Index col, Number value) {
    encode(expected_, matrix, row, col, value);
  }

  /// Returns whether the problem's plan has the kernel. If the planner prefers others, they are
  /// withdrawn for this plan, until it takes the kernel or has no other choice.
  template <class Problem>
  [[nodiscard]] bool plan(Planner<Problem> planner, const Problem& problem) {
    WithdrawnKernels others(target_.withdrawn);
    Target target = target_;
    target.withdrawn = &others;
    do {
      plan_ = {};
      PlanBuilder builder(plan_, target);
      static_cast<void>(builder.reserve(kOpaque<1>, std::ssize(given_)));
      planner(builder, problem);
    } while (own_launch() == nullptr && withdraw_planned(others));
    return own_launch() != nullptr;
  }

  [[nodiscard]] const Plan& planned() const { return plan_; }

  /// Null if no problem that was posed takes the kernel.
  [[nodiscard]] const Launch* own_launch() const {
    for (const Launch& launch : plan_.launches) {
      if (launch.text->id == kernel_.id) return &launch;
    }
    return nullptr;
  }

  /// The start of scratch before the launches.
  [[nodiscard]] const std::string& given() const { return given_; }

  /// Whether scratch starts with what is expected after them. A zero may have either sign.
  [[nodiscard]] bool is_answer(const std::string& scratch) const {
    const auto size = static_cast<std::size_t>(real_bytes(format_));
    for (std::size_t at = 0; at < expected_.size(); at += size) {
      std::uint64_t found = 0;
      std::uint64_t wanted = 0;
      std::memcpy(&found, &scratch[at], size);
      std::memcpy(&wanted, &expected_[at], size);
      if (found != wanted && (found | wanted) != std::uint64_t{1} << (8 * size - 1)) return false;
    }
    return true;
  }

 private:
  static constexpr Index kMostBytes = 64 << 20;

  static Index place_of(const Matrix& matrix, Index row, Index col) {
    return matrix.offset + row * matrix.row_stride + col * matrix.col_stride;
  }

  /// The bits that a kernel would store for this real number. A format that is not among
  /// kElementFormats holds integers, such as indices.
  static std::uint64_t bits_of(double part, Format format) {
    static_assert(kElementFormats.size() == 6,
                  "Encode a new element format here, exactly as its ENCODE does.");
    if (format == formats::kDouble) return std::bit_cast<std::uint64_t>(part);
    if (format == formats::kFloat) return std::bit_cast<std::uint32_t>(static_cast<float>(part));
    if (format == formats::kHalf) return std::bit_cast<std::uint16_t>(facade::Half(part));
    if (format == formats::kBFloat16) return std::bit_cast<std::uint16_t>(facade::BFloat16(part));
    return static_cast<std::uint64_t>(static_cast<Index>(part));
  }

  static void encode(std::string& bytes, const Matrix& matrix, Index row, Index col, Number value) {
    const Format real = real_format(matrix.format);
    char* element = bytes.data() + place_of(matrix, row, col) * element_bytes(matrix);
    for (Index part = 0; part < (is_complex(matrix.format) ? 2 : 1); ++part) {
      const std::uint64_t bits = bits_of(part == 0 ? value.real() : value.imag(), real);
      std::memcpy(element + part * element_bytes(real), &bits,
                  static_cast<std::size_t>(element_bytes(real)));
    }
  }

  /// Returns whether any of the plan's kernels was not withdrawn yet.
  bool withdraw_planned(WithdrawnKernels& others) const {
    bool has_new = false;
    for (const Launch& launch : plan_.launches) {
      has_new = has_new || !others.contains(*launch.text, format_);
      others.add(*launch.text, format_, "");
    }
    return has_new;
  }

  const kernels::KernelText& kernel_;
  Format format_ = formats::kFloat;  // It stands in for those that only kernels can decode.
  Target target_;
  std::string given_;
  std::string expected_;
  Plan plan_;
};

}  // namespace clblast::inline v1::detail
