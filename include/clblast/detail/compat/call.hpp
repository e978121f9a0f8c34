#pragma once

#include <algorithm>
#include <complex>
#include <cstddef>
#include <forward_list>
#include <initializer_list>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/compat/elements.hpp>
#include <clblast/detail/compat/shape.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/batches.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

// From the arguments of CLBlast's API to descriptors, and from exceptions to status codes.

namespace clblast::inline v1::detail::compat {

/// What every routine is given.
struct Request {
  const char* routine;
  Format type;
  cl_command_queue* queue;
  cl_event* event;  ///< May be null.
};

/// An operand in the program's buffer.
struct Array {
  cl_mem buffer;
  Count offset;
  Count step = 1;  ///< The leading dimension, or the increment.
};

/// The codes for an operand's faults.
struct Role {
  StatusCode bad_buffer;
  StatusCode bad_step;
  StatusCode short_buffer;
  bool lines_may_overlap = false;
};

inline constexpr Role kA{StatusCode::kInvalidMatrixA, StatusCode::kInvalidLeadDimA,
                         StatusCode::kInsufficientMemoryA};
inline constexpr Role kB{StatusCode::kInvalidMatrixB, StatusCode::kInvalidLeadDimB,
                         StatusCode::kInsufficientMemoryB};
inline constexpr Role kC{StatusCode::kInvalidMatrixC, StatusCode::kInvalidLeadDimC,
                         StatusCode::kInsufficientMemoryC};
inline constexpr Role kX{StatusCode::kInvalidVectorX, StatusCode::kInvalidIncrementX,
                         StatusCode::kInsufficientMemoryX};
inline constexpr Role kY{StatusCode::kInvalidVectorY, StatusCode::kInvalidIncrementY,
                         StatusCode::kInsufficientMemoryY};
inline constexpr Role kZ{StatusCode::kInvalidVectorZ, StatusCode::kInvalidIncrementZ,
                         StatusCode::kInsufficientMemoryZ};
inline constexpr Role kScalar{StatusCode::kInvalidVectorScalar, StatusCode::kInvalidValue,
                              StatusCode::kInsufficientMemoryScalar};

/// For a factor of GemmBatched, which takes any leading dimension.
constexpr Role overlapping(Role role) {
  role.lines_may_overlap = true;
  return role;
}

/// The program sees only the code, so there is no message.
inline void require(bool condition, StatusCode otherwise) {
  if (!condition) fail(otherwise, {});
}

inline void require_success(StatusCode status) { require(status == StatusCode::kSuccess, status); }

/// Comes before any operand is looked at: that of an empty problem may have no buffer.
inline void require_sizes(std::initializer_list<Count> sizes) {
  for (const Index size : sizes) require(size > 0, StatusCode::kInvalidDimension);
}

/// Checks the operands of one call, and keeps what their descriptors point to.
class Call {
 public:
  explicit Call(const Request& request) : routine_(request.routine), type_(request.type) {
    require(request.queue != nullptr, StatusCode::kInvalidCommandQueue);
    stream_.queue = adopt(cl::CommandQueue(*request.queue, true));
    stream_.drops_events = request.event == nullptr;
  }

  [[nodiscard]] const char* routine() const { return routine_; }
  [[nodiscard]] const Stream& stream() const { return stream_; }

  Matrix matrix(const Role& role, const Shape& shape, const Array& array) {
    return operand(role, shape, array, type_);
  }

  Matrix vector(const Role& role, Count size, const Array& array) {
    return matrix(role, Shape::vector(size), array);
  }

  Matrix scalar(const Array& array) { return vector(kScalar, 1, array); }

  /// A 32-bit result, whose offset counts those.
  Matrix position(const Array& array) {
    return operand(kScalar, Shape::vector(1), array, kOpaque<sizeof(cl_uint)>);
  }

  Matrix strided(const Role& role, const Shape& shape, const Array& first, Count stride,
                 Count count) {
    const Matrix item = matrix(role, shape, first);
    require_room(role, *item.memory, saturated_sum(first.offset, reach(count, stride)),
                 shape.extent(first.step), type_);
    return strided_batch(item, count, stride);
  }

  Matrix listed(const Role& role, const Shape& shape, cl_mem buffer,
                std::span<const std::size_t> offsets, Count step) {
    require(offsets.data() != nullptr, StatusCode::kInvalidValue);
    const std::size_t last = *std::max_element(offsets.begin(), offsets.end());
    const Matrix last_item = matrix(role, shape, {buffer, last, step});
    std::vector<Index> from_last;
    for (const std::size_t offset : offsets) from_last.push_back(-Count(last - offset));
    BatchParts parts = listed_batch(last_item, from_last);
    owners_.push_front(std::move(parts.offsets));
    return parts.first;
  }

  /// One for each item of a batch, copied to the device.
  template <class T>
  Coefficient coefficients(std::span<const T> numbers) {
    require(numbers.data() != nullptr, StatusCode::kInvalidValue);
    std::vector<decltype(widened(T{}))> wide(numbers.size());
    std::transform(numbers.begin(), numbers.end(), wide.begin(), widened<T>);
    const Count count = wide.size();
    const auto list =
        allocate(stream_.queue->context, count, accumulator_bytes(type_), wide.data());
    owners_.push_front(list);
    using Source = Coefficient::Source;
    return {.source = is_complex(type_) ? Source::kDeviceComplex : Source::kDeviceReal,
            .memory = &list->facts,
            .count = count,
            .stride = is_complex(type_) ? 2 : 1};
  }

 private:
  Matrix operand(const Role& role, const Shape& shape, const Array& array, Format type) {
    require(shape.has_valid_options(), StatusCode::kInvalidValue);
    require(!shape.is_empty(), StatusCode::kInvalidDimension);
    require(shape.is_packed() || role.lines_may_overlap || array.step >= shape.line_length(),
            role.bad_step);
    const MemoryFacts& memory = memories_.emplace_front(facts_of(role, array.buffer, type));
    require_room(role, memory, array.offset, shape.used_extent(array.step), type);
    return shape.describe(type, &memory, array.offset, array.step);
  }

  static void require_room(const Role& role, const MemoryFacts& memory, Index offset, Index extent,
                           Format type) {
    require(saturated_sum(offset, extent) <= memory.bytes / element_bytes(type), role.short_buffer);
  }

  /// CLBlast does not look at a buffer's access flags, so working programs may have them wrong.
  static MemoryFacts facts_of(const Role& role, cl_mem buffer, Format type) {
    try {
      MemoryFacts facts = adopt(cl::Buffer(buffer, true), element_bytes(type))->facts;
      facts.kernels_may_read = facts.kernels_may_write = true;
      return facts;
    } catch (const Error&) {
      fail(role.bad_buffer, {});
    }
  }

  const char* routine_;
  Format type_;
  Stream stream_;
  std::forward_list<MemoryFacts> memories_;
  std::forward_list<std::shared_ptr<const void>> owners_;
};

template <class Action>
StatusCode status_of(Action action) noexcept {
  try {
    action();
    return StatusCode::kSuccess;
  } catch (const Error& error) {
    return error.code();
  } catch (const std::bad_alloc&) {
    return StatusCode::kOpenCLOutOfHostMemory;
  } catch (...) {
    return StatusCode::kUnexpectedError;
  }
}

/// Runs `enqueue(call)`, and hands its event over to the program if that asked for one.
template <class Enqueue>
StatusCode submit(const Request& request, Enqueue enqueue) noexcept {
  return status_of([&] {
    Call call(request);
    const CallEvent done = enqueue(call);
    if (request.event == nullptr) return;
    cl::Event event = done.event(request.routine);
    *request.event = std::exchange(event(), nullptr);
  });
}

}  // namespace clblast::inline v1::detail::compat
