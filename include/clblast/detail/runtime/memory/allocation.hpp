#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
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

inline Index checked_bytes(const char* caller, const Context& context, Index count,
                           Index element_bytes) {
  if (count < 0)
    fail(StatusCode::kInvalidBufferSize, {caller, ": the size ", count, " is negative"});
  const Index bytes = saturated_product(count, element_bytes);
  if (bytes > context.facts.max_allocation) {
    fail(StatusCode::kInvalidBufferSize, {caller, ": ", count, " elements of ", element_bytes,
                                          " bytes exceed the device's limit of ",
                                          context.facts.max_allocation, " bytes for one buffer"});
  }
  return bytes;
}

/// Makes the memory's buffer, unless it has one of that size already.
inline void complete_memory(Memory& memory, const std::shared_ptr<Context>& context, Index bytes,
                            const void* contents) {
  if (bytes > 0 && memory.native.get() == nullptr) {  // OpenCL has no empty buffers.
    memory.native =
        create_buffer("Buffer", context->native.get(), CL_MEM_READ_WRITE, bytes, contents);
  }
  cl_mem handle = memory.native.get();
  memory.facts = {
      .handle = handle, .context = context->native.get(), .bytes = bytes, .location = {handle}};
  memory.context = context;
}

CLBLAST_DETAIL_ENTRY std::shared_ptr<const Memory> allocate(const std::shared_ptr<Context>& context,
                                                            Index count, Index element_bytes,
                                                            const void* contents) {
  auto memory = std::make_shared<Memory>();
  complete_memory(*memory, context, checked_bytes("Buffer", *context, count, element_bytes),
                  contents);
  return memory;
}

CLBLAST_DETAIL_ENTRY std::shared_ptr<ResultMemory> allocate_result(const Stream& stream,
                                                                   Index bytes) {
  struct Recycled : ResultMemory {
    // NOLINTNEXTLINE(bugprone-exception-escape): the bindings throw only if releasing fails.
    ~Recycled() {
      if (was_read && !was_viewed) context->result_buffers.give_back(native, facts.bytes);
    }
  };
  constexpr std::array<std::byte, kPacketBytes> kZero{};  // The Result of a dry run.
  const bool will_run = stream.dry_run.expired();
  const std::shared_ptr<Context>& context = stream.queue->context;
  auto memory = std::make_shared<Recycled>();
  if (will_run) memory->native = context->result_buffers.take(bytes);
  complete_memory(*memory, context, bytes, will_run ? nullptr : kZero.data());
  memory->facts.is_result = true;
  return memory;
}

CLBLAST_DETAIL_ENTRY void read_result(const CallEvent& reduction, ResultMemory& memory,
                                      void* host) {
  // A read into ordinary memory takes NVIDIA's driver twice as long.
  Context& context = *memory.context;
  PinnedMemory copy = context.take_pinned("get", context.result_copies, kPacketBytes);
  const auto bytes = static_cast<std::size_t>(memory.facts.bytes);
  const auto enqueue_read = [&](cl_command_queue queue) {
    cl_event read = nullptr;
    check(clEnqueueReadBuffer(queue, memory.native.get(), CL_FALSE, 0, bytes, copy.get(), 0,
                              nullptr, &read),
          "get", "clEnqueueReadBuffer");
    return cl::Event(read);
  };
  // While no call has followed the reduction, the read takes the place of its marker, which saves a
  // round trip to the device. Later it must not queue up behind those calls.
  Completion& call = *reduction.call();
  const bool is_enqueued = call.timeline && call.timeline->close(call, enqueue_read);
  wait_for("get", reduction);
  if (!is_enqueued) wait_for("get", enqueue_read(context.side_queue()).get());
  std::memcpy(host, copy.get(), bytes);
  context.result_copies.give_back(copy, kPacketBytes);
  memory.was_read = true;
}

CLBLAST_DETAIL_ENTRY std::shared_ptr<void> allocate_pinned_array(
    const std::shared_ptr<Context>& context, Index count, Index element_bytes) {
  struct Array {
    ~Array() { context->pinned_ranges.remove(memory.get()); }

    std::shared_ptr<Context> context;
    PinnedMemory memory;
  };
  const Index bytes = checked_bytes("PinnedArray", *context, count, element_bytes);
  if (bytes == 0) return nullptr;
  const auto array = std::make_shared<Array>();
  array->context = context;
  array->memory =
      allocate_pinned("PinnedArray", context->native.get(), context->side_queue(), bytes);
  std::fill_n(array->memory.get(), bytes, std::byte{});
  context->pinned_ranges.add(array->memory.get(), bytes);
  return {array, array->memory.get()};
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
