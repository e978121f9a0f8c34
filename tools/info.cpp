#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>
#include <clblast/detail/api/with_element.hpp>

namespace {

using namespace clblast;

constexpr const char* kUsage =
    R"(Lists the OpenCL devices and the kernel that a large gemm takes in each type, and runs the
self-test on the default device, or CLBLAST_DEVICE. Exits with 1 if anything fails.

Usage: clblast-info [--no-self-test] [--help]
)";

constexpr std::int64_t kOrder = 2048;

template <Element T>
void print_kernel(const Queue& queue) {
  // The type is shown before its kernel is built, which may crash the driver.
  std::cout << "  " << std::left << std::setw(16) << detail::name_of(detail::kFormatOf<T>)
            << std::flush;
  if (!queue.device().supports<T>()) {
    std::cout << "not supported\n";
    return;
  }
  const auto matrix = [&] {
    return Buffer<T>(queue, kOrder * kOrder).matrix(kOrder, kOrder, Layout::kColMajor);
  };
  const auto product = [&](const Queue& q) { return gemm(q, 1, matrix(), matrix(), 0, matrix()); };
  const char* separator = "";
  for (const KernelChoice& choice : explain(queue, product)) {
    if (choice.reason.empty()) continue;
    std::cout << std::exchange(separator, "; then ") << choice.kernel << ": " << choice.reason;
  }
  std::cout << std::endl;
}

/// False if the device does not work, which must not hide the others.
bool print_device(std::size_t index, const Device& device, bool is_default) try {
  const char* kind = device.type() == DeviceType::kGpu ? "GPU" : "accelerator";
  if (device.type() == DeviceType::kCpu) kind = "CPU";
  std::cout << index << ": " << device.name() << (is_default ? " (default)\n  " : "\n  ") << kind
            << " of " << device.vendor() << ", driver " << device.driver_version() << "\n  "
            << device.compute_units() << " compute units, groups of up to "
            << device.max_work_group_size() << ", " << (device.local_memory_bytes() >> 10)
            << " KiB of local memory\n  " << (device.global_memory_bytes() >> 20)
            << " MiB of memory, in buffers of up to " << (device.max_buffer_bytes() >> 20) << " MiB"
            << std::endl;
  const Queue queue(device);
  for (const detail::Format type : detail::kElementFormats) {
    with_element(type, [&]<class T>(T) { print_kernel<T>(queue); });
  }
  return true;
} catch (const Error& error) {
  std::cout << "  FAILED: " << error.what() << '\n';
  return false;
}

bool run(bool tests_itself) {
  const Device chosen = default_device();
  bool works = true;
  std::size_t index = 0;
  for (const Device& device : devices()) {
    works = print_device(index++, device, device == chosen) && works;
    std::cout << std::endl;
  }
  if (!tests_itself) return works;
  const SelfTestReport report =
      detail::self_test_in_all_types(Queue(chosen), [](const SelfTestCheck& check) {
        std::cout << "Checking " << check.type << ' ' << check.name << std::endl;
      });
  std::cout << '\n' << report;
  return works && report.passed();
}

}  // namespace

int main(int argc, char** argv) try {
  bool tests_itself = true;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    if (argument == "--help" || argument == "-h") {
      std::cout << kUsage;
      return EXIT_SUCCESS;
    }
    if (argument != "--no-self-test")
      throw std::invalid_argument("unexpected argument '" + argument + "'; see --help");
    tests_itself = false;
  }
  return run(tests_itself) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "clblast-info: " << error.what() << '\n';
  return EXIT_FAILURE;
}
