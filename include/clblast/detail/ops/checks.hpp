#pragma once

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/operand_names.hpp>
#include <clblast/detail/core/overlap.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/side.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

inline bool is_right(const char* routine, Side side) {
  if (side != Side::kLeft && side != Side::kRight) {
    fail(StatusCode::kInvalidValue, {routine, ": ", static_cast<int>(side), " is not a Side"});
  }
  return side == Side::kRight;
}

/// The checks of one call's operands.
class Checks {
 public:
  Checks(const char* routine, const Stream& stream) : routine_(routine), stream_(stream) {}

  [[nodiscard]] const char* routine() const { return routine_; }

  /// Checks that the device can compute on the operand's format.
  void arithmetic(const Matrix& operand) const {
    if (!needs_fp64(operand.format) || target_of(stream_).device.has_fp64) return;
    fail(StatusCode::kNoDoublePrecision,
         {routine_, ": the device has no double precision (cl_khr_fp64): ",
          device_text(stream_.queue->context->device.get(), CL_DEVICE_NAME)});
  }

  void size(OperandName operand, const Matrix& vector, Index wanted) const {
    if (vector.rows == wanted) return;
    fail(StatusCode::kInvalidDimension,
         {routine_, ": ", operand.name, " has ", vector.rows, " elements, not ", wanted});
  }

  void same_size(OperandName a, const Matrix& first, OperandName b, const Matrix& second) const {
    if (first.rows == second.rows) return;
    fail(StatusCode::kInvalidDimension, {routine_, ": ", a.name, " has ", first.rows,
                                         " elements but ", b.name, " has ", second.rows});
  }

  /// `wanted` is one of the sizes of `a`.
  void conforms(const Matrix& a, OperandName operand, const Matrix& vector, Index wanted) const {
    if (vector.rows == wanted) return;
    fail(StatusCode::kInvalidDimension, {routine_, ": A is ", a.rows, "x", a.cols, " but ",
                                         operand.name, " has ", vector.rows, " elements"});
  }

  void stored_diagonal(OperandName operand, const Matrix& matrix) const {
    if (!matrix.structure.unit_diagonal) return;
    fail(operand.invalid, {routine_, ": ", operand.name, " must not have a unit diagonal"});
  }

  void not_band(OperandName operand, const Matrix& matrix) const {
    if (matrix.structure.storage != Storage::kBand) return;
    fail(operand.invalid, {routine_, ": ", operand.name, " must not be a band"});
  }

  void dense(OperandName operand, const Matrix& matrix) const {
    if (matrix.structure.storage == Storage::kDense) return;
    fail(operand.invalid, {routine_, ": ", operand.name, " must not be a band or packed"});
  }

  /// An input that is no batch is shared by all items of the output.
  void same_batch(OperandName output, const Matrix& written, OperandName input,
                  const Matrix& read) const {
    if (read.batch.levels > 0) item_count_is(output, written, input, item_count(read.batch));
  }

  void in_context(OperandName operand, const MemoryFacts& memory) const {
    if (memory.context == nullptr || memory.context == stream_.queue->context->native.get()) return;
    fail(operand.invalid,
         {routine_, ": ", operand.name, " belongs to another OpenCL context than the queue"});
  }

  /// A program's own buffer may exceed the device's limit. Kernels then address it with too few
  /// bits, as on Intel's GPUs, unless the driver is NVIDIA's, whose limit is only advice.
  void within_kernels_reach(OperandName operand, const MemoryFacts& memory) const {
    in_context(operand, memory);
    const DeviceFacts& device = stream_.queue->context->facts;
    if (memory.bytes <= device.max_allocation || device.driver == Driver::kNvidia) return;
    fail(StatusCode::kInvalidBufferSize,
         {routine_, ": ", operand.name, " lies in a buffer of ", memory.bytes,
          " bytes, which exceeds the device's limit of ", device.max_allocation});
  }

  void input(OperandName operand, const MemoryFacts& memory) const {
    within_kernels_reach(operand, memory);
    if (memory.kernels_may_read) return;
    fail(operand.invalid,
         {routine_, ": ", operand.name, " is read, but its buffer is CL_MEM_WRITE_ONLY"});
  }

  void output(OperandName operand, const Matrix& matrix) const {
    within_kernels_reach(operand, *matrix.memory);
    if (!matrix.memory->kernels_may_write) {
      fail(operand.invalid,
           {routine_, ": ", operand.name, " is written, but its buffer is CL_MEM_READ_ONLY"});
    }
    distinct(operand, matrix);
  }

  void updated(OperandName operand, const Matrix& matrix) const {
    input(operand, *matrix.memory);
    output(operand, matrix);
  }

  /// Checks an output whose old value is multiplied by `beta`.
  void scaled_output(OperandName operand, const Matrix& matrix, const Coefficient& beta) const {
    coefficient(operand, matrix, kOperandBeta, beta);
    if (!is_known(beta, 0)) input(operand, *matrix.memory);
    output(operand, matrix);
  }

  /// Checks alpha or beta of an output. On the device, it must lie outside the output.
  void coefficient(OperandName output, const Matrix& written, OperandName name,
                   const Coefficient& read) const {
    input(name, *read.memory);
    if (read.count) item_count_is(output, written, name, *read.count);
    if (read.source == Coefficient::Source::kHost) return;
    apart(output, written, name,
          {.memory = read.memory,
           .offset = read.offset,
           .rows = read.count.value_or(1),
           .cols = read.source == Coefficient::Source::kDeviceReal ? 1 : 2,
           .row_stride = read.stride,
           .format = real_format(accumulator_of(written.format))});
  }

  void distinct(OperandName operand, const Matrix& written) const {
    if (items_known_to_overlap(written)) {
      fail(operand.invalid,
           {routine_, ": ", operand.name, " is written, but items of its batch overlap"});
    }
    if (!repeats_elements(written)) return;
    fail(operand.invalid, {routine_, ": ", operand.name, " is written, but its strides (",
                           written.row_stride, ", ", written.col_stride, ") repeat elements"});
  }

  void apart(OperandName output, const Matrix& written, OperandName input,
             const Matrix& read) const {
    if (!known_to_overlap(written, read)) return;
    fail(output.invalid, {routine_, ": ", output.name, " is written, but overlaps ", input.name});
  }

  /// An input may be the very same view as the output, if its element i is read only to compute the
  /// output's element i.
  void same_or_apart(OperandName output, const Matrix& written, OperandName input,
                     const Matrix& read) const {
    if (written.format != read.format || !is_same_view(written, read))
      apart(output, written, input, read);
  }

 private:
  void item_count_is(OperandName output, const Matrix& written, OperandName input,
                     Index count) const {
    if (count == item_count(written.batch)) return;
    fail(StatusCode::kInvalidBatchCount, {routine_, ": ", input.name, " has ", count, " items but ",
                                          output.name, " has ", item_count(written.batch)});
  }

  const char* routine_;
  const Stream& stream_;
};

}  // namespace clblast::inline v1::detail
