#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include <clblast/detail/base/bounded_list.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/kernels/kernel_text.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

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

struct BufferArgument {
  cl_mem handle = nullptr;
  bool is_scratch = false;
};

/// Stands for the call's scratch buffer, which does not exist yet when it is planned.
inline constexpr BufferArgument kScratch{.is_scratch = true};

/// A kernel takes its buffers, and then all else as one struct of 64-bit words: each parameter adds
/// to the time of a launch, whatever its size.
struct Launch {
  KernelSpec kernel;
  Index group_size = 1;
  std::array<Index, 2> groups{1, 1};
  BoundedList<BufferArgument, 12> buffers;
  BoundedList<Index, 80> words;
  const char* reason = "";  ///< Why it is this kernel.
};

/// Launches that run in order, sharing one scratch buffer.
struct Plan {
  std::vector<Launch> launches;
  Index scratch_bytes = 0;
};

inline void append(Plan& plan, const Plan& next) {
  for (const Launch& launch : next.launches) plan.launches.push_back(launch);
  plan.scratch_bytes = std::max(plan.scratch_bytes, next.scratch_bytes);
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
