#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/element.hpp>
#include <clblast/options.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1 {

class Queue;

/// An OpenCL device: a cheap, shared handle.
class Device {
 public:
  explicit Device(const cl::Device& native) : state_(std::make_shared<State>()) {
    if (native.get() == nullptr) {
      detail::fail(static_cast<StatusCode>(CL_INVALID_DEVICE), {"Device: the cl::Device is null"});
    }
    state_->native = native;
    state_->facts = detail::facts_of(native.get());
  }

  // Moving copies too, so a handle is never null.
  Device(const Device&) = default;
  Device& operator=(const Device&) = default;

  [[nodiscard]] std::string name() const { return text(CL_DEVICE_NAME); }
  [[nodiscard]] std::string vendor() const { return text(CL_DEVICE_VENDOR); }
  [[nodiscard]] std::string driver_version() const { return text(CL_DRIVER_VERSION); }
  [[nodiscard]] DeviceType type() const { return state_->facts.type; }

  /// Whether routines take T here. Only double and complex double can be missing.
  template <Element T>
  [[nodiscard]] bool supports() const {
    return !detail::needs_fp64(detail::kFormatOf<T>) || state_->facts.has_fp64;
  }

  [[nodiscard]] std::int64_t compute_units() const { return state_->facts.reported_units; }
  [[nodiscard]] std::int64_t max_work_group_size() const { return state_->facts.max_group_size; }
  [[nodiscard]] std::int64_t local_memory_bytes() const { return state_->facts.local_bytes; }
  [[nodiscard]] std::int64_t max_buffer_bytes() const { return state_->facts.max_allocation; }
  [[nodiscard]] std::int64_t global_memory_bytes() const {
    return detail::device_number<cl_ulong>(native().get(), CL_DEVICE_GLOBAL_MEM_SIZE);
  }

  [[nodiscard]] cl::Device native() const { return state_->native; }

  friend bool operator==(const Device& a, const Device& b) {
    return a.native().get() == b.native().get();
  }

 private:
  friend class Queue;

  struct State {
    cl::Device native;
    detail::DeviceFacts facts;
    std::mutex mutex;
    std::shared_ptr<detail::Context> context;  // Made for the first Queue: listing must stay cheap.
  };

  [[nodiscard]] std::shared_ptr<detail::Context> context() const {
    const std::lock_guard lock(state_->mutex);
    if (!state_->context) state_->context = detail::own_context(native().get());
    return state_->context;
  }

  [[nodiscard]] std::string text(cl_device_info property) const {
    return detail::device_text(native().get(), property);
  }

  std::shared_ptr<State> state_;
};

/// Every usable device of every OpenCL driver; empty if there is none.
inline std::vector<Device> devices() {
  std::vector<Device> all;
  for (cl_device_id device : detail::usable_devices()) all.emplace_back(cl::Device(device, true));
  return all;
}

/// The best GPU, else a CPU. The environment variable CLBLAST_DEVICE overrides that with an index
/// into `devices()` or a part of a name. Throws if there is no such device, or if it is below
/// the full profile of OpenCL 1.2.
inline Device default_device() { return Device(cl::Device(detail::choose_default_device(), true)); }

}  // namespace clblast::inline v1
