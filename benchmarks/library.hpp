#pragma once

#include <memory>
#include <string>
#include <vector>

#include "case.hpp"

// The handle behind cl_command_queue, so that adapters without OpenCL need none of its headers.
struct _cl_command_queue;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace bench {

/// One case in one library, with its operands on the device. Failures are exceptions.
class Job {
 public:
  virtual ~Job() = default;

  /// Starts one whole call, as a user would make it.
  virtual void enqueue() = 0;
  virtual void finish() = 0;
  virtual Bytes result() = 0;

  /// A name for each program that the call compiles, if the library can tell.
  [[nodiscard]] virtual std::vector<std::string> programs() const { return {}; }
};

class Library {
 public:
  virtual ~Library() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  /// Its version, and the file that its code was loaded from.
  [[nodiscard]] virtual std::string origin() const = 0;

  /// Null if the library has no such routine for this device.
  virtual std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) = 0;

  /// The same for the routines that are layers.
  virtual std::unique_ptr<Job> prepare_layer(const Case& /*work*/, const Operands& /*operands*/) {
    return nullptr;
  }
};

/// It has a queue of its own on the default device, as most programs do.
std::unique_ptr<Library> make_ours();

/// Ours again, with quantised weights decoded to the row's type beforehand.
std::unique_ptr<Library> make_dense();

std::unique_ptr<Library> make_clblast(_cl_command_queue* queue);
std::unique_ptr<Library> make_openblas();

/// OpenCL's own copy of a buffer, for omatcopy with no transposition.
std::unique_ptr<Library> make_driver(_cl_command_queue* queue);

/// Null unless CUDA has a device of that name.
std::unique_ptr<Library> make_cublas(const std::string& device_name);

}  // namespace bench
