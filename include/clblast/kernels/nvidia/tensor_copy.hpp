#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/tensor_tile.hpp>

namespace clblast::inline v1::detail::kernels {

/// TMA, the tensor memory accelerator of compute capability 9.0, and the mbarriers that its copies
/// signal. It moves boxes of a matrix to and from local memory, and handles their edges.
inline constexpr Piece kTensorCopy{"tensor_copy", {&kTensorTile}, R"cl(
// The driver's compiler has no option for these instructions, so they pass it as comments.
#define SM_90A "//sm_90a "

// The driver assembles the program before it is patched too. This leaves it nothing to do there.
INLINE void exit_unless_patched(void) { PTX("{\n" SM_90A "bra.uni PATCHED;\nexit;\nPATCHED:\n}"); }

// TMA's description of a matrix. Only a kernel knows a buffer's address, so the kernel writes it.
typedef struct { uint4 opaque[8]; } tensor_map;

// Sizes count real numbers. `length` is along a row, the direction in which they are contiguous.
typedef struct {
  global const void* data;
  long row_bytes;
  uint length, rows, box_length, box_rows;
} mapped_matrix;

// A batch's items are along a third axis, in units so small that it has all of their offsets.
#define ITEM_UNIT_BYTES 16

INLINE void write_map(global tensor_map* map, local tensor_map* draft, mapped_matrix matrix,
                      bool is_output) {
  UNROLL for (int i = 0; i < 8; ++i) draft->opaque[i] = 0;
#define SET_FIELD(field, bits, axis, constraint, value)                                      \
  PTX(SM_90A "tensormap.replace.tile." field ".shared::cta.b1024.b" bits " [%0], " axis "%1;" \
      :: "r"(local_address(draft)), constraint(value) : "memory")
  SET_FIELD("global_address", "64", "", "l", matrix.data);
  SET_FIELD("rank", "32", "", "n", 3 - 1);
  SET_FIELD("global_dim", "32", "0, ", "r", matrix.length);
  SET_FIELD("global_dim", "32", "1, ", "r", matrix.rows);
  SET_FIELD("global_dim", "32", "2, ", "r", BATCHED ? 1u << 31 : 1);
  SET_FIELD("global_stride", "64", "0, ", "l", matrix.row_bytes);
  SET_FIELD("global_stride", "64", "1, ", "l", (long)ITEM_UNIT_BYTES);
  SET_FIELD("box_dim", "32", "0, ", "r", matrix.box_length);
  SET_FIELD("box_dim", "32", "1, ", "r", matrix.box_rows);
  SET_FIELD("box_dim", "32", "2, ", "r", 1);
  SET_FIELD("element_stride", "32", "0, ", "r", 1);
  SET_FIELD("element_stride", "32", "1, ", "r", 1);
  SET_FIELD("element_stride", "32", "2, ", "r", 1);
  if (is_output && PART_BYTES != 2) {
    SET_FIELD("elemtype", "32", "", "n", 1);  // Bits, 16 at a time.
  } else {  // The number 11 rounds to TF32, and the others take 8, 16 or 32 bits as they are.
    SET_FIELD("elemtype", "32", "", "n", A_TYPE == PTX_TYPE_OTHER ? 11 : PART_BYTES / 2);
  }
  SET_FIELD("swizzle_mode", "32", "", "n", 3);  // 128 bytes.
  UNROLL for (int i = 0; i < 8; ++i) map->opaque[i] = draft->opaque[i];
  PTX("fence.proxy.tensormap::generic.release.gpu;" ::: "memory");
  PTX("fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" :: "l"(map) : "memory");
}

// A barrier's phase ends when all have arrived, and all bytes that it expects have come.
INLINE void make_barrier(uint barrier, uint arrivals) {
  PTX("mbarrier.init.shared::cta.b64 [%0], %1;" :: "r"(barrier), "r"(arrivals) : "memory");
}

INLINE void arrive(uint barrier) {
  PTX("mbarrier.arrive.shared::cta.b64 _, [%0];" :: "r"(barrier) : "memory");
}

INLINE void arrive_expecting(uint barrier, uint bytes) {
  PTX("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
      :: "r"(barrier), "r"(bytes) : "memory");
}

INLINE void await_phase(uint barrier, uint parity) {
  PTX("{\n.reg .pred ended;\nWAIT:\nmbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;\n"
      "@!ended bra WAIT;\n}" :: "r"(barrier), "r"(parity) : "memory");
}

// Lets TMA see what this work-item has written to local memory.
INLINE void fence_for_tma(void) { PTX("fence.proxy.async.shared::cta;" ::: "memory"); }

// `place` is (along a row, row, item).
INLINE void load_box(uint to, global const tensor_map* map, int3 place, uint barrier) {
  PTX("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
      "[%0], [%1, {%2, %3, %4}], [%5];"
      :: "r"(to), "l"(map), "r"(place.x), "r"(place.y), "r"(place.z), "r"(barrier) : "memory");
}

INLINE void store_box(uint from, global const tensor_map* map, int3 place) {
  PTX("cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%1, {%2, %3, %4}], [%0];"
      :: "r"(from), "l"(map), "r"(place.x), "r"(place.y), "r"(place.z) : "memory");
}

INLINE void end_group_of_stores(void) { PTX("cp.async.bulk.commit_group;" ::: "memory"); }

// Waits until TMA has read all of this work-item's groups of stores but the last `count`.
#define AWAIT_STORES_BUT(count) PTX("cp.async.bulk.wait_group.read %0;" :: "n"(count) : "memory")
)cl"};

}  // namespace clblast::inline v1::detail::kernels
