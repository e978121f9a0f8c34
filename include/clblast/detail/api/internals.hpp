#pragma once

#include <utility>

namespace clblast::inline v1::detail {

/// The library's way past the private parts of its public classes.
struct Internals {
  template <class Handle>
  static auto& of(Handle& handle) {
    return handle.internals_;
  }

  template <class Handle, class Parts>
  static Handle make(Parts parts) {
    return Handle(Internals{}, std::move(parts));
  }
};

}  // namespace clblast::inline v1::detail
