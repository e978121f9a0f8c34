#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/base/bounded_list.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail {

/// A macro of a kernel's source. Values are integers, so no text from outside can reach a kernel.
struct Define {
  const char* name;
  int value;
};

/// One variant of a kernel, which is one program. A text always takes its defines in one order.
struct KernelSpec {
  const kernels::KernelText* text = nullptr;
  BoundedList<Define, 32> defines;
};

/// For people.
inline std::string variant_of(const KernelSpec& spec) {
  std::string text;
  for (const Define& define : spec.defines)
    text += concat({text.empty() ? "" : " ", define.name, "=", define.value});
  return text;
}

struct BufferArgument {
  cl_mem handle = nullptr;
  bool is_scratch = false;
};

/// Stands for the call's scratch buffer, which does not exist yet when it is planned.
inline constexpr BufferArgument kScratch{.is_scratch = true};

inline constexpr std::size_t kMostWords = 80;

/// A kernel takes its buffers, and then all else as one struct of 64-bit words: each parameter adds
/// to the time of a launch, whatever its size.
struct Launch {
  KernelSpec kernel;
  Index group_size = 1;
  std::array<Index, 2> groups{1, 1};
  BoundedList<BufferArgument, 12> buffers;
  BoundedList<Index, kMostWords> words;
  const char* reason = "";  ///< Why it is this kernel.

  /// A grid that is too large for one launch is cut along its first dimension. These count the
  /// work-groups that the launches before and after this one run.
  Index earlier_groups = 0;
  Index later_groups = 0;

  /// An idle launch's work-groups return at once. It makes the driver load the kernel.
  bool is_idle = false;

  /// For a driver with a `loop_limit`: a bound on the iterations that a work-item makes in loops
  /// whose length depends on the problem, and in the loops within those.
  Index loop_iterations = kMaxIndex;
};

/// Launches that run in order, sharing one scratch buffer.
struct Plan {
  std::vector<Launch> launches;
  Index scratch_bytes = 0;
};

/// The same kernel and grid, with no work and no buffers.
inline Launch as_idle(Launch launch) {
  launch.is_idle = true;
  for (BufferArgument& buffer : launch.buffers) buffer = {};
  return launch;
}

/// Replaces each launch of more than `most_items` work-items with several.
inline void split_large_grids(Plan& plan, Index most_items) {
  const auto most_groups = [&](const Launch& launch) {
    return std::max<Index>(most_items / (launch.group_size * launch.groups[1]), 1);
  };
  const auto fits = [&](const Launch& launch) { return launch.groups[0] <= most_groups(launch); };
  if (std::all_of(plan.launches.begin(), plan.launches.end(), fits)) return;
  for (const Launch& whole : std::exchange(plan.launches, {})) {
    for (Index first = 0; first < whole.groups[0]; first += most_groups(whole)) {
      Launch& piece = plan.launches.emplace_back(whole);
      piece.groups[0] = std::min(most_groups(whole), whole.groups[0] - first);
      piece.earlier_groups = first;
      piece.later_groups = whole.groups[0] - first - piece.groups[0];
    }
  }
}

inline void append(Plan& plan, const Plan& next) {
  for (const Launch& launch : next.launches) plan.launches.push_back(launch);
  plan.scratch_bytes = std::max(plan.scratch_bytes, next.scratch_bytes);
}

}  // namespace clblast::inline v1::detail
