#pragma once

#include <utility>

namespace clblast::inline v1::detail {

/// The library's way past the private parts of its public classes.
struct Internals {
  template <class Handle>
  static auto& of(Handle& handle) {
    return handle.internals_;
  }

  /// The descriptor of a whole Buffer, without the cost of making a view of it.
  static auto describe(const auto& buffer) { return buffer.whole(); }

  template <class Handle, class Parts>
  static Handle make(Parts parts) {
    return Handle(Internals{}, std::move(parts));
  }
};

}  // namespace clblast::inline v1::detail
