#include "accelerator.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <clblast/detail/base/text.hpp>
#include <clblast/device.hpp>

namespace netlib {
namespace {

constinit std::atomic<bool> has_started_driver = false;
constinit std::atomic<bool> has_forked = false;
constinit std::atomic<bool> has_inherited_driver = false;

#ifndef _WIN32
[[gnu::constructor]] void watch_for_forks() {
  pthread_atfork(nullptr, nullptr, [] {
    has_forked = true;
    has_inherited_driver = has_started_driver.load();
  });
}
#endif

std::vector<Device> requested_devices() {
  const char* request = std::getenv("CLBLAST_DEVICES");
  if (request == nullptr || *request == '\0') return {default_device()};
  std::vector<Device> all = devices();
  if (!all.empty() && lower_case(request) == "all") return all;

  std::vector<Device> chosen;
  std::istringstream list(request);
  for (std::string item; std::getline(list, item, ',');) {
    const auto index = static_cast<std::size_t>(parse_count(item));
    if (index >= all.size() ||
        std::find(chosen.begin(), chosen.end(), all[index]) != chosen.end()) {
      throw std::invalid_argument(
          concat({"CLBLAST_DEVICES=", request, " is not 'all', or different ", "numbers under ",
                  all.size(), " with commas between"}));
    }
    chosen.push_back(all[index]);
  }
  return chosen;
}

/// A failure is kept too, so that later calls do not search for a device again.
struct StartedDriver {
  StartedDriver() {
    try {
      for (const Device& device : requested_devices())
        accelerators.push_back(std::make_unique<Accelerator>(device));
    } catch (const std::exception& error) {
      failure = error.what();
    }
  }

  std::vector<std::unique_ptr<Accelerator>> accelerators;
  std::string failure;
};

}  // namespace

const std::vector<std::unique_ptr<Accelerator>>& accelerators() {
  // A child has none of the driver's threads, so it would wait for them for ever.
  if (has_inherited_driver) {
    throw std::runtime_error(
        "the OpenCL driver was started before a fork, and a child cannot use it; name another "
        "BLAS for the child in CLBLAST_HOST_BLAS");
  }
  has_started_driver = true;
  static const StartedDriver& driver = *new StartedDriver;  // A program may call while it exits.
  if (!driver.failure.empty()) throw std::runtime_error(driver.failure);
  return driver.accelerators;
}

bool is_forked_child() { return has_forked; }

}  // namespace netlib
