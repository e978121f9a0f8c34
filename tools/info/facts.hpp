#pragma once

#include <cstdint>
#include <iomanip>
#include <ostream>
#include <utility>

#include <clblast/clblast.hpp>
#include <clblast/detail/api/with_element.hpp>
#include <clblast/detail/core/families.hpp>
#include <clblast/detail/runtime/device_query.hpp>

namespace info {

using namespace clblast;

template <Element T>
void print_kernel(std::ostream& out, const Queue& queue) {
  constexpr std::int64_t kOrder = 2048;
  // The type is shown before its kernel is built, which may crash the driver.
  out << "  " << std::left << std::setw(16) << detail::name_of(detail::kFormatOf<T>) << std::flush;
  if (!queue.device().supports<T>()) {
    out << "not supported\n";
    return;
  }
  const auto matrix = [&] {
    return Buffer<T>(queue, kOrder * kOrder).matrix(kOrder, kOrder, Layout::kColMajor);
  };
  const auto product = [&](const Queue& q) { return gemm(q, 1, matrix(), matrix(), 0, matrix()); };
  const char* separator = "";
  for (const KernelChoice& choice : explain(queue, product)) {
    if (choice.reason.empty()) continue;
    out << std::exchange(separator, "; then ") << choice.kernel << ": " << choice.reason;
  }
  out << std::endl;
}

/// False if the device does not work, which must not hide the others.
inline bool print_device(std::ostream& out, const Device& device) try {
  const char* kind = device.type() == DeviceType::kGpu ? "GPU" : "accelerator";
  if (device.type() == DeviceType::kCpu) kind = "CPU";
  out << "  " << kind << " of " << device.vendor() << ", driver " << device.driver_version()
      << "\n  " << device.compute_units() << " compute units, groups of up to "
      << device.max_work_group_size() << ", " << (device.local_memory_bytes() >> 10)
      << " KiB of local memory\n  " << (device.global_memory_bytes() >> 20)
      << " MiB of memory, in buffers of up to " << (device.max_buffer_bytes() >> 20) << " MiB\n";
  const detail::DeviceFacts facts = detail::query_facts(device.native().get());
  if (device.type() == DeviceType::kGpu) out << "  Family: " << defaults_of(facts).name << '\n';
  out << "  The library's tests have " << (facts.is_driver_tested ? "" : "not ")
      << "run on this release of the driver" << std::endl;
  const Queue queue(device);
  for (const detail::Format type : detail::kElementFormats) {
    with_element(type, [&]<class T>(T) { print_kernel<T>(out, queue); });
  }
  return true;
} catch (const Error& error) {
  out << "  FAILED: " << error.what() << '\n';
  return false;
}

/// What else the driver says, for someone who reads a report.
inline void print_details(std::ostream& out, const Device& device) {
  cl_device_id id = device.native().get();
  const detail::DeviceFacts facts = detail::query_facts(id);
  out << "  Platform: " << detail::platform_text(id, CL_PLATFORM_NAME) << ", "
      << detail::platform_text(id, CL_PLATFORM_VERSION)
      << "\n  Versions: " << detail::device_text(id, CL_DEVICE_VERSION) << ", "
      << detail::device_text(id, CL_DEVICE_OPENCL_C_VERSION)
      << "\n  Clock: " << detail::device_number<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY)
      << " MHz\n  Smallest subgroup, if the vendor's extension tells: " << facts.subgroup_size
      << "\n  Extensions: " << detail::device_text(id, CL_DEVICE_EXTENSIONS) << std::endl;
}

}  // namespace info
