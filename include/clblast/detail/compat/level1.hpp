#pragma once

#include <bit>
#include <cstddef>
#include <limits>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/call.hpp>
#include <clblast/detail/compat/elementwise.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/runtime/submission.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail::compat {

inline StatusCode elementwise(const Request& request, MapOperation operation, Count n,
                              const Array& x, const Array& y, const Coefficient& alpha = {},
                              const Coefficient& beta = {}) {
  return submit(request, [&](Call& call) {
    const Matrix first = call.vector(kX, n, x);
    return enqueue_elementwise(call.routine(), call.stream(), operation, alpha, first, beta,
                               call.vector(kY, n, y));
  });
}

/// The real parts of a vector's elements, counted in reals.
constexpr Matrix real_parts(Matrix vector) {
  if (!is_complex(vector.format)) return vector;
  vector.format = real_format(vector.format);
  vector.offset *= 2;
  if (vector.rows > 1) vector.row_stride *= 2;
  return vector;
}

/// For a result that CLBlast stores in another form than the engine: reduces into pooled scratch,
/// and then has `convert(stream, scalar)` enqueue the step from there.
template <class Convert>
CallEvent reduce_and_convert(const char* routine, const Stream& stream, ReduceProblem problem,
                             Convert convert) {
  ScratchLease lease(routine, stream, kPacketBytes);
  const MemoryFacts scratch{
      .handle = lease.buffer(), .bytes = kPacketBytes, .location = {lease.buffer()}};
  problem.result = {
      .memory = &scratch, .rows = 1, .cols = 1, .format = accumulator_of(problem.x.format)};
  Stream after = stream;
  after.wait_list.clear();
  if (const CallEvent reduced = enqueue_reduce(routine, stream, problem); !stream.queue->timeline)
    after.wait_list = {reduced.event(routine)};
  CallEvent done = convert(after, problem.result);
  lease.give_back(done);
  return done;
}

/// A sum or a norm, stored as one element of the call's type. A norm leaves the imaginary part of
/// its element alone.
inline CallEvent enqueue_value(const char* routine, const Stream& stream, ReduceProblem problem) {
  if (problem.operation == Reduction::kNrm2 || problem.operation == Reduction::kAsum)
    problem.result = real_parts(problem.result);
  if (!is_narrow(problem.x.format)) return enqueue_reduce(routine, stream, problem);
  return reduce_and_convert(routine, stream, problem, [&](const Stream& after, const Matrix& wide) {
    return enqueue_map(after, {.routine = routine, .u = kOperandResult, .x = kOperandX},
                       {.x = wide, .u = problem.result});
  });
}

inline StatusCode dot(const Request& request, bool conjugates_x, Count n, const Array& result,
                      const Array& x, const Array& y) {
  return submit(request, [&](Call& call) {
    return enqueue_value(call.routine(), call.stream(),
                         {Reduction::kDot, conjugate_if(conjugates_x, call.vector(kX, n, x)),
                          call.vector(kY, n, y), call.scalar(result)});
  });
}

inline StatusCode sum(const Request& request, Reduction operation, Count n, const Array& result,
                      const Array& x) {
  return submit(request, [&](Call& call) {
    return enqueue_value(call.routine(), call.stream(),
                         {operation, call.vector(kX, n, x), {}, call.scalar(result)});
  });
}

/// The engine's position has 64 bits, and the program gets the lower half.
inline StatusCode search(const Request& request, Reduction operation, Count n, const Array& result,
                         const Array& x) {
  constexpr std::size_t kBytes = sizeof(cl_uint);
  constexpr std::size_t kLowerHalf = std::endian::native == std::endian::little ? 0 : kBytes;
  return submit(request, [&](Call& call) {
    require(n - 1 <= std::numeric_limits<cl_uint>::max(), StatusCode::kInvalidDimension);
    ReduceProblem problem{operation, call.vector(kX, n, x)};
    if (operation == Reduction::kImax || operation == Reduction::kImin)
      problem.x = real_parts(problem.x);
    const Matrix position = call.position(result);
    Checks(call.routine(), call.stream()).output(kOperandResult, position);

    return reduce_and_convert(
        call.routine(), call.stream(), problem, [&](const Stream& after, const Matrix& wide) {
          Submission copy(call.routine(), after, 0);
          const auto command = [&](cl_command_queue queue, auto... events) {
            return clEnqueueCopyBuffer(
                queue, wide.memory->handle, position.memory->handle, kLowerHalf,
                static_cast<std::size_t>(position.offset) * kBytes, kBytes, events...);
          };
          copy.enqueue("clEnqueueCopyBuffer", command, !copy.defers_event());
          return copy.finish();
        });
  });
}

}  // namespace clblast::inline v1::detail::compat
