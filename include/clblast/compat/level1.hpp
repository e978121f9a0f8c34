#pragma once

#include <concepts>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/level1.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1 {

// NOLINTBEGIN(readability-identifier-naming): CLBlast's names.

/// Finds the cosine sc and sine ss that take (sa, sb) to (r, 0). sa becomes r, and sb BLAS's z.
template <std::floating_point T>
StatusCode Rotg(cl_mem sa_buffer, size_t sa_offset, cl_mem sb_buffer, size_t sb_offset,
                cl_mem sc_buffer, size_t sc_offset, cl_mem ss_buffer, size_t ss_offset,
                cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::submit(
      {"Rotg", detail::compat::kTypeOf<T>, queue, event}, [&](detail::compat::Call& call) {
        return enqueue_rotg(
            call.routine(), call.stream(),
            {{call.scalar({sa_buffer, sa_offset}), call.scalar({sb_buffer, sb_offset}),
              call.scalar({sc_buffer, sc_offset}), call.scalar({ss_buffer, ss_offset})}});
      });
}

/// Finds the five parameters with which Rotm zeroes sy1, and updates sd1, sd2 and sx1.
template <std::floating_point T>
StatusCode Rotmg(cl_mem sd1_buffer, size_t sd1_offset, cl_mem sd2_buffer, size_t sd2_offset,
                 cl_mem sx1_buffer, size_t sx1_offset, cl_mem sy1_buffer, size_t sy1_offset,
                 cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue* queue,
                 cl_event* event = nullptr) {
  using namespace detail::compat;
  return submit({"Rotmg", kTypeOf<T>, queue, event}, [&](Call& call) {
    return enqueue_rotmg(
        call.routine(), call.stream(),
        {{call.scalar({sd1_buffer, sd1_offset}), call.scalar({sd2_buffer, sd2_offset}),
          call.scalar({sx1_buffer, sx1_offset}), call.scalar({sy1_buffer, sy1_offset})},
         call.vector(kScalar, detail::kRotationParameters, {sparam_buffer, sparam_offset})});
  });
}

/// (x, y) = (cos x + sin y, cos y - sin x)
template <class T>
StatusCode Rot(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
               size_t y_offset, size_t y_inc, T cos, T sin, cl_command_queue* queue,
               cl_event* event = nullptr) {
  using namespace detail::compat;
  static_assert(!is_complex(kTypeOf<T>), "Rot takes real types");
  return elementwise({"Rot", kTypeOf<T>, queue, event}, detail::MapOperation::kRot, n,
                     {x_buffer, x_offset, x_inc}, {y_buffer, y_offset, y_inc}, coefficient(cos),
                     coefficient(sin));
}

/// (x, y) = H (x, y), with H from Rotmg.
template <std::floating_point T>
StatusCode Rotm(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_mem sparam_buffer, size_t sparam_offset,
                cl_command_queue* queue, cl_event* event = nullptr) {
  using namespace detail::compat;
  return submit({"Rotm", kTypeOf<T>, queue, event}, [&](Call& call) {
    const auto x = call.vector(kX, n, {x_buffer, x_offset, x_inc});
    const auto y = call.vector(kY, n, {y_buffer, y_offset, y_inc});
    return enqueue_elementwise(
        call.routine(), call.stream(), detail::MapOperation::kRotm, {}, x, {}, y,
        call.vector(kScalar, detail::kRotationParameters, {sparam_buffer, sparam_offset}));
  });
}

/// (x, y) = (y, x)
template <class T>
StatusCode Swap(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::elementwise({"Swap", detail::compat::kTypeOf<T>, queue, event},
                                     detail::MapOperation::kSwap, n, {x_buffer, x_offset, x_inc},
                                     {y_buffer, y_offset, y_inc});
}

/// x = alpha x
template <class T>
StatusCode Scal(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event = nullptr) {
  using namespace detail::compat;
  return submit({"Scal", kTypeOf<T>, queue, event}, [&](Call& call) {
    return enqueue_elementwise(call.routine(), call.stream(), detail::MapOperation::kScal,
                               coefficient(alpha), call.vector(kX, n, {x_buffer, x_offset, x_inc}),
                               {}, {});
  });
}

/// y = x
template <class T>
StatusCode Copy(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::elementwise({"Copy", detail::compat::kTypeOf<T>, queue, event},
                                     detail::MapOperation::kCopy, n, {x_buffer, x_offset, x_inc},
                                     {y_buffer, y_offset, y_inc});
}

/// y = alpha x + y
template <class T>
StatusCode Axpy(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::elementwise({"Axpy", detail::compat::kTypeOf<T>, queue, event},
                                     detail::MapOperation::kAxpby, n, {x_buffer, x_offset, x_inc},
                                     {y_buffer, y_offset, y_inc},
                                     detail::compat::coefficient(alpha), {1.0});
}

/// The sum of x y.
template <class T>
StatusCode Dot(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
               cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::dot({"Dot", detail::compat::kTypeOf<T>, queue, event}, false, n,
                             {dot_buffer, dot_offset}, {x_buffer, x_offset, x_inc},
                             {y_buffer, y_offset, y_inc});
}

/// Dot, by its name for complex types.
template <class T>
StatusCode Dotu(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::dot({"Dotu", detail::compat::kTypeOf<T>, queue, event}, false, n,
                             {dot_buffer, dot_offset}, {x_buffer, x_offset, x_inc},
                             {y_buffer, y_offset, y_inc});
}

/// The sum of conj(x) y.
template <class T>
StatusCode Dotc(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::dot({"Dotc", detail::compat::kTypeOf<T>, queue, event}, true, n,
                             {dot_buffer, dot_offset}, {x_buffer, x_offset, x_inc},
                             {y_buffer, y_offset, y_inc});
}

/// The sum of x.
template <class T>
StatusCode Sum(size_t n, cl_mem sum_buffer, size_t sum_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::sum({"Sum", detail::compat::kTypeOf<T>, queue, event},
                             detail::Reduction::kSum, n, {sum_buffer, sum_offset},
                             {x_buffer, x_offset, x_inc});
}

// These two store a real number in a T. Of a complex T they write only the real part.

/// The Euclidean norm.
template <class T>
StatusCode Nrm2(size_t n, cl_mem nrm2_buffer, size_t nrm2_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::sum({"Nrm2", detail::compat::kTypeOf<T>, queue, event},
                             detail::Reduction::kNrm2, n, {nrm2_buffer, nrm2_offset},
                             {x_buffer, x_offset, x_inc});
}

/// The sum of |Re x| + |Im x|.
template <class T>
StatusCode Asum(size_t n, cl_mem asum_buffer, size_t asum_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::sum({"Asum", detail::compat::kTypeOf<T>, queue, event},
                             detail::Reduction::kAsum, n, {asum_buffer, asum_offset},
                             {x_buffer, x_offset, x_inc});
}

// These four store a position from 0 as a cl_uint, which is also the unit of its offset. It is
// that of the first NaN, else of the first element that qualifies.

/// Where |Re x| + |Im x| is largest.
template <class T>
StatusCode Amax(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::search({"Amax", detail::compat::kTypeOf<T>, queue, event},
                                detail::Reduction::kIamax, n, {imax_buffer, imax_offset},
                                {x_buffer, x_offset, x_inc});
}

/// Where |Re x| + |Im x| is least.
template <class T>
StatusCode Amin(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::search({"Amin", detail::compat::kTypeOf<T>, queue, event},
                                detail::Reduction::kIamin, n, {imin_buffer, imin_offset},
                                {x_buffer, x_offset, x_inc});
}

/// Where Re x is largest.
template <class T>
StatusCode Max(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::search({"Max", detail::compat::kTypeOf<T>, queue, event},
                                detail::Reduction::kImax, n, {imax_buffer, imax_offset},
                                {x_buffer, x_offset, x_inc});
}

/// Where Re x is least.
template <class T>
StatusCode Min(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::search({"Min", detail::compat::kTypeOf<T>, queue, event},
                                detail::Reduction::kImin, n, {imin_buffer, imin_offset},
                                {x_buffer, x_offset, x_inc});
}

// NOLINTEND(readability-identifier-naming)

}  // namespace clblast::inline v1
