#pragma once

#include <cstddef>
#include <string>

// AMD's and Intel's matrix instructions in plain OpenCL C, so that any device can run the kernels
// that use them. The layouts are those of the vendors' documents, in the documents' own terms, and
// share nothing with the library's tables. The lanes exchange their operands through local memory.

namespace test {

inline constexpr const char* kStandIns = R"cl(
enum { RDNA3, RDNA4, CDNA_16_BITS, CDNA_FLOAT, CDNA_DOUBLE, XE_8_LANES, XE_16_LANES };
enum { AS_HALF, AS_BFLOAT, AS_STORED };

// D = A B + C, with A of m x k and B of k x n. A lane of the documents has our b as its A.
typedef union { b_registers all; a_t at[sizeof(b_registers) / sizeof(a_t)]; } lane_of_a;
typedef union { a_registers all; a_t at[sizeof(a_registers) / sizeof(a_t)]; } lane_of_b;
typedef struct { lane_of_a a; lane_of_b b; } lane_operands;
typedef union { int8 all[2]; char at[2][32]; } lane_bytes;

INLINE real stand_in_value(int type, a_t stored) {
  if (type == AS_STORED) return stored;
  const uint bits = stored, exponent = bits >> 10 & 31, fraction = bits & 1023;
  if (type == AS_BFLOAT) return as_float(bits << 16);
  const float size = exponent == 0    ? fraction * 0x1p-24f
                     : exponent == 31 ? (fraction == 0 ? INFINITY : NAN)
                                      : as_float((exponent + 112) << 23 | fraction << 13);
  return bits >> 15 ? -size : size;
}

// The lane and the element that hold A[line][k], or B[k][line].
INLINE int2 stand_in_place(int chip, bool is_a, int line, int k) {
  switch (chip) {
    case RDNA4: return (int2)(line + 16 * (k / 4 % 2), k / 8 * 4 + k % 4);
    case CDNA_16_BITS: return (int2)(line + 16 * (k / 4), k % 4);
    case CDNA_FLOAT:
    case CDNA_DOUBLE: return (int2)(line + 16 * k, 0);
    case XE_8_LANES: return is_a ? (int2)(k / 2, 2 * line + k % 2) : (int2)(line, k);
    case XE_16_LANES: return is_a ? (int2)(k, line) : (int2)(line, k);
    default: return (int2)(line, k);
  }
}

// The row of C that is element r of a lane.
INLINE int stand_in_row(int chip, int lane, int r) {
  switch (chip) {
    case RDNA3: return 2 * r + lane / 16;
    case RDNA4: return 8 * (lane / 16) + r;
    case CDNA_16_BITS:
    case CDNA_FLOAT: return 4 * (lane / 16) + r;
    case CDNA_DOUBLE: return 4 * r + lane / 16;
    default: return r;
  }
}

INLINE c_registers stand_in(int chip, int type, b_registers a, a_registers b, c_registers c,
                            local lane_operands* group) {
  const int size = chip == XE_8_LANES ? 8 : chip == XE_16_LANES ? 16 : chip <= RDNA4 ? 32 : 64;
  const int depth = chip == CDNA_FLOAT || chip == CDNA_DOUBLE ? 4 : 16;
  const int lane = get_local_id(0) % size;
  local lane_operands* subgroup = group + (get_local_id(0) - lane);
  subgroup[lane].a.all = a;
  subgroup[lane].b.all = b;
  barrier(CLK_LOCAL_MEM_FENCE);

  union { c_registers all; real at[sizeof(c_registers) / sizeof(real)]; } d = {c};
  NO_UNROLL for (int r = 0; r < sizeof(c_registers) / sizeof(real); ++r) {
    NO_UNROLL for (int k = 0; k < depth; ++k) {
      const int2 in_a = stand_in_place(chip, true, stand_in_row(chip, lane, r), k);
      const int2 in_b = stand_in_place(chip, false, lane % min(size, 16), k);
      const a_t left = subgroup[in_a.x].a.at[in_a.y], right = subgroup[in_b.x].b.at[in_b.y];
      d.at[r] += stand_in_value(type, left) * stand_in_value(type, right);
      // The result is undefined unless lanes 16 to 31 repeat lanes 0 to 15.
      if (chip == RDNA3 && (left != subgroup[in_a.x + 16].a.at[in_a.y] ||
                            right != subgroup[in_b.x + 16].b.at[in_b.y])) {
        d.at[r] = NAN;
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return d.all;
}

#if INTEGER
// The instructions for bytes have the layouts of C above. Their operands have up to 32 bytes.
#define WIDENED(type)                                             \
  INLINE int8 __attribute__((overloadable)) widened(type bytes) { \
    union { int8 all; type given; } wide = {0};                   \
    wide.given = bytes;                                           \
    return wide.all;                                              \
  }
WIDENED(int) WIDENED(long) WIDENED(int2) WIDENED(int4) WIDENED(short8) WIDENED(int8)

// The byte of A[line][k], or of B[k][line]. On AMD's chips a lane has `run` consecutive k.
INLINE int stand_in_byte(local lane_bytes* lanes, int chip, int run, bool is_a, int line, int k) {
  if (chip < XE_8_LANES) return lanes[line + 16 * (k / run)].at[is_a ? 0 : 1][k % run];
  return is_a ? lanes[k / run].at[0][run * line + k % run] : lanes[line].at[1][k];
}

INLINE c_registers byte_stand_in(int chip, int run, int8 a, int8 b, c_registers c,
                                 local lane_bytes* group) {
  const int depth = chip >= XE_8_LANES ? 32 : run * (chip == RDNA3 ? 1 : SUBGROUP_SIZE / 16);
  const int lane = get_local_id(0) % SUBGROUP_SIZE;
  local lane_bytes* subgroup = group + (get_local_id(0) - lane);
  subgroup[lane].all[0] = a;
  subgroup[lane].all[1] = b;
  barrier(CLK_LOCAL_MEM_FENCE);
  union { c_registers all; real at[sizeof(c_registers) / sizeof(real)]; } d = {c};
  NO_UNROLL for (int r = 0; r < sizeof(c_registers) / sizeof(real); ++r) {
    NO_UNROLL for (int k = 0; k < depth; ++k) {
      d.at[r] += stand_in_byte(subgroup, chip, run, true, stand_in_row(chip, lane, r), k) *
                 stand_in_byte(subgroup, chip, run, false, lane % min(SUBGROUP_SIZE, 16), k);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return d.all;
}
#endif

#define BYTE_STAND_IN(chip, run, n, a, b, c) \
  as_int##n(byte_stand_in(chip, run, widened(a), widened(b), as_uint##n(c), exchanged_bytes))
#define __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(s, a, t, b, c, x) \
  BYTE_STAND_IN(RDNA3, 16, 8, a, b, c)
#define __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(s, a, t, b, c, x) \
  BYTE_STAND_IN(RDNA4, 8, 8, a, b, c)
#define __builtin_amdgcn_mfma_i32_16x16x16i8(a, b, c, x, y, z) \
  BYTE_STAND_IN(CDNA_16_BITS, 4, 4, a, b, c)
#define __builtin_amdgcn_mfma_i32_16x16x32_i8(a, b, c, x, y, z) \
  BYTE_STAND_IN(CDNA_16_BITS, 8, 4, a, b, c)
#define intel_sub_group_i8_i8_matrix_mad_k32(a, b, c) \
  BYTE_STAND_IN(XE_8_LANES, 32 / SUBGROUP_SIZE, 8, a, b, c)

#define STAND_IN(chip, type, a, b, c) stand_in(chip, type, a, b, c, exchanged_operands)
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c) STAND_IN(RDNA3, AS_HALF, a, b, c)
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(a, b, c) STAND_IN(RDNA3, AS_BFLOAT, a, b, c)
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c) STAND_IN(RDNA4, AS_HALF, a, b, c)
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(a, b, c) \
  STAND_IN(RDNA4, AS_BFLOAT, a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, x, y, z) \
  STAND_IN(CDNA_16_BITS, AS_HALF, a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, c, x, y, z) \
  STAND_IN(CDNA_16_BITS, AS_BFLOAT, a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x4f32(a, b, c, x, y, z) \
  STAND_IN(CDNA_FLOAT, AS_STORED, a, b, c)
#define __builtin_amdgcn_mfma_f64_16x16x4f64(a, b, c, x, y, z) \
  STAND_IN(CDNA_DOUBLE, AS_STORED, a, b, c)
// The type of A tells the two overloads apart.
#define XE_CHIP (sizeof(b_registers) == sizeof(int8) ? XE_8_LANES : XE_16_LANES)
#define intel_sub_group_f16_f16_matrix_mad_k16(a, b, c) STAND_IN(XE_CHIP, AS_HALF, a, b, c)
#define intel_sub_group_bf16_bf16_matrix_mad_k16(a, b, c) STAND_IN(XE_CHIP, AS_BFLOAT, a, b, c)
#undef SUBGROUP_ATTRIBUTE
#define SUBGROUP_ATTRIBUTE
// The trial makes an idle launch, also on a CPU.
#undef GROUP_IS_IDLE
#define GROUP_IS_IDLE IS_IDLE
)cl";

inline constexpr const char* kMatrixUnitHeading = "\n#line 1 \"gemm_matrix_unit\"";

/// The source must have kMatrixUnitHeading. All of its own text stays.
inline void add_stand_ins(std::string& source) {
  const std::size_t body = source.find(kMatrixUnitHeading);
  source.insert(source.find("{\n", source.find("(PARAMETERS)", body)) + 1,
                " local lane_operands exchanged_operands[GROUP_SIZE];"
                " local lane_bytes exchanged_bytes[INTEGER ? GROUP_SIZE : 1];");
  source.insert(body, kStandIns);
  // Most devices have no vectors of halves, and a stand-in only needs their bits.
  if (const std::size_t amd = source.find("\n#line 1 \"amd_instructions\"");
      amd != std::string::npos)
    source.insert(amd, "\n#define half4 ushort4\n#define half8 ushort8\n#define half16 ushort16");
}

}  // namespace test
