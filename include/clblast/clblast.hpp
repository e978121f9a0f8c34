#pragma once

// The whole typed API.

#include <clblast/detail/base/require_exceptions.hpp>

#include <clblast/detail/base/push_macros.hpp>

// IWYU pragma: begin_exports
#include <clblast/version.h>
#include <clblast/adaptors.hpp>
#include <clblast/band_view.hpp>
#include <clblast/batch.hpp>
#include <clblast/buffer.hpp>
#include <clblast/cache.hpp>
#include <clblast/convolution.hpp>
#include <clblast/custom_kernel.hpp>
#include <clblast/device.hpp>
#include <clblast/element.hpp>
#include <clblast/epilogue.hpp>
#include <clblast/error.hpp>
#include <clblast/event.hpp>
#include <clblast/explain.hpp>
#include <clblast/half.hpp>
#include <clblast/kernel_choice.hpp>
#include <clblast/kernel_mode.hpp>
#include <clblast/layout.hpp>
#include <clblast/log.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/operands.hpp>
#include <clblast/options.hpp>
#include <clblast/pinned_array.hpp>
#include <clblast/profile.hpp>
#include <clblast/profiling.hpp>
#include <clblast/queue.hpp>
#include <clblast/result.hpp>
#include <clblast/routines/expressions/fill_and_copy.hpp>
#include <clblast/routines/expressions/transform.hpp>
#include <clblast/routines/extra/convolution.hpp>
#include <clblast/routines/extra/indexed_rows.hpp>
#include <clblast/routines/extra/omatcopy.hpp>
#include <clblast/routines/level1/elementwise.hpp>
#include <clblast/routines/level1/laswp.hpp>
#include <clblast/routines/level1/reductions.hpp>
#include <clblast/routines/level1/rotations.hpp>
#include <clblast/routines/level2/products.hpp>
#include <clblast/routines/level2/rank_updates.hpp>
#include <clblast/routines/level2/triangular.hpp>
#include <clblast/routines/level3/gemm.hpp>
#include <clblast/routines/level3/grouped_gemm.hpp>
#include <clblast/routines/level3/rank_updates.hpp>
#include <clblast/routines/level3/symmetric.hpp>
#include <clblast/routines/level3/triangular.hpp>
#include <clblast/routines/solvers/cholesky.hpp>
#include <clblast/routines/solvers/lu.hpp>
#include <clblast/routines/solvers/qr.hpp>
#include <clblast/routines/storage/copy.hpp>
#include <clblast/routines/storage/products.hpp>
#include <clblast/scalar_view.hpp>
#include <clblast/self_test.hpp>
#include <clblast/self_test_report.hpp>
#include <clblast/shared_elements.hpp>
#include <clblast/side.hpp>
#include <clblast/status.hpp>
#include <clblast/storage/formats.hpp>
#include <clblast/storage/quantized_view.hpp>
#include <clblast/storage/scaled.hpp>
#include <clblast/transpose.hpp>
#include <clblast/triangle.hpp>
#include <clblast/triangle_view.hpp>
#include <clblast/vector_view.hpp>
#include <clblast/warm_up.hpp>
// IWYU pragma: end_exports

#include <clblast/detail/api/mixed_types.hpp>

#include <clblast/detail/base/pop_macros.hpp>
