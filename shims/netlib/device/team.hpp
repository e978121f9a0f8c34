#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/handles.hpp>

#include "accelerator.hpp"
#include "host_array.hpp"
#include "lane.hpp"
#include "tile_cache.hpp"

namespace netlib {

/// What a task sees of the lane and the device that run it. It holds at most three tiles at a time,
/// and waits for a tile's work before it drops that.
class Worker {
 public:
  Worker(Lane& lane, TileBuffers& buffers, TileCache& cache, std::atomic<bool>& has_written)
      : lane_(lane), buffers_(buffers), cache_(cache), has_written_(has_written) {}

  [[nodiscard]] const Stream& stream() const { return lane_.stream(); }
  [[nodiscard]] Lane& lane() const { return lane_; }

  /// A tile that no task writes from now on, or that none reads after it is written.
  Region input(const HostMatrix& tile);

  /// A tile that only this task touches. It has the program's elements if `is_read`.
  Region output(const HostMatrix& tile, bool is_read);

  void write_back(const Region& result, const HostMatrix& tile);

 private:
  Lane& lane_;
  TileBuffers& buffers_;
  TileCache& cache_;
  std::atomic<bool>& has_written_;
};

/// The lanes of all devices, which share the independent tasks of one call.
class Team {
 public:
  enum class Devices { kAll, kFirst };

  /// It has those of the devices that can compute in that format.
  explicit Team(Format format, Devices devices = Devices::kAll);

  /// Cuts the m x n x k of a product with one step in all three directions, so that diagonal tiles
  /// are square. `task_count(step)` says how many tasks that step would give.
  [[nodiscard]] Index choose_step(Index m, Index n, Index k,
                                  const std::function<Index(Index)>& task_count) const;

  /// Runs `task(worker, i)` for each i below `count`. If one fails before any output is written, it
  /// throws. After that, a failure stops the program.
  void run(Index count, const std::function<void(Worker&, Index)>& task) const;

 private:
  [[nodiscard]] Index lane_count() const { return lanes_per_device_ * std::ssize(members_); }

  std::vector<Accelerator*> members_;
  Index lanes_per_device_;
  Index tile_bytes_;  ///< The most that a tile takes.
  Index tile_elements_;
};

}  // namespace netlib
