#include "team.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <deque>
#include <exception>
#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <clblast/detail/base/integers.hpp>

#include "../errors.hpp"

namespace netlib {
namespace {

/// A square of 2048 doubles. A large GPU multiplies such tiles at nearly its full speed.
constexpr Index kMostTileBytes = Index{32} << 20;

/// Below this, smaller tiles would cost more in launches and waits than more lanes would gain.
constexpr Index kLeastStepForMoreTasks = 512;

/// A thread copies about 7 GB/s into pinned memory, so this many fill PCIe 5 with 16 lanes.
constexpr Index kMostLanesPerDevice = 8;

/// One lane copies while the other computes.
constexpr Index kLeastLanesPerDevice = 2;

/// A lane holds a tile of each operand.
constexpr Index kTilesPerLane = 3;

/// The other half is left to the kernels' scratch, and to other programs.
Index bytes_for_tiles(const Device& device) { return device.global_memory_bytes() / 2; }

Region on_device(std::shared_ptr<const Memory> buffer, const HostMatrix& tile) {
  const Matrix matrix = without_gaps(tile.layout, &buffer->facts);
  return {std::move(buffer), matrix};
}

}  // namespace

Region Worker::input(const HostMatrix& tile) {
  return on_device(cache_.get(tile, [&] { return output(tile, true).owner; }), tile);
}

Region Worker::output(const HostMatrix& tile, bool is_read) {
  auto buffer = buffers_.take(stream().queue->context, static_cast<Index>(bytes_of(tile)));
  Region region = on_device(std::move(buffer), tile);
  if (is_read) lane_.upload(stream(), tile, region.matrix);
  return region;
}

void Worker::write_back(const Region& result, const HostMatrix& tile) {
  lane_.download(stream(), result.matrix, tile);
  has_written_ = true;
}

Team::Team(Format format, Devices devices) : tile_bytes_(kMostTileBytes) {
  for (const std::unique_ptr<Accelerator>& accelerator : accelerators()) {
    if (!needs_fp64(format) || accelerator->device.supports<double>())
      members_.push_back(accelerator.get());
    if (devices == Devices::kFirst) break;
  }
  if (members_.empty())
    fail(StatusCode::kNoDoublePrecision, {"the device has no double precision"});

  static const Index threads = std::thread::hardware_concurrency();
  lanes_per_device_ =
      std::clamp(threads / 2 / std::ssize(members_), kLeastLanesPerDevice, kMostLanesPerDevice);
  for (const Accelerator* member : members_) {
    // The cache has room for at least one more tile for each lane.
    const Index share = bytes_for_tiles(member->device) / (lanes_per_device_ * (kTilesPerLane + 1));
    tile_bytes_ =
        floor_power_of_two(std::min({tile_bytes_, share, member->device.max_buffer_bytes()}));
  }
  tile_elements_ = tile_bytes_ / element_bytes(format);
}

Index Team::choose_step(Index m, Index n, Index k,
                        const std::function<Index(Index)>& task_count) const {
  const auto fits = [&](Index step) {
    const Index rows = std::min(m, step);
    const Index cols = std::min(n, step);
    const Index depth = std::min(k, step);
    return std::max({rows * cols, rows * depth, depth * cols}) <= tile_elements_;
  };
  const auto feeds_more_lanes_if_halved = [&](Index step) {
    return step > kLeastStepForMoreTasks && task_count(step) < lane_count() &&
           task_count(step / 2) > task_count(step);
  };
  // Thin operands get long tiles.
  Index step = std::min(ceil_power_of_two(std::max({m, n, k})), tile_elements_);
  while (!fits(step) || feeds_more_lanes_if_halved(step)) step /= 2;
  return step;
}

void Team::run(Index count, const std::function<void(Worker&, Index)>& task) const {
  // A call with several tasks may fill the devices' memory, so such calls take turns.
  static std::mutex& devices_in_use = *new std::mutex;
  std::unique_lock turn(devices_in_use, std::defer_lock);
  if (count > 1) turn.lock();

  std::deque<TileCache> caches;
  for (const Accelerator* member : members_)
    caches.emplace_back(bytes_for_tiles(member->device) / tile_bytes_ -
                        lanes_per_device_ * kTilesPerLane);

  const Index lanes = std::min(count, lane_count());
  std::atomic<Index> next_task = lanes;
  std::atomic<bool> has_written = false;
  const auto run_lane = [&](Index first_task) {
    const std::size_t place = static_cast<std::size_t>(first_task) % members_.size();
    Accelerator& member = *members_[place];
    try {
      member.lanes.lend(member.device, [&](Lane& lane) {
        Worker worker(lane, member.tile_buffers, caches[place], has_written);
        for (Index i = first_task; i < count; i = next_task++) task(worker, i);
      });
    } catch (...) {
      next_task = count;
      throw;
    }
  };

  try {
    std::vector<std::future<void>> others;  // Each waits for its thread when it is destroyed.
    for (Index i = 1; i < lanes; ++i) others.push_back(std::async(std::launch::async, run_lane, i));
    run_lane(0);
    for (std::future<void>& other : others) other.get();
  } catch (const std::exception& error) {
    if (has_written) abort_with(error.what());
    throw;
  }
}

}  // namespace netlib
