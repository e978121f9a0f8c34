#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY std::shared_ptr<const Memory> allocate(const std::shared_ptr<Context>& context,
                                                            Index count, Index element_bytes,
                                                            const void* contents) {
  if (count < 0) fail(StatusCode::kInvalidBufferSize, {"Buffer: the size ", count, " is negative"});
  const Index bytes = saturated_product(count, element_bytes);
  if (bytes > context->facts.max_allocation) {
    fail(StatusCode::kInvalidBufferSize,
         {"Buffer: ", count, " elements of ", element_bytes, " bytes exceed the device's limit of ",
          context->facts.max_allocation, " bytes for one buffer"});
  }

  auto memory = std::make_shared<Memory>();
  if (bytes > 0) {  // OpenCL has no empty buffers.
    memory->native =
        create_buffer("Buffer", context->native.get(), CL_MEM_READ_WRITE, bytes, contents);
  }
  cl_mem handle = memory->native.get();
  memory->facts = {
      .handle = handle, .context = context->native.get(), .bytes = bytes, .location = {handle}};
  memory->context = context;
  return memory;
}

inline Location location_of(cl_mem buffer, cl_mem_flags flags) {
  auto* parent = query<cl_mem>("Buffer", clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
  Location location{parent != nullptr ? parent : buffer};
  if (parent != nullptr) {
    location.first_byte =
        static_cast<Index>(query<std::size_t>("Buffer", clGetMemObjectInfo, buffer, CL_MEM_OFFSET));
  }
  if ((flags & CL_MEM_USE_HOST_PTR) == 0) return location;
  const auto address = reinterpret_cast<std::uintptr_t>(
      query<void*>("Buffer", clGetMemObjectInfo, location.allocation, CL_MEM_HOST_PTR));
  return {nullptr, static_cast<Index>(address) + location.first_byte};
}

CLBLAST_DETAIL_ENTRY std::shared_ptr<const Memory> adopt(const cl::Buffer& native,
                                                         Index needed_alignment) {
  cl_mem handle = native.get();
  if (handle == nullptr) fail(StatusCode::kInvalidMemObject, {"Buffer: the cl::Buffer is null"});

  auto memory = std::make_shared<Memory>();
  memory->native = native;
  MemoryFacts& facts = memory->facts;
  facts.handle = handle;
  facts.context = query<cl_context>("Buffer", clGetMemObjectInfo, handle, CL_MEM_CONTEXT);
  facts.bytes =
      static_cast<Index>(query<std::size_t>("Buffer", clGetMemObjectInfo, handle, CL_MEM_SIZE));
  const auto flags = query<cl_mem_flags>("Buffer", clGetMemObjectInfo, handle, CL_MEM_FLAGS);
  facts.kernels_may_read = (flags & CL_MEM_WRITE_ONLY) == 0;
  facts.kernels_may_write = (flags & CL_MEM_READ_ONLY) == 0;

  facts.location = location_of(handle, flags);
  while (facts.location.first_byte % facts.alignment != 0) facts.alignment /= 2;
  if (facts.alignment < std::min(needed_alignment, kPacketBytes)) {
    fail(StatusCode::kInvalidMemObject,
         {"Buffer: the host array under the cl::Buffer is aligned to ", facts.alignment,
          " bytes but its elements need ", needed_alignment});
  }
  return memory;
}

}  // namespace clblast::inline v1::detail
