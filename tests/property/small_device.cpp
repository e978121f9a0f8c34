#include "property/small_device.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include <clblast/detail/base/opencl.hpp>

namespace test::property {
namespace {

template <class Number>
void lower(void* answer, std::size_t limit) {
  auto& number = *static_cast<Number*>(answer);
  number = std::min<Number>(number, limit);
}

void blank_out(std::span<char> text, std::string_view word) {
  const auto at = std::search(text.begin(), text.end(), word.begin(), word.end());
  if (at != text.end()) std::fill_n(at, word.size(), ' ');
}

void shrink(const SmallDevice::Limits& limits, cl_device_info property, std::size_t size,
            void* answer) {
  const std::size_t claimed = limits.only_kernels_tell ? 1024 : limits.group_size;
  if (property == CL_DEVICE_MAX_WORK_GROUP_SIZE) lower<std::size_t>(answer, claimed);
  if (property == CL_DEVICE_LOCAL_MEM_SIZE) lower<cl_ulong>(answer, SmallDevice::kLocalBytes);
  if (property == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
    lower<cl_ulong>(answer, SmallDevice::kLargestBuffer);
  if (property == CL_DEVICE_MAX_WORK_ITEM_SIZES) {
    lower<std::size_t>(answer, claimed);
    std::fill_n(static_cast<std::size_t*>(answer) + 1, 2, 1);
  }
  if (property == CL_DEVICE_EXTENSIONS) {
    const std::span extensions(static_cast<char*>(answer), size);
    blank_out(extensions, "cl_nv_device_attribute_query");
    if (!limits.has_fp64) blank_out(extensions, "cl_khr_fp64");
  }
}

}  // namespace

SmallDevice::SmallDevice(const Limits& limits) {
  faults_.describe = std::bind_front(shrink, limits);
  faults_.allocate = [](std::size_t bytes) {
    return bytes <= kLargestBuffer ? CL_SUCCESS : CL_INVALID_BUFFER_SIZE;
  };
  faults_.group_limit = limits.group_size;
  faults_.local_limit = kLocalBytes;
}

}  // namespace test::property
