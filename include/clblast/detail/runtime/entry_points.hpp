#pragma once

#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/runtime/device_choice.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/memory/scratch_pool.hpp>
#include <clblast/detail/runtime/profiles/profile.hpp>
#include <clblast/detail/runtime/programs/disk_cache.hpp>
#include <clblast/detail/runtime/registry.hpp>

// What the public API asks of the contexts of the whole process.

namespace clblast::inline v1::detail {

// A driver that fails to answer has no devices: a broken one must not hide those that work.
CLBLAST_DETAIL_ENTRY std::vector<cl_device_id> usable_devices() {
  static std::mutex mutex;  // Some drivers are not safe to initialise from two threads.
  const std::lock_guard lock(mutex);

  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr), "devices", "clGetPlatformIDs");

  const auto has = [](cl_device_id device, cl_device_info ability) {
    cl_bool answer = CL_FALSE;
    clGetDeviceInfo(device, ability, sizeof(answer), &answer, nullptr);
    return answer != CL_FALSE;
  };
  std::vector<cl_device_id> usable;
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    std::vector<cl_device_id> found(count);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, found.data(), nullptr) != CL_SUCCESS) {
      continue;
    }
    for (cl_device_id device : found) {
      if (has(device, CL_DEVICE_AVAILABLE) && has(device, CL_DEVICE_COMPILER_AVAILABLE)) {
        usable.push_back(device);
      }
    }
  }
  return usable;
}

CLBLAST_DETAIL_ENTRY DeviceFacts facts_of(cl_device_id device) { return query_facts(device); }

CLBLAST_DETAIL_ENTRY cl_device_id choose_default_device() {
  const std::vector<cl_device_id> all = usable_devices();
  std::vector<DeviceCandidate> candidates;
  candidates.reserve(all.size());
  for (cl_device_id device : all)
    candidates.push_back({device_text(device, CL_DEVICE_NAME), query_rank(device)});
  const char* request = std::getenv("CLBLAST_DEVICE");
  cl_device_id chosen = all[choose_device(candidates, request != nullptr ? request : "")];
  require_full_profile("default_device", chosen);
  return chosen;
}

CLBLAST_DETAIL_ENTRY std::shared_ptr<Context> own_context(cl_device_id device) {
  return ContextRegistry::instance().ours(device);
}

CLBLAST_DETAIL_ENTRY void clear_contexts() { ContextRegistry::instance().clear(); }

CLBLAST_DETAIL_ENTRY void choose_cache_folder(const std::string& folder, Index most_bytes) {
  DiskCache::choose({folder, most_bytes});
}

CLBLAST_DETAIL_ENTRY Index current_scratch_limit() { return scratch_cap; }

CLBLAST_DETAIL_ENTRY void limit_scratch(Index bytes) {
  scratch_cap = bytes;
  ContextRegistry::instance().shrink_scratch_to(bytes);
}

CLBLAST_DETAIL_ENTRY bool apply_profile(const std::string& path) {
  Profile profile = read_profile("load_profile", path);
  for (cl_device_id device : usable_devices()) {
    if (!is_for(profile, device)) continue;
    ContextRegistry::instance().apply(std::move(profile));
    return true;
  }
  return false;
}

}  // namespace clblast::inline v1::detail
