#pragma once

#include <vector>

#include <clblast/compat/level1.hpp>
#include <clblast/compat/level2.hpp>
#include <clblast/compat/level3.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/call.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1 {

namespace detail::compat {

/// Runs the commonest routines in float, on zeros, in the library's own context.
inline void run_common_routines(cl_device_id device) {
  constexpr size_t kN = 256;
  constexpr size_t kSize = kN * kN;
  const auto owner = create_queue(own_context(device), false);
  const auto zeros =
      allocate(owner->context, 3 * kSize, sizeof(float), std::vector<float>(3 * kSize).data());
  cl_command_queue queue = owner->native.get();
  cl_mem data = zeros->facts.handle;

  require_success(Axpy(kN, 1.0F, data, 0, 1, data, kSize, 1, &queue));
  require_success(Dot<float>(kN, data, kSize, data, 0, 1, data, 0, 1, &queue));
  require_success(Nrm2<float>(kN, data, kSize, data, 0, 1, &queue));
  for (const Transpose a : {Transpose::kNo, Transpose::kYes}) {
    require_success(Gemv(Layout::kColMajor, a, kN, kN, 1.0F, data, 0, kN, data, kSize, 1, 0.0F,
                         data, 2 * kSize, 1, &queue));
    for (const Transpose b : {Transpose::kNo, Transpose::kYes}) {
      require_success(Gemm(Layout::kColMajor, a, b, kN, kN, kN, 1.0F, data, 0, kN, data, kSize, kN,
                           0.0F, data, 2 * kSize, kN, &queue));
    }
  }
  check(clFinish(queue), "FillCache", "clFinish");
}

}  // namespace detail::compat

// NOLINTBEGIN(readability-identifier-naming): CLBlast's names.

/// Drops every built program and all pooled scratch, and releases the program's contexts.
inline StatusCode ClearCache() {
  return detail::compat::status_of([] { detail::clear_contexts(); });
}

/// Builds the commonest kernels for the device. Programs belong to a context, and none is given, so
/// this helps the program's own through the driver's cache of compiled code.
inline StatusCode FillCache(cl_device_id device) {
  return detail::compat::status_of([&] { detail::compat::run_common_routines(device); });
}

// NOLINTEND(readability-identifier-naming)

}  // namespace clblast::inline v1
