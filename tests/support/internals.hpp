#pragma once

// The public API, and the parts of the engine that tests reach into.

// IWYU pragma: begin_exports
#include <clblast/clblast.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/copy/host_copy.hpp>
#include <clblast/detail/ops/copy/im2col.hpp>
#include <clblast/detail/ops/copy/indexed_rows.hpp>
#include <clblast/detail/ops/copy/matrix_copy.hpp>
#include <clblast/detail/ops/copy/swap_rows.hpp>
#include <clblast/detail/ops/copy/transfer.hpp>
#include <clblast/detail/ops/expression/transform.hpp>
#include <clblast/detail/ops/map/make_rotation.hpp>
#include <clblast/detail/ops/matvec/matvec.hpp>
#include <clblast/detail/ops/matvec/rank_update.hpp>
#include <clblast/detail/ops/product/gemm.hpp>
#include <clblast/detail/ops/product/syr2k.hpp>
#include <clblast/detail/ops/reduce/reduce.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/ops/solve/solver.hpp>
#include <clblast/detail/ops/storage/storage_product.hpp>
#include <clblast/detail/ops/triangular/trmm.hpp>
#include <clblast/detail/ops/triangular/trsm.hpp>
#include <clblast/detail/ops/triangular/trsv.hpp>
#include <clblast/detail/runtime/device_choice.hpp>
#include <clblast/detail/runtime/registry.hpp>
// IWYU pragma: end_exports
