#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test::custom {
namespace {

using namespace clblast;

const CustomKernel& scaling() {
  static const CustomKernel kernel("scale", R"cl(
kernel void scale(global float* x, float factor, long count) {
  if (get_global_id(0) < count) x[get_global_id(0)] *= factor;
})cl");
  return kernel;
}

TEST_CASE("a custom kernel takes views with their strides, in the types of the call", "[custom]") {
  const CustomKernel add_rows("add_rows", R"cl(
kernel void add_rows(VECTOR(const ushort, x), VECTOR(const float, s), MATRIX(argument_2_t, a)) {
  local float shared[2];
  const int i = get_global_id(0), j = get_global_id(1);
  shared[get_local_id(0)] = from_bfloat16(VECTOR_AT(x, j)) * VECTOR_AT(s, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  MATRIX_AT(a, i, j) += shared[1 - get_local_id(0)] + a.rows + 10 * x.size;
})cl");
  const Queue q = make_queue();
  const Buffer<BFloat16> x(q, Floats{1, 2, 3});
  const Buffer<float> s(q, {0, 100});
  const auto check_in = [&]<class T>(T) {
    Buffer<T> a(q, std::vector<T>(9, 0));
    add_rows(q, {.global = {2, 3}, .local = {2, 1}}, x.reversed(), s.scalar(1),
             a.matrix(2, 3, Layout::kColMajor, 3, 1));
    CHECK(a.read(q) == std::vector<T>{0, 332, 332, 0, 232, 232, 0, 132, 132});
  };
  check_in(float{});
  check_in(std::int32_t{});
}

TEST_CASE("a custom kernel is built once, obeys events, and is explained and warmed", "[custom]") {
  const Queue q = foreign_queue();
  Buffer<float> x(q, {1, 2, 3});
  const auto call = [&](const Queue& queue) { return scaling()(queue, {4}, x, 2.0F, x.size()); };
  CHECK(explain(q, call).front().kernel == "scale");
  warm_up(q, call);
  scaling()(q, {0}, x, 2.0F, x.size()).wait();
  CHECK(x.read(q) == Floats{1, 2, 3});

  Gate gate(q);
  const Event done = call(q.after(gate.event()));
  CHECK(!done.is_complete());
  gate.open();
  done.wait();
  CHECK(x.read(q) == Floats{2, 4, 6});
  CHECK(context_of(q).programs.size() == 1);
}

TEST_CASE("a source as an editor saves it works, and so does the name of one of our kernels",
          "[custom]") {
  const Queue q = make_queue();
  Buffer<float> x(q, 1);
  for (const char* value : {"1", "2"}) {
    const CustomKernel saved(
        "map", detail::concat({"\xef\xbb\xbfkernel void map(global float* x) {\r\n  x[0] = ", value,
                               ";\r\n} // No line end \\"}));
    saved(q, {1}, x);
    CHECK(x.read(q)[0] == std::stof(value));
  }
}

TEST_CASE("arguments of other types than the kernel's are refused", "[custom][errors]") {
  const Queue q = make_queue();
  Buffer<float> x(q, {1, 2, 3});
  const std::int64_t count = 3;
  CHECK_THROWS_AS(scaling()(q, {3}, x, 2, count), BuildError);
  CHECK_THROWS_AS(scaling()(q, {3}, x, 2.0F), BuildError);
  CHECK_THROWS_AS(scaling()(q, {3}, std::as_const(x), 2.0F, count), BuildError);
  CHECK_THROWS_AS(scaling()(q, {3}, Buffer<int>(q, 3), 2.0F, count), BuildError);
  CHECK_THROWS_AS(scaling()(q, {3}, x.vector(), 2.0F, count), BuildError);
  check_error(static_cast<StatusCode>(CL_INVALID_ARG_SIZE),
              "scale: an integer argument is narrower than the kernel's parameter",
              [&] { return scaling()(q, {3}, x, 2.0F, 3); });
  check_error(StatusCode::kInvalidLocalThreadsDim,
              "scale: the local size 2 does not divide the global size 3",
              [&] { return scaling()(q, {3, 2}, x, 2.0F, count); });
  check_error(StatusCode::kInvalidDimension, "scale: the global size -3 is negative",
              [&] { return scaling()(q, {-3}, x, 2.0F, count); });
  check_error(StatusCode::kInvalidValue,
              "scale: argument 0 belongs to another OpenCL context than the queue",
              [&] { return scaling()(foreign_queue(), {3}, x, 2.0F, count); });
  check_error(StatusCode::kInvalidValue, "CustomKernel: 'a(); b' is not a kernel's name",
              [] { return CustomKernel("a(); b", ""); });
  CHECK(x.read(q) == Floats{1, 2, 3});
}

TEST_CASE("a build log counts the lines of the user's own source", "[custom][errors]") {
  try {
    CustomKernel("broken", "kernel void broken() {\n  missing = 1;\n}")(make_queue(), {1});
    FAIL("it was built");
  } catch (const BuildError& error) {
    CAPTURE(error.log());
    CHECK(std::string(error.log()).find("broken:2:3:") != std::string::npos);
  }
  CHECK(detail::with_named_lines("<kernel>:1:5: a\n<kernel>:5:2: b", "x\n#line 1 \"f\"\n\ny\nz") ==
        "<kernel>:1:5: a\nf:3:2: b");
}

}  // namespace
}  // namespace test::custom
