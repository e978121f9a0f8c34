#pragma once

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1 {

/// The base of all that the library throws: `what()` names the cause and `code()` classifies it.
using detail::Error;

/// A kernel that the driver would not compile; `log()` is the compiler's output.
using detail::BuildError;

}  // namespace clblast::inline v1
