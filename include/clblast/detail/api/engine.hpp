#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/operand_names.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/core/problems/solver.hpp>
#include <clblast/detail/core/problems/storage.hpp>
#include <clblast/detail/core/problems/transfer.hpp>
#include <clblast/detail/runtime/batches.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/side.hpp>
#include <clblast/transpose.hpp>

// The engine as its front ends see it: the typed API, CLBlast's API and the host BLAS.

namespace clblast::inline v1::detail {

// Each `enqueue_` function checks the operands of a family of routines, plans the call, builds its
// kernels and enqueues them. `routine` is the name that errors and the log give the call.

CLBLAST_DETAIL_ENTRY CallEvent enqueue_map(const Stream& stream, const MapNames& names,
                                           const MapProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_rotg(const char* routine, const Stream& stream,
                                            const RotationProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_rotmg(const char* routine, const Stream& stream,
                                             const RotationProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_reduce(const char* routine, const Stream& stream,
                                              const ReduceProblem& problem);

/// This is transform, or with `reduce`, transform_reduce.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_transform(const char* routine, const Stream& stream,
                                                 const Expression& expression, bool of_vectors,
                                                 std::optional<Reduce> reduce);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_custom_kernel(const Stream& stream,
                                                     const CustomProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_indexed_rows(const Stream& stream,
                                                    const IndexedRowsProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_swap_rows(const Stream& stream,
                                                 const SwapRowsProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_matrix_copy(const char* routine, const Stream& stream,
                                                   const MatrixCopyProblem& problem);

/// A copy of vectors or matrices whose elements no routine computes on.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_bit_copy(const Stream& stream, bool of_vectors,
                                                const Matrix& a, const Matrix& b);

/// Transfers a whole buffer, which never takes a kernel.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_whole_transfer(const Stream& stream,
                                                      const Transfer& transfer);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_transfer(const Stream& stream, const Transfer& transfer);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_matvec(const char* routine, const Stream& stream,
                                              const MatvecProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_rank_update(const char* routine, const Stream& stream,
                                                   const RankUpdateProblem& problem);

/// This is trmv or trsv.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_triangular(const char* routine, const Stream& stream,
                                                  TriangularOperation operation, const Matrix& a,
                                                  const Matrix& x);

/// This is trmm or trsm.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_triangular(const char* routine, const Stream& stream,
                                                  TriangularOperation operation, Side side,
                                                  const TriangularProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_gemm(const ProductNames& names, const Stream& stream,
                                            const GemmProblem& problem);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_storage_product(const ProductNames& names,
                                                       const Stream& stream,
                                                       const StorageProduct& problem);

/// `problem.b` is the batch with an item for each group.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_grouped_gemm(const Stream& stream,
                                                    const GemmProblem& problem,
                                                    const Matrix& bounds);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_conversion(const Stream& stream,
                                                  const ConversionProblem& problem);

/// `problem.a` is the triangle, whichever side it stands on.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_symm(const char* routine, const Stream& stream, Side side,
                                            Symmetry symmetry, GemmProblem problem);

/// `problem.b` is B as the user gave it: A itself for rank 1.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_rank_k(const char* routine, const Stream& stream, int rank,
                                              Symmetry symmetry, GemmProblem problem);

/// The problem's operands are as the user gave them.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_solver(const char* routine, const Stream& stream,
                                              const SolverProblem& problem, Transpose transposition,
                                              Side side);

CLBLAST_DETAIL_ENTRY CallEvent enqueue_patch_copy(const char* routine, const Stream& stream,
                                                  const PatchCopyProblem& problem);

/// `problem.b` is the image.
CLBLAST_DETAIL_ENTRY CallEvent enqueue_convgemm(const char* routine, const Stream& stream,
                                                const Convolution& convolution,
                                                GemmProblem problem);

CLBLAST_DETAIL_ENTRY std::shared_ptr<DryRun> make_warm_up(const std::shared_ptr<Context>& context);

/// Items like `view`, each that many elements after it. The offsets are copied to the device.
CLBLAST_DETAIL_ENTRY BatchParts listed_batch(Matrix view, const std::vector<Index>& offsets);

/// The same for a vector of offsets on the device, which count in units of that many elements.
CLBLAST_DETAIL_ENTRY BatchParts batch_listed_on_device(Matrix view, const Matrix& offsets,
                                                       Index unit);

// These know the devices and keep the contexts of the whole process.

/// Those that are available and have a compiler, in the loader's order.
CLBLAST_DETAIL_ENTRY std::vector<cl_device_id> usable_devices();

CLBLAST_DETAIL_ENTRY DeviceFacts facts_of(cl_device_id device);

/// The best device, or the one that CLBLAST_DEVICE names.
CLBLAST_DETAIL_ENTRY cl_device_id choose_default_device();

/// The context that all of the library's own queues on the device share.
CLBLAST_DETAIL_ENTRY std::shared_ptr<Context> own_context(cl_device_id device);

CLBLAST_DETAIL_ENTRY cl_device_id device_of(const Context& context);

CLBLAST_DETAIL_ENTRY cl_context native_of(const Context& context);

/// What kept calls from the kernels that the user may expect. Each remark begins with "; ".
CLBLAST_DETAIL_ENTRY std::string remarks_on(const Context& context);

/// `contents` may be null.
CLBLAST_DETAIL_ENTRY std::shared_ptr<const Memory> allocate(const std::shared_ptr<Context>& context,
                                                            Index count, Index element_bytes,
                                                            const void* contents);

CLBLAST_DETAIL_ENTRY std::shared_ptr<ResultMemory> allocate_result(const Stream& stream,
                                                                   Index bytes);

/// Waits for the reduction, but for no later work, and copies its value.
CLBLAST_DETAIL_ENTRY void read_result(const CallEvent& reduction, ResultMemory& memory, void* host);

/// The elements are zeros. With none, it is null.
CLBLAST_DETAIL_ENTRY std::shared_ptr<void> allocate_pinned_array(
    const std::shared_ptr<Context>& context, Index count, Index element_bytes);

/// Wraps a buffer of the program's own. Kernels will assume that it has `needed_alignment`.
CLBLAST_DETAIL_ENTRY std::shared_ptr<const Memory> adopt(const cl::Buffer& native,
                                                         Index needed_alignment);

CLBLAST_DETAIL_ENTRY std::shared_ptr<const CommandQueue> create_queue(
    const std::shared_ptr<Context>& context, bool is_profiling);

/// Makes the stream's calls wait for the event, unless that is null.
CLBLAST_DETAIL_ENTRY void add_dependency(Stream& stream, const cl::Event& event);

CLBLAST_DETAIL_ENTRY void flush_stream(const Stream& stream);

CLBLAST_DETAIL_ENTRY void finish_stream(const Stream& stream);

/// Comes before the program gets the handle of a queue, or of one of its events. A queue that is
/// out of order has a null timeline.
CLBLAST_DETAIL_ENTRY void expose_queue(Timeline* timeline);

/// Wraps a queue of the program's own.
CLBLAST_DETAIL_ENTRY std::shared_ptr<const CommandQueue> adopt(const cl::CommandQueue& native);

CLBLAST_DETAIL_ENTRY void clear_contexts();

CLBLAST_DETAIL_ENTRY void choose_cache_folder(const std::string& folder, Index most_bytes);

CLBLAST_DETAIL_ENTRY Index current_scratch_limit();

CLBLAST_DETAIL_ENTRY void limit_scratch(Index bytes);

/// It returns false if the profile is for no device of this machine.
CLBLAST_DETAIL_ENTRY bool apply_profile(const std::string& path);

}  // namespace clblast::inline v1::detail

#ifndef CLBLAST_DETAIL_COMPILED
#include <clblast/detail/api/engine_definitions.hpp>
#endif
