#pragma once

// The routines as tasks for StarPU's OpenCL workers. docs/clusters.md shows how. The one header
// leaves this out, since it needs StarPU 1.3 or later.

#include <clblast/clblast.hpp>  // Before StarPU, which would otherwise ask for OpenCL 1.0.

#include <starpu.h>

#include <clblast/detail/starpu/task.hpp>

namespace clblast::inline v1::starpu {

// A task's operands. Each tile was registered with starpu_matrix_data_register, and is
// column-major: StarPU's nx counts its rows, and ny its columns.

/// The task gets a MatrixView<const T>.
template <Element T>
detail::starpu::Operand<const T> read(starpu_data_handle_t tile) {
  return {tile, STARPU_R};
}

/// The task gets a MatrixView<T>.
template <Element T>
detail::starpu::Operand<T> read_write(starpu_data_handle_t tile) {
  return {tile, STARPU_RW};
}

/// The task gets a MatrixView<T> with any contents, and must set all of its elements.
template <Element T>
detail::starpu::Operand<T> write(starpu_data_handle_t tile) {
  return {tile, STARPU_W};
}

/// Has an OpenCL worker run `work(queue, views...)` once the tiles are on its device. The queue is
/// the worker's own, and the task ends when all that `work` enqueued there is done. StarPU keeps a
/// copy of the bytes of `work`, and cannot report a failure, so an exception from it stops the
/// program with its message.
template <class... T, detail::starpu::Work<T...> Work>
void insert_task(const Work& work, detail::starpu::Operand<T>... tiles) {
  detail::starpu::insert([](auto... arguments) { return starpu_task_insert(arguments...); }, work,
                         tiles...);
}

}  // namespace clblast::inline v1::starpu
