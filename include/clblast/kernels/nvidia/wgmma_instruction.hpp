#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/tensor_copy.hpp>

namespace clblast::inline v1::detail::kernels {

/// `wgmma`, the asynchronous instruction with which a warpgroup of four warps multiplies 64 columns
/// of B by all rows of A. Both are in local memory.
inline constexpr Piece kWgmmaInstruction{"wgmma_instruction", {&kTensorCopy}, R"cl(
// A tensor core keeps too few bits of its sums for FP8 and for split floats. Each stage's sums are
// then promoted: added to other registers. There is room for those of 128 rows at a time.
#define PROMOTES (TERMS > 1 || A_BITS == 8)
#if PROMOTES && WARP_ROWS > 128
#define MMA_ROWS 128
#else
#define MMA_ROWS WARP_ROWS
#endif

// The accumulators for each height of a tile, as operands of the assembly.
#define REGISTERS_FOR_16 "%0, %1, %2, %3, %4, %5, %6, %7"
#define REGISTERS_FOR_32 REGISTERS_FOR_16 ", %8, %9, %10, %11, %12, %13, %14, %15"
#define REGISTERS_FOR_48 REGISTERS_FOR_32 ", %16, %17, %18, %19, %20, %21, %22, %23"
#define REGISTERS_FOR_64 REGISTERS_FOR_48 ", %24, %25, %26, %27, %28, %29, %30, %31"
#define REGISTERS_FOR_80 REGISTERS_FOR_64 ", %32, %33, %34, %35, %36, %37, %38, %39"
#define REGISTERS_FOR_96 REGISTERS_FOR_80 ", %40, %41, %42, %43, %44, %45, %46, %47"
#define REGISTERS_FOR_112 REGISTERS_FOR_96 ", %48, %49, %50, %51, %52, %53, %54, %55"
#define REGISTERS_FOR_128 REGISTERS_FOR_112 ", %56, %57, %58, %59, %60, %61, %62, %63"
#define REGISTERS_FOR_144 REGISTERS_FOR_128 ", %64, %65, %66, %67, %68, %69, %70, %71"
#define REGISTERS_FOR_160 REGISTERS_FOR_144 ", %72, %73, %74, %75, %76, %77, %78, %79"
#define REGISTERS_FOR_176 REGISTERS_FOR_160 ", %80, %81, %82, %83, %84, %85, %86, %87"
#define REGISTERS_FOR_192 REGISTERS_FOR_176 ", %88, %89, %90, %91, %92, %93, %94, %95"
#define REGISTERS_FOR_208 REGISTERS_FOR_192 ", %96, %97, %98, %99, %100, %101, %102, %103"
#define REGISTERS_FOR_224 REGISTERS_FOR_208 ", %104, %105, %106, %107, %108, %109, %110, %111"
#define REGISTERS_FOR_240 REGISTERS_FOR_224 ", %112, %113, %114, %115, %116, %117, %118, %119"
#define REGISTERS_FOR_256 REGISTERS_FOR_240 ", %120, %121, %122, %123, %124, %125, %126, %127"
#define ACCUMULATORS_4(s, i) BLOCK_OPERANDS(s[i])
#define ACCUMULATORS_16(s, i) \
  ACCUMULATORS_4(s, i), ACCUMULATORS_4(s, i + 1), ACCUMULATORS_4(s, i + 2), ACCUMULATORS_4(s, i + 3)
#define ACCUMULATORS_32(s, i) ACCUMULATORS_16(s, i), ACCUMULATORS_16(s, i + 4)
#define ACCUMULATORS_64(s, i) ACCUMULATORS_32(s, i), ACCUMULATORS_32(s, i + 8)

// The other operands follow: the descriptors of B and of A, whether to add, and the tile's height.
#if MMA_ROWS == 64
#define ACCUMULATOR_OPERANDS(s) ACCUMULATORS_32(s, 0)
#define READ_OPERANDS COPY_OPERANDS("%32", "%33", "%34", "%35")
#define EACH_HEIGHT IF_HEIGHT(64) IF_HEIGHT(48)
#elif MMA_ROWS == 128
#define ACCUMULATOR_OPERANDS(s) ACCUMULATORS_64(s, 0)
#define READ_OPERANDS COPY_OPERANDS("%64", "%65", "%66", "%67")
#define EACH_HEIGHT IF_HEIGHT(128) IF_HEIGHT(112) IF_HEIGHT(96) IF_HEIGHT(80)
#elif MMA_ROWS == 192
#define ACCUMULATOR_OPERANDS(s) ACCUMULATORS_64(s, 0), ACCUMULATORS_32(s, 16)
#define READ_OPERANDS COPY_OPERANDS("%96", "%97", "%98", "%99")
#else
#define ACCUMULATOR_OPERANDS(s) ACCUMULATORS_64(s, 0), ACCUMULATORS_64(s, 16)
#define READ_OPERANDS COPY_OPERANDS("%128", "%129", "%130", "%131")
#endif

// Floats have a sign for each factor. Only those of 16 bits can run across k.
#if PART_BYTES == 2
#define WGMMA_OPTIONS ", 1, 1, 1 - " QUOTE(B_ALONG_K) ", 1 - " QUOTE(A_ALONG_K)
#elif A_TYPE == PTX_TYPE_S8
#define WGMMA_OPTIONS ""
#else
#define WGMMA_OPTIONS ", 1, 1"
#endif

// In memory a tile is rows of 128 bytes, whose 16-byte units are swizzled within each 8 rows. If
// the factor runs along k, those are its own rows. Otherwise each 64 of its own rows make a block,
// which has a row of memory for each k.
#define ROW_BYTES 128
#define BLOCK_BYTES (64 * ROW_BYTES)

INLINE ulong describe_tile(uint address) {
  const uint swizzles_128_bytes = 1 << 30;
  return as_ulong((uint2)(address / 16 + (BLOCK_BYTES / 16 << 16),
                          8 * ROW_BYTES / 16 | swizzles_128_bytes));
}

// An instruction takes a quarter of a tile's depth, so `a` and `b` then move on by that many units.
#define QUARTER_UNITS(along_k) QUOTE((along_k ? 32 : 16 * ROW_BYTES) / 16)
#define QUARTER(rows, adds)                                                                      \
  SM_90A "wgmma.mma_async.sync.aligned.m64n" QUOTE(rows) INSTRUCTION_DEPTH ACCUMULATOR_TYPE     \
  FACTOR_TYPES " {" JOIN(REGISTERS_FOR_, rows) "}, b, a, " adds WGMMA_OPTIONS ";\n"              \
  "add.s64 b, b, " QUARTER_UNITS(B_ALONG_K) ";\nadd.s64 a, a, " QUARTER_UNITS(A_ALONG_K) ";\n"
#define QUARTERS(rows) \
  QUARTER(rows, "adds") QUARTER(rows, "1") QUARTER(rows, "1") QUARTER(rows, "1")

#define COPY_OPERANDS(b, a, adds, height)                            \
  ".reg .b64 a, b;\n.reg .b32 height;\n.reg .pred adds, differs;\n" \
  "mov.b64 b, " b ";\nmov.b64 a, " a ";\n"                         \
  "setp.ne.b32 adds, " adds ", 0;\nmov.b32 height, " height ";\n"

// The height is part of an instruction's text. If it is not fixed, the assembly branches on it,
// which compiles far faster than a statement for each height would.
#define GROUP_OF(rows) \
  SM_90A "wgmma.fence.sync.aligned;\n" QUARTERS(rows) SM_90A "wgmma.commit_group.sync.aligned;\n"
#define IF_HEIGHT(rows)                                                                       \
  "{\nsetp.ne.b32 differs, height, " QUOTE(rows) ";\n@differs bra.uni NEXT;\n" GROUP_OF(rows) \
  "bra.uni ISSUED;\nNEXT:\n}\n"
#if PROMOTES
#define GROUP_OF_HEIGHT GROUP_OF(MMA_ROWS)
#elif FIXED_HEIGHT > 0
#define GROUP_OF_HEIGHT GROUP_OF(FIXED_HEIGHT)
#else
#define GROUP_OF_HEIGHT EACH_HEIGHT "ISSUED:\n"
#endif

// Starts accumulators = a b, plus the old accumulators if it `adds`, over the whole depth of two
// tiles. These instructions form one group, which can be awaited.
INLINE void multiply_tiles(accumulator_block* accumulators, int rows, uint a, uint b, bool adds) {
  PTX("{\n" READ_OPERANDS GROUP_OF_HEIGHT "}" : ACCUMULATOR_OPERANDS(accumulators)
      : "l"(describe_tile(b)), "l"(describe_tile(a)), "r"((uint)adds), "r"(rows) : "memory");
}

INLINE void await_earlier_products(void) {
  PTX(SM_90A "wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

// The operands tell the compiler that the accumulators change until here.
INLINE void await_all_products(accumulator_block* accumulators) {
  PTX(SM_90A "wgmma.wait_group.sync.aligned 0;" : ACCUMULATOR_OPERANDS(accumulators) :: "memory");
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
