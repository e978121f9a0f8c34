#pragma once

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/operand_names.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace clblast::inline v1::detail::compat {

/// Whether it writes x: scal, swap, rot and rotm do, while copy and axpy write only y.
constexpr bool writes_x(MapOperation operation) {
  return operation != MapOperation::kCopy && operation != MapOperation::kAxpby;
}

/// One of BLAS's elementwise routines, by BLAS's names for its operands. Rot's cosine and sine are
/// alpha and beta.
inline CallEvent enqueue_elementwise(const char* routine, const Stream& stream,
                                     MapOperation operation, const Coefficient& alpha,
                                     const Matrix& x, const Coefficient& beta, const Matrix& y,
                                     const Matrix& parameters = {}) {
  if (!writes_x(operation)) {
    return enqueue_map(stream, {.routine = routine, .u = kOperandY, .x = kOperandX},
                       {operation, alpha, beta, x, {}, y});
  }
  return enqueue_map(stream, {routine, kOperandX, is_empty(y) ? OperandName{} : kOperandY},
                     {operation, alpha, beta, {}, {}, x, y, parameters});
}

}  // namespace clblast::inline v1::detail::compat
