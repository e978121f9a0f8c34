#pragma once

#include <exception>
#include <memory>
#include <stdexcept>
#include <vector>

#include <clblast/device.hpp>

#include "../errors.hpp"
#include "lane.hpp"
#include "pools.hpp"
#include "workspace.hpp"

namespace netlib {

/// A device, with what the host BLAS keeps there from one call to the next.
struct Accelerator {
  explicit Accelerator(const Device& chosen) : device(chosen) {}

  Device device;
  Pool<Workspace> workspaces;  ///< For calls whose operands are copied whole.
  Pool<Lane> lanes;            ///< For calls in tiles.
  TileBuffers tile_buffers;
};

/// Those that CLBLAST_DEVICES lists, or else the default device. The first call starts the driver.
/// It throws if there is none, or in the child of a process that has started it.
const std::vector<std::unique_ptr<Accelerator>>& accelerators();

/// Whether this process comes from a fork since the library was loaded.
bool is_forked_child();

/// The device could not take a call, and the program's arrays are as they were. It has a type of
/// its own because the program's error handler may throw too.
struct DeviceFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Returns `action()`, which must not throw once it has written to the program's arrays.
template <class Action>
auto as_device_work(Action action) {
  try {
    return action();
  } catch (const std::exception& error) {
    throw DeviceFailure(error.what());
  }
}

/// Runs an action after which, or during which, the other BLAS could no longer take the call over.
template <class Action>
void without_fallback(Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    abort_with(error.what());
  }
}

/// Runs `enqueue(workspace)` for the first device. That returns the event of its work, and this
/// returns with the outputs in the program's arrays.
template <class Enqueue>
void on_device(Enqueue enqueue) {
  as_device_work([&] {
    Accelerator& first = *accelerators().front();
    first.workspaces.lend(first.device, [&](Workspace& workspace) {
      const cl::Event done = enqueue(workspace).event("wait");
      without_fallback([&] {
        workspace.finish();
        execution_status("wait", done.get());
      });
    });
  });
}

}  // namespace netlib
