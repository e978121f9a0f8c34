#pragma once

#include <array>
#include <bit>
#include <cerrno>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <type_traits>
#include <utility>

#include <clblast/buffer.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/layout.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/queue.hpp>
#include <clblast/status.hpp>

#include <starpu.h>

// From a function of a queue and views to a StarPU codelet.

namespace clblast::inline v1::detail::starpu {

/// A tile, which the task sees as a MatrixView<T>.
template <class T>
struct Operand {
  starpu_data_handle_t tile;
  starpu_data_access_mode mode;
};

template <class Function, class... T>
concept Work = std::is_trivially_copyable_v<Function> &&
               std::invocable<const Function&, const Queue&, MatrixView<T>...>;

/// A view of StarPU's own buffer, of which a partitioned tile is only a part.
template <class T>
MatrixView<T> view_of(void* interface) {
  const auto& tile = *static_cast<const starpu_matrix_interface*>(interface);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): StarPU keeps the handle as an integer.
  const cl::Buffer native(reinterpret_cast<cl_mem>(tile.dev_handle), true);
  return Buffer<std::remove_const_t<T>>(native).matrix(
      tile.nx, tile.ny, Layout::kColMajor, tile.ld,
      static_cast<std::int64_t>(tile.offset / sizeof(T)));
}

/// What a worker's thread runs.
template <class Function, class... T>
void run_task(void** interfaces, void* packed) noexcept {
  try {
    std::array<std::byte, sizeof(Function)> bytes{};
    starpu_codelet_unpack_args(packed, bytes.data());
    cl_command_queue native = nullptr;
    starpu_opencl_get_current_queue(&native);
    const Queue queue(cl::CommandQueue(native, true));
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      std::bit_cast<Function>(bytes)(queue, view_of<T>(interfaces[I])...);
    }(std::index_sequence_for<T...>{});
    queue.flush();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "clblast: a StarPU task failed: %s\n", error.what());
    std::abort();
  }
}

/// It is asynchronous: the worker prepares its next task while this one's kernels run.
template <class Function, class... T>
starpu_codelet* codelet_of() {
  static starpu_codelet codelet;
  [[maybe_unused]] static const bool is_filled = [] {
    codelet.where = STARPU_OPENCL;
    codelet.opencl_funcs[0] = run_task<Function, T...>;
    codelet.opencl_flags[0] = STARPU_OPENCL_ASYNC;
    codelet.nbuffers = STARPU_VARIABLE_NBUFFERS;
    codelet.name = "clblast";
    return true;
  }();
  return &codelet;
}

inline void check_tile(starpu_data_handle_t tile, std::size_t element_bytes) {
  if (tile == nullptr || starpu_data_get_interface_id(tile) != STARPU_MATRIX_INTERFACE_ID)
    fail(StatusCode::kInvalidMemObject, {"insert_task: an operand is not a matrix of StarPU's"});
  if (const std::size_t given = starpu_matrix_get_elemsize(tile); given != element_bytes) {
    fail(StatusCode::kInvalidMemObject, {"insert_task: a tile's elements have ", given,
                                         " bytes but the task's have ", element_bytes});
  }
}

/// `inserter` takes the arguments of starpu_task_insert.
template <class Inserter, class Function, class... T>
void insert(Inserter inserter, const Function& work, Operand<T>... operands) {
  (check_tile(operands.tile, sizeof(T)), ...);
  std::array<starpu_data_descr, sizeof...(T)> tiles{{{operands.tile, operands.mode}...}};
  const int status = inserter(codelet_of<Function, T...>(), STARPU_DATA_MODE_ARRAY, tiles.data(),
                              int{sizeof...(T)}, STARPU_VALUE, &work, sizeof(work), 0);
  if (status == -ENODEV) {
    fail(static_cast<StatusCode>(CL_DEVICE_NOT_FOUND),
         {"insert_task: StarPU has no OpenCL worker; to use a CPU, set STARPU_OPENCL_ON_CPUS=1"});
  }
  if (status != 0) fail(StatusCode::kUnknownError, {"insert_task: StarPU gave status ", status});
}

}  // namespace clblast::inline v1::detail::starpu
