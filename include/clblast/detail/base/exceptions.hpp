#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include <clblast/detail/base/require_exceptions.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/status.hpp>

// The OpenCL bindings have classes with these names too. Ours live in `detail` and are exported by
// <clblast/error.hpp>, so that the engine alone makes no name ambiguous with namespace `cl`.

namespace clblast::inline v1::detail {

// Classes that users hold go in `facade`, which has no functions for their calls to find by ADL.
namespace facade {

class Error : public std::runtime_error {
 public:
  Error(StatusCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] StatusCode code() const noexcept { return code_; }

 private:
  StatusCode code_;
};

class BuildError : public Error {
 public:
  BuildError(const std::string& summary, const std::string& log)
      : Error(StatusCode::kOpenCLBuildProgramFailure, concat({summary, "\n", log})),
        log_start_(summary.size() + 1) {}

  [[nodiscard]] std::string log() const { return what() + log_start_; }

 private:
  std::size_t log_start_;  // The log is the end of the message, so copying cannot throw.
};

}  // namespace facade

using facade::BuildError;
using facade::Error;

[[noreturn]] inline void fail(StatusCode code, TextPieces message) {
  throw Error(code, concat(message));
}

}  // namespace clblast::inline v1::detail
