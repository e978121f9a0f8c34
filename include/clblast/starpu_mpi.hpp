#pragma once

// <clblast/starpu.hpp> for tiles that are spread over the ranks of StarPU-MPI.

#include <clblast/starpu.hpp>  // IWYU pragma: export

#include <starpu_mpi.h>

namespace clblast::inline v1::starpu {

/// Every rank makes the same calls in the same order. The task runs on the rank that owns the tile
/// that it writes, and StarPU sends the other tiles there.
template <class... T, detail::starpu::Work<T...> Work>
void insert_task(MPI_Comm ranks, const Work& work, detail::starpu::Operand<T>... tiles) {
  detail::starpu::insert(
      [=](auto... arguments) { return starpu_mpi_task_insert(ranks, arguments...); }, work,
      tiles...);
}

}  // namespace clblast::inline v1::starpu
