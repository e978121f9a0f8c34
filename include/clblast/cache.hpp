#pragma once

#include <cstdint>
#include <string>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1 {

/// Drops every built program and all pooled scratch, and releases the program's own contexts, the
/// last few of which are otherwise kept with their programs. The cache on disk stays. Safe while
/// other threads make calls.
inline void clear_cache() { detail::clear_contexts(); }

/// From now on, keeps built programs in that folder too, where later processes find them. It is
/// made if need be, and holds at most `max_bytes` of them. This overrides CLBLAST_CACHE_DIR, and an
/// empty name turns the cache off. A folder that cannot be used only costs builds.
inline void set_cache_directory(const std::string& folder,
                                std::int64_t max_bytes = detail::kDefaultCacheBytes) {
  if (max_bytes < 0) {
    detail::fail(StatusCode::kInvalidValue,
                 {"set_cache_directory: ", max_bytes, " bytes is negative"});
  }
  detail::choose_cache_folder(folder, max_bytes);
}

/// The most device memory that one call takes as scratch, and that each context pools between
/// calls: 256 MiB unless set.
[[nodiscard]] inline std::int64_t scratch_limit() { return detail::current_scratch_limit(); }

/// Any limit works, but a low one costs speed. A few routines need up to 64 KiB whatever it is.
inline void set_scratch_limit(std::int64_t bytes) {
  if (bytes < 0) {
    detail::fail(StatusCode::kInvalidValue, {"set_scratch_limit: ", bytes, " bytes is negative"});
  }
  detail::limit_scratch(bytes);
}

}  // namespace clblast::inline v1
