#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include <clblast/clblast.hpp>

// A layer between the tests and the driver. The linker sends the program's OpenCL calls through it.
// It fills new buffers of up to 16 MiB with NaN, since zeros would hide scratch that is read but
// never written. It also stands in for the matrix instructions of GPUs that are not here.

namespace test {

/// How many references the program holds, for each kind of OpenCL object.
using References = std::map<std::string, long>;
References references();

/// Watches the driver, and makes it misbehave, while it lives. A hook runs on the calling thread.
class Faults {
 public:
  Faults();
  Faults(const Faults&) = delete;
  Faults& operator=(const Faults&) = delete;
  ~Faults();

  /// Sees each call that makes, builds, enqueues, waits or releases, and clGetProgramInfo, in
  /// order. Any status but CL_SUCCESS is returned instead of making it; a release is always made.
  std::function<cl_int(std::string_view function)> call;

  /// The status for a buffer of that size.
  std::function<cl_int(std::size_t bytes)> allocate;

  /// The status for a launch of the kernel of that name; with CL_SUCCESS it goes ahead.
  std::function<cl_int(const std::string& kernel)> launch;

  /// The status with which an accepted launch ends on the device. One that fails does nothing, and
  /// fails the commands that wait for its event. On an in-order queue it also fails those behind
  /// it, until the host has waited. Only for one thread.
  std::function<cl_int(const std::string& kernel)> run;

  /// Edit a program's source before it is compiled, and its binary before it is loaded.
  std::function<void(std::string& source)> compile;
  std::function<void(std::string& binary)> load;

  /// Edits the driver's answer about a device.
  std::function<void(cl_device_info property, std::size_t size, void* answer)> describe;

  /// How many events the program has been given, by commands or as user events.
  std::atomic<int> events_made = 0;

  /// If set, launches also wait for this event.
  cl_event hold = nullptr;

  /// If set, the driver is as weak as any that has been reported: a kernel allows at most this many
  /// work-items, along one dimension, and a program with several kernels does not build.
  std::size_t group_limit = 0;

  /// If set, a kernel that needs more bytes of local memory does not launch.
  std::size_t local_limit = 0;

 private:
  friend struct Layer;

  std::map<cl_event, cl_int> outcomes_;
  std::set<cl_command_queue> failing_queues_;
};

}  // namespace test
