#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail {

/// A member of this type keeps an aggregate from being copied.
struct NotCopyable {
  NotCopyable() = default;
  NotCopyable(const NotCopyable&) = delete;
  NotCopyable& operator=(const NotCopyable&) = delete;
};

/// How an operand's elements are stored. kernels/common/formats.hpp has the table of these rows,
/// and says what `code` must define.
struct FormatRow {
  std::string_view name;  ///< As logs and profiles spell it.
  Index bits = 0;         ///< The size of one block.
  Index block = 1;        ///< How many elements are stored together, such as with a shared scale.
  // These are not null pointers, since g++'s UBSan cannot compare an address with null at compile
  // time.
  std::optional<const FormatRow*> accumulator{};  ///< What it is summed in, unless that is itself.
  std::optional<const FormatRow*> real{};         ///< The format of each part, if it is complex.
  std::optional<const FormatRow*> opaque{};  ///< A whole block as one element, if it has blocks.
  const char* loaded_type = nullptr;         ///< The OpenCL type that loading a real number gives.
  const kernels::Piece* code = nullptr;      ///< How kernels load, decode and encode it.
  bool is_integer = false;  ///< Arithmetic in this format is in 32-bit integers, and wraps around.
  std::uint64_t id = id_of(name) + static_cast<std::uint64_t>(bits);
  NotCopyable stays_in_place{};  ///< A Format that referred to a copy would dangle.
};

/// A reference to a row. Formats compare by value, since each shared library has its own rows.
class Format {
 public:
  constexpr Format(const FormatRow& row) : row_(&row) {}

  constexpr const FormatRow* operator->() const { return row_; }

  friend constexpr bool operator==(Format a, Format b) { return a->id == b->id; }

 private:
  const FormatRow* row_;
};

/// Elements of that size which are only copied, and never computed on.
template <Index Bytes>
inline constexpr FormatRow kOpaque{.name = "bits", .bits = 8 * Bytes};

constexpr const char* name_of(Format format) { return format->name.data(); }

constexpr bool is_complex(Format format) { return format->real.has_value(); }

/// The format of either part of a complex number, or a real format itself.
constexpr Format real_format(Format format) { return is_complex(format) ? **format->real : format; }

/// Whether it holds less than its accumulator, so that unfinished sums must be kept elsewhere.
constexpr bool is_narrow(Format format) { return format->accumulator.has_value(); }

constexpr Format accumulator_of(Format format) {
  return is_narrow(format) ? **format->accumulator : format;
}

/// The accumulator of a computation on both formats: the wider of their own.
constexpr Format accumulator_of(Format a, Format b) {
  return accumulator_of(accumulator_of(a)->bits >= accumulator_of(b)->bits ? a : b);
}

/// Whether its products are summed as integers.
constexpr bool is_integer(Format format) { return accumulator_of(format)->is_integer; }

/// Rounded up, for a format with blocks.
constexpr Index element_bytes(Format format) {
  return format->block == 1 ? format->bits / 8 : ceil_div(format->bits, 8 * format->block);
}

constexpr Index real_bytes(Format format) { return element_bytes(real_format(format)); }

constexpr Index accumulator_bytes(Format format) { return element_bytes(accumulator_of(format)); }

constexpr bool needs_fp64(Format format) { return real_bytes(accumulator_of(format)) == 8; }

}  // namespace clblast::inline v1::detail
