#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"

namespace test {
namespace {

using namespace clblast;

constexpr auto kNotFound = static_cast<StatusCode>(CL_DEVICE_NOT_FOUND);

std::size_t choose(std::string_view request) {
  const std::vector<detail::DeviceCandidate> machine{
      {"AMD EPYC 7", 1}, {"NVIDIA GeForce RTX 4090", 5}, {"NVIDIA H100", 9}, {"AMD Radeon", 3}};
  return detail::choose_device(machine, request);
}

TEST_CASE("devices are listed with their names and abilities", "[device]") {
  const Device device = default_device();
  const std::vector<Device> all = devices();
  CHECK(std::count(all.begin(), all.end(), device) == 1);
  CHECK_FALSE(device.name().empty());
  CHECK(device.name().find('\0') == std::string::npos);
  CHECK(device.compute_units() == device.native().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  CHECK(device.max_buffer_bytes() <= device.global_memory_bytes());
  CHECK(device.supports<Half>());
  CHECK(device.supports<double>() == (device.native().getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0));
  CHECK(Queue(device).device() == device);
}

TEST_CASE("a device is chosen by rank, index or part of its name", "[device]") {
  CHECK(choose("") == 2);
  CHECK(choose("0") == 0);
  CHECK(choose("geforce") == 1);
  CHECK(choose("4090") == 1);
  CHECK(choose("AMD") == 3);
  check_error(kNotFound,
              "default_device: CLBLAST_DEVICE=7 matches none of 0: AMD EPYC 7, 1: NVIDIA GeForce "
              "RTX 4090, 2: NVIDIA H100, 3: AMD Radeon",
              [] { return choose("7"); });
  check_error(kNotFound, "default_device: CLBLAST_DEVICE=Mali matches none...",
              [] { return choose("Mali"); });
  check_error(kNotFound, "default_device: there is no OpenCL device...",
              [] { return detail::choose_device({}, ""); });
}

TEST_CASE("null OpenCL objects are refused", "[device]") {
  check_error(static_cast<StatusCode>(CL_INVALID_DEVICE), "Device: the cl::Device is null",
              [] { return Device(cl::Device()); });
  check_error(StatusCode::kInvalidCommandQueue, "Queue: the cl::CommandQueue is null",
              [] { return Queue(cl::CommandQueue()); });
  check_error(StatusCode::kInvalidMemObject, "Buffer: the cl::Buffer is null",
              [] { return Buffer<float>(cl::Buffer()); });
}

}  // namespace
}  // namespace test
