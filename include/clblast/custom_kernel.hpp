#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

namespace detail {

template <class T>
concept KernelNumber = Element<T> || (std::integral<T> && !std::same_as<T, bool>);

template <class Argument>
concept KernelArgument = KernelNumber<std::remove_cvref_t<Argument>> ||
                         InstanceOf<Argument, Buffer> || InstanceOf<Argument, VectorView> ||
                         InstanceOf<Argument, MatrixView> || InstanceOf<Argument, ScalarView>;

template <class T>
constexpr const char* opencl_type() {
  if constexpr (std::same_as<T, Half>) {
    return "half";
  } else if constexpr (ComplexElement<T>) {
    return sizeof(T) == 8 ? "float2" : "double2";
  } else if constexpr (Element<T>) {
    return kFormatOf<T>->loaded_type;
  } else if constexpr (std::integral<T>) {
    constexpr std::array kUnsigned{"uchar", "ushort", "uint", "ulong"};
    return kUnsigned.at(std::countr_zero(sizeof(T))) + (std::is_signed_v<T> ? 1 : 0);
  } else {
    return "void";
  }
}

template <class Argument>
CustomArgument describe_argument(Argument& argument) {
  using Plain = std::remove_const_t<Argument>;
  using Kind = CustomArgument::Kind;
  if constexpr (std::same_as<Plain, Half> || std::same_as<Plain, BFloat16>) {
    const float widened = argument;
    return describe_argument(widened);
  } else if constexpr (KernelNumber<Plain>) {
    CustomArgument number{.type = opencl_type<Plain>(), .matrix = {.format = kFormatOf<Plain>}};
    append_bytes(number.bytes, argument);
    return number;
  } else if constexpr (InstanceOf<Plain, Buffer>) {
    return {Kind::kBuffer, opencl_type<ElementOf<Plain>>(), std::is_const_v<Argument>,
            describe(argument)};
  } else {
    return {InstanceOf<Plain, MatrixView> ? Kind::kMatrix : Kind::kVector,
            opencl_type<ElementOf<Plain>>(), !ViewOfMutable<Plain>, describe(argument)};
  }
}

}  // namespace detail

/// A kernel in your own OpenCL C, which is built, cached, logged and enqueued as the library's are.
/// It belongs to no device or context, and any number of threads may launch it.
class CustomKernel {
 public:
  /// The work-items in one, two or three dimensions.
  class Size {
   public:
    Size() = default;

    template <std::integral... Counts>
      requires(sizeof...(Counts) >= 1 && sizeof...(Counts) <= 3)
    Size(Counts... counts)
        : counts_{detail::saturated_index(counts)...}, dimensions_(sizeof...(Counts)) {}

   private:
    friend CustomKernel;

    [[nodiscard]] std::span<const std::int64_t> counts() const {
      return {counts_.data(), dimensions_};
    }

    std::array<std::int64_t, 3> counts_{};
    std::size_t dimensions_ = 0;
  };

  /// All work-items, and those of a work-group, which the driver chooses if they are not given.
  struct Range {
    Size global;
    Size local{};
  };

  /// `source` must define the kernel called `name`. It is built at its first launch.
  CustomKernel(std::string name, std::string source)
      : name_(std::move(name)), source_(std::move(source)) {
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    if (source_.starts_with(kByteOrderMark)) source_.erase(0, kByteOrderMark.size());
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_letter = [&](char c) {
      return c == '_' || is_digit(c) || detail::to_lower(c) != detail::to_upper(c);
    };
    if (name_.empty() || is_digit(name_[0]) || !std::all_of(name_.begin(), name_.end(), is_letter))
      detail::fail(StatusCode::kInvalidValue,
                   {"CustomKernel: '", name_, "' is not a kernel's name"});
    if (source_.find('\0') != std::string::npos) {
      detail::fail(StatusCode::kInvalidValue,
                   {"CustomKernel: the source of ", name_, " has a zero byte; is it UTF-16?"});
    }
  }

  /// Enqueues the kernel. A number, a Buffer, a vector or scalar view, and a matrix view are for
  /// these parameters, where T is the element's type in OpenCL C:
  ///
  ///     T number, global T* buffer, VECTOR(T, x), MATRIX(T, a)
  ///
  /// What is const here must be const there. If the types do not agree, it throws a BuildError.
  template <detail::KernelArgument... Arguments>
  Event operator()(const Queue& queue, const Range& range, Arguments&&... arguments) const {
    const std::array<detail::CustomArgument, sizeof...(Arguments)> described{
        detail::describe_argument(arguments)...};
    return Event(detail::enqueue_custom_kernel(
        detail::Internals::of(queue),
        {name_, source_, range.global.counts(), range.local.counts(), described}));
  }

 private:
  std::string name_;
  std::string source_;
};

}  // namespace clblast::inline v1
