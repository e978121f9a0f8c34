#pragma once

// The definitions of all that engine.hpp declares.

#include <clblast/detail/ops/copy/enqueue_indexed_rows.hpp>
#include <clblast/detail/ops/copy/enqueue_matrix_copy.hpp>
#include <clblast/detail/ops/copy/enqueue_swap_rows.hpp>
#include <clblast/detail/ops/copy/enqueue_transfer.hpp>
#include <clblast/detail/ops/expression/enqueue_custom_kernel.hpp>
#include <clblast/detail/ops/expression/enqueue_transform.hpp>
#include <clblast/detail/ops/map/enqueue_make_rotation.hpp>
#include <clblast/detail/ops/map/enqueue_map.hpp>
#include <clblast/detail/ops/matvec/enqueue_matvec.hpp>
#include <clblast/detail/ops/matvec/enqueue_rank_update.hpp>
#include <clblast/detail/ops/product/enqueue_convolution.hpp>
#include <clblast/detail/ops/product/enqueue_gemm.hpp>
#include <clblast/detail/ops/product/enqueue_grouped_gemm.hpp>
#include <clblast/detail/ops/product/enqueue_symmetric.hpp>
#include <clblast/detail/ops/reduce/enqueue_reduce.hpp>
#include <clblast/detail/ops/solve/enqueue_solver.hpp>
#include <clblast/detail/ops/storage/enqueue_storage.hpp>
#include <clblast/detail/ops/triangular/enqueue_triangular.hpp>
#include <clblast/detail/ops/warm_up.hpp>
#include <clblast/detail/runtime/entry_points.hpp>
#include <clblast/detail/runtime/listed_batch.hpp>
#include <clblast/detail/runtime/memory/allocation.hpp>
#include <clblast/detail/runtime/queues.hpp>
