#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/call_event.hpp>

namespace clblast::inline v1::detail {

// What the public classes hold. They know a Context, and the types below, only by name.

struct Context;
struct Plan;
struct Target;

/// The most that the cache on disk holds, unless the program says otherwise.
inline constexpr Index kDefaultCacheBytes = Index{256} << 20;

struct CommandQueue {
  std::shared_ptr<Context> context;
  cl::CommandQueue native;
  std::shared_ptr<Timeline> timeline;  ///< Null if the queue is out of order.
  bool is_profiling = false;
};

/// Takes the plans of calls instead of the queue, after their kernels are built. `explain` and
/// `warm_up` each have one.
class DryRun {
 public:
  virtual ~DryRun() = default;
  virtual void take(const char* caller, const Plan& plan) = 0;
};

/// Lets the owner of a stream steer how its calls are planned, as the tuner does.
class PlanningPolicy {
 public:
  virtual ~PlanningPolicy() = default;
  virtual void adjust(Target& target) const = 0;

  /// Sees each plan before its kernels are built.
  virtual void amend(Plan& /*plan*/) const {}
};

/// What a Queue holds: a command queue, and the options of the calls made through it.
struct Stream {
  std::shared_ptr<const CommandQueue> queue;
  std::vector<cl::Event> wait_list;
  Math math = Math::kDefault;
  std::optional<VendorKernels> vendor_kernels;
  std::weak_ptr<DryRun> dry_run;
  std::shared_ptr<const PlanningPolicy> policy;
  bool drops_events = false;  ///< Its owner promises to ask for no event of an in-order call.
};

/// A buffer, shared by its Buffer and all views of it.
struct Memory {
  MemoryFacts facts;
  cl::Buffer native;
  std::shared_ptr<Context> context;  ///< So that a later Queue of the device finds this context.
};

/// The memory of a Result. Its buffer serves a later Result, if no command can be using it: that is
/// so once its value was read, unless the program was given a view of it.
struct ResultMemory : Memory {
  std::atomic<bool> was_read = false;
  std::atomic<bool> was_viewed = false;
};

/// A descriptor that keeps its memory alive: what every view holds.
struct Region {
  std::shared_ptr<const Memory> owner;  ///< Null for a default or moved-from Buffer.
  Matrix matrix;
};

inline cl::Buffer native_of(const std::shared_ptr<const Memory>& memory) {
  return memory ? memory->native : cl::Buffer();
}

}  // namespace clblast::inline v1::detail
