#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/copy/host_copy.hpp>
#include <clblast/detail/ops/copy/transfer.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/submission.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

inline constexpr OperandName kOperandView{"the view", StatusCode::kInvalidMemObject};

/// Copies `count` elements between `buffer` from `buffer_first` and the host from `host_first`.
inline void enqueue_range(Submission& submission, const Transfer& transfer, cl_mem buffer,
                          Index buffer_first, Index host_first, Index count) {
  const Index size = element_bytes(transfer.device);
  enqueue_copy(submission,
               {transfer.direction, buffer, buffer_first * size, count * size,
                static_cast<std::byte*>(const_cast<void*>(transfer.host)) + host_first * size});
}

/// Calls `enqueue(submission)`, which may start several copies.
template <class Enqueue>
CallEvent submit_copies(const char* caller, const Stream& stream, Index scratch_bytes,
                        Enqueue enqueue) {
  Submission submission(caller, stream, scratch_bytes);
  try {
    enqueue(submission);
  } catch (...) {
    // The caller gets no event, and may free the array that earlier copies still use.
    if (cl_event pending = submission.last_event()) clWaitForEvents(1, &pending);
    throw;
  }
  return submission.finish();
}

/// One copy for each run of consecutive elements. The event is empty if the transfer is done
/// already.
inline CallEvent enqueue_runs(const Stream& stream, const Transfer& transfer,
                              const Matrix& matrix) {
  const Index run = run_length(matrix);
  const Index size = element_bytes(matrix);
  if (transfer.will_wait && run == matrix.rows * matrix.cols) {
    const HostCopy copy{transfer.direction, matrix.memory->handle, matrix.offset * size, run * size,
                        static_cast<std::byte*>(const_cast<void*>(transfer.host))};
    if (copy_through_pinned_memory(stream, copy, staging_threads(stream, copy))) return {};
  }
  return submit_copies(name_of(transfer.direction), stream, 0, [&](Submission& submission) {
    for (Index first = 0; first < matrix.rows * matrix.cols; first += run) {
      const Index position = matrix.offset + first % matrix.rows * matrix.row_stride +
                             first / matrix.rows * matrix.col_stride;
      enqueue_range(submission, transfer, matrix.memory->handle, position, first, run);
    }
  });
}

/// Gathers or scatters on the device, a panel of scratch at a time, so that the bus carries only
/// the view's own elements and nothing between them is touched.
inline CallEvent enqueue_gathered(const Stream& stream, const Transfer& transfer,
                                  const Matrix& matrix) {
  const char* caller = name_of(transfer.direction);
  const bool reads = transfer.direction == Direction::kToHost;
  Checks(caller, stream).within_kernels_reach(kOperandView, *matrix.memory);
  Target target = target_of(stream);
  const Index scratch_bytes = std::max(target.scratch_bytes, kLeastScratchBytes);
  const Index total = array_size(matrix);
  // Half of the largest grid leaves room for rounding up to whole work-groups.
  const Index panel = std::clamp<Index>(
      std::min(scratch_bytes / element_bytes(transfer.device), target.device.max_grid_size / 2), 1,
      total);
  std::shared_ptr<Kernel> kernel;
  for (double seconds = 0; !kernel;) {
    Launch first = staging_launch(transfer, matrix, {0, panel}, target.device);
    first.check = {pose_staging, matrix.format};
    check_loop_limit(caller, *stream.queue->context, first);
    kernel = usable_kernel(caller, *stream.queue->context, first, target, seconds);
  }

  return submit_copies(
      caller, stream, panel * element_bytes(transfer.device), [&](Submission& submission) {
        for (const Span elements : Spans(total, panel)) {
          Launch launch = staging_launch(transfer, matrix, elements, target.device);
          launch.kernel = kernel;
          if (reads) submission.launch(launch);
          enqueue_range(submission, transfer, submission.scratch(), 0, elements.first,
                        elements.count);
          if (!reads) submission.launch(launch);
        }
      });
}

/// `count` is how many elements the device's side has.
inline void check_transfer(const Stream& stream, const Transfer& transfer, Index count) {
  const char* caller = name_of(transfer.direction);
  if (transfer.host_count != static_cast<std::size_t>(count)) {
    fail(StatusCode::kInvalidDimension,
         {caller, ": the device has ", count, " elements but the host has ", transfer.host_count});
  }
  Checks(caller, stream).in_context(kOperandView, *transfer.device.memory);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_whole_transfer(const Stream& stream,
                                                      const Transfer& transfer) {
  check_transfer(stream, transfer, transfer.device.rows);
  return enqueue_runs(stream, transfer, transfer.device);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_transfer(const Stream& stream, const Transfer& transfer) {
  const char* caller = name_of(transfer.direction);
  const bool reads = transfer.direction == Direction::kToHost;
  const Matrix matrix =
      as_vector_if_packed(in_host_order(caller, transfer.device, transfer.host_layout));
  const Index count = array_size(matrix);
  check_transfer(stream, transfer, count);
  if (!reads) Checks(caller, stream).distinct(kOperandView, matrix);

  const bool needs_kernel = matrix.conjugated || !is_general(matrix);
  if (count == 0 || (!needs_kernel && run_length(matrix) == count))
    return enqueue_runs(stream, transfer, matrix);
  if (reads ? matrix.memory->kernels_may_read : matrix.memory->kernels_may_write)
    return enqueue_gathered(stream, transfer, matrix);
  if (needs_kernel) {
    fail(kOperandView.invalid,
         {caller, matrix.conjugated ? ": conjugating" : ": a band or a triangle",
          " takes a kernel, which the buffer's flags forbid"});
  }
  return enqueue_runs(stream, transfer, matrix);
}

}  // namespace clblast::inline v1::detail
