#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

struct GemmOperands {
  Queue q = make_queue();
  MatrixView<float> a = filled(q, 2, 3, 1.0F);
  MatrixView<float> b = filled(q, 3, 2, 1.0F);
  MatrixView<float> c = filled(q, 2, 2, 7.0F);

  void check_nothing_written() const { CHECK(contents(q, c) == std::vector<float>{7, 7, 7, 7}); }
};

MatrixView<float> with_flags(const Queue& queue, cl_mem_flags flags) {
  return Buffer<float>(cl::Buffer(queue.context(), flags, 4 * sizeof(float)))
      .matrix(2, 2, Layout::kColMajor);
}

TEST_CASE_METHOD(GemmOperands, "gemm refuses shapes that do not match", "[gemm][errors]") {
  check_error(StatusCode::kInvalidDimension, "gemm: A is 2x3 but B is 4x2",
              [&] { return gemm(q, 1, a, filled(q, 4, 2, 1.0F), 0, c); });
  check_error(StatusCode::kInvalidDimension, "gemm: A B is 2x1 but C is 2x2",
              [&] { return gemm(q, 1, a, b.block(0, 0, 3, 1), 0, c); });
  check_error(StatusCode::kInvalidDimension, "gemm: A B is 0x2 but C is 2x2",
              [&] { return gemm(q, 0, a.block(0, 0, 0, 3), b, 0, c); });
  check_nothing_written();
}

TEST_CASE_METHOD(GemmOperands, "gemm refuses buffers of another context", "[gemm][errors]") {
  const Queue other = foreign_queue();
  const auto stranger = filled(other, 3, 3, 1.0F);
  check_error(StatusCode::kInvalidMatrixA,
              "gemm: A belongs to another OpenCL context than the queue",
              [&] { return gemm(q, 1, stranger.block(0, 0, 2, 3), b, 0, c); });
  check_error(StatusCode::kInvalidMatrixB, "gemm: B belongs to another OpenCL context...",
              [&] { return gemm(q, 1, a, stranger.block(0, 0, 3, 2), 0, c); });
  check_error(StatusCode::kInvalidMatrixC, "gemm: C belongs to another OpenCL context...",
              [&] { return gemm(q, 1, a, b, 0, stranger.block(0, 0, 2, 2)); });
  check_error(StatusCode::kInvalidVectorScalar, "gemm: alpha belongs to another OpenCL context...",
              [&] { return gemm(q, stranger.scalar(0, 0), a, b, 0, c); });
  check_error(StatusCode::kInvalidVectorScalar, "gemm: beta belongs to another OpenCL context...",
              [&] { return gemm(q, 1, a, b, stranger.scalar(0, 0), c); });
  check_nothing_written();
}

TEST_CASE_METHOD(GemmOperands, "gemm refuses double on a device without it", "[gemm][errors]") {
  detail::DeviceFacts device = context_of(q).facts;
  device.has_fp64 = false;
  const auto one = filled(q, 1, 1, 1.0);
  const auto result = filled(q, 1, 1, 7.0);
  check_error(StatusCode::kNoDoublePrecision, "gemm: the device has no double precision...",
              [&] { return gemm(simulating(q, device), 1, one, one, 0, result); });
  CHECK(contents(q, result)[0] == 7);

  gemm(simulating(q, device), 1, a, b, 0, c);
  CHECK(contents(q, c)[0] == 3);
}

TEST_CASE_METHOD(GemmOperands, "gemm refuses an output that overlaps", "[gemm][errors]") {
  const auto square = filled(q, 2, 2, 1.0F);
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but overlaps A",
              [&] { return gemm(q, 1, c, square, 0, c); });
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but overlaps B", [&] {
    return gemm(q, 1, a.block(0, 0, 2, 1), c.block(1, 0, 1, 2), 0, transposed(c));
  });
  check_error(
      StatusCode::kInvalidMatrixC, "gemm: C is written, but its strides (1, 0) repeat elements",
      [&] { return gemm(q, 1, a, b, 0, Buffer<float>(c.native()).strided_matrix(2, 2, 1, 0)); });
  check_nothing_written();
}

TEST_CASE_METHOD(GemmOperands, "gemm respects a buffer's access flags", "[gemm][errors]") {
  const auto write_only = with_flags(q, CL_MEM_WRITE_ONLY);
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is written, but its buffer is CL_MEM_READ_ONLY",
              [&] { return gemm(q, 1, a, b, 0, with_flags(q, CL_MEM_READ_ONLY)); });
  check_error(StatusCode::kInvalidMatrixC, "gemm: C is read, but its buffer is CL_MEM_WRITE_ONLY",
              [&] { return gemm(q, 1, a, b, 1, write_only); });
  gemm(q, 1, a, b, 0, write_only);
  CHECK(contents(q, write_only) == std::vector<float>{3, 3, 3, 3});
}

}  // namespace
}  // namespace test
