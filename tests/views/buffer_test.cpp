#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

using Ints = std::vector<int>;

Buffer<int> counting(const Queue& queue, std::size_t size) {
  Ints host(size);
  std::iota(host.begin(), host.end(), 0);
  return {queue, host};
}

TEST_CASE("a buffer is made from a size, a range or a list", "[buffer]") {
  const Queue q = make_queue();
  CHECK(Buffer<int>(q, 4).size() == 4);
  CHECK(Buffer<int>(q, {4}).read(q) == Ints{4});
  CHECK(Buffer(q, std::array{1, 2, 3}).read(q) == Ints{1, 2, 3});
  CHECK(Buffer<Half>(q, {1, 2.5}).read(q) == std::vector<Half>{1, 2.5});
}

TEST_CASE("empty and moved-from buffers are valid", "[buffer]") {
  const Queue q = make_queue();
  Buffer<int> empty(q, 0);
  CHECK(empty.read(q).empty());
  CHECK(empty.matrix(0, 5, Layout::kRowMajor).read(q, Layout::kColMajor).empty());
  CHECK(Buffer<int>().reversed().read(q).empty());

  Buffer<int> source = counting(q, 3);
  empty = std::move(source);
  CHECK(empty.size() == 3);
  CHECK(source.empty());  // NOLINT(bugprone-use-after-move): that state is what is tested.
}

TEST_CASE("impossible sizes are refused", "[buffer][errors]") {
  const Queue q = make_queue();
  check_error(StatusCode::kInvalidBufferSize, "Buffer: the size -1 is negative",
              [&] { return Buffer<int>(q, -1); });
  check_error(StatusCode::kInvalidBufferSize,
              "Buffer: 4611686018427387905 elements of 4 bytes exceed the device's limit of ...",
              [&] { return Buffer<int>(q, (std::int64_t{1} << 62) + 1); });
  CHECK_THROWS_AS(Buffer<char>(q, std::numeric_limits<std::size_t>::max()), Error);
  CHECK_THROWS_AS(Buffer<char>(q, q.device().max_buffer_bytes() + 1), Error);
}

TEST_CASE("the program's own buffer can be wrapped", "[buffer]") {
  const Queue q = make_queue();
  alignas(16) std::array<float, 5> host{0, 1, 2, 3, 4};
  const cl::Buffer native(q.context(), CL_MEM_USE_HOST_PTR, 4 * sizeof(float), &host[1]);
  const Buffer<float> wrapped(native);
  CHECK(wrapped.native().get() == native.get());
  CHECK(wrapped.read(q) == std::vector<float>{1, 2, 3, 4});
  check_error(
      StatusCode::kInvalidMemObject,
      "Buffer: the host array under the cl::Buffer is aligned to 4 bytes but its elements need 8",
      [&] { return Buffer<double>(native); });
}

TEST_CASE("strided vectors are transferred without touching their gaps", "[buffer][transfer]") {
  const Queue q = make_queue();
  Buffer<int> buffer = counting(q, 7);
  CHECK(buffer.slice(5, 3, -2).read(q) == Ints{5, 3, 1});
  CHECK(buffer.slice(2, 3, 0).read(q) == Ints{2, 2, 2});
  buffer.slice(6, 3, -3).write(q, {60, 30, -1});
  buffer.slice(1, 2).write(q, {10, 20});
  buffer.scalar(4).write(q, 40);
  CHECK(buffer.read(q) == Ints{-1, 10, 20, 30, 40, 5, 60});
  CHECK(buffer.scalar(5).read(q) == 5);
}

TEST_CASE("matrices are transferred in the host's layout, under any scratch limit",
          "[buffer][transfer]") {
  const Queue q = make_queue();
  for (const std::int64_t limit : {0, 16, 1 << 20}) {
    const ScopedScratchLimit scope(limit);
    Buffer<int> buffer = counting(q, 9);
    const auto matrix = buffer.matrix(2, 3, Layout::kRowMajor, 4, 1);
    CHECK(matrix.read(q, Layout::kRowMajor) == Ints{1, 2, 3, 5, 6, 7});
    CHECK(matrix.read(q, Layout::kColMajor) == Ints{1, 5, 2, 6, 3, 7});
    matrix.write(q, {10, 50, 20, 60, 30, 70}, Layout::kColMajor);
    CHECK(buffer.read(q) == Ints{0, 10, 20, 30, 4, 50, 60, 70, 8});

    Buffer<int> several_panels = counting(q, 40'000);
    const Ints forwards = several_panels.read(q);
    CHECK((several_panels.reversed().read(q) == Ints(forwards.rbegin(), forwards.rend())));
    several_panels.reversed().write(q, forwards);
    CHECK((several_panels.read(q) == Ints(forwards.rbegin(), forwards.rend())));
  }
}

TEST_CASE("conjugated views and odd element sizes are transferred", "[buffer][transfer]") {
  const Queue q = make_queue();
  using Complexes = std::vector<std::complex<float>>;
  Buffer<std::complex<float>> numbers(q, 2);
  conjugated(numbers).write(q, Complexes{{1, 2}, {3, -4}});
  CHECK(numbers.read(q) == Complexes{{1, -2}, {3, 4}});
  CHECK(conjugated(numbers.reversed()).read(q) == Complexes{{3, -4}, {1, 2}});

  using Pixels = std::vector<std::array<std::uint8_t, 3>>;
  CHECK(Buffer(q, Pixels{{1, 2, 3}, {4, 5, 6}}).reversed().read(q) == Pixels{{4, 5, 6}, {1, 2, 3}});
}

TEST_CASE("asynchronous transfers return at once", "[buffer][transfer]") {
  const Queue q = make_queue();
  Buffer<int> buffer = counting(q, 3);
  const Ints in{7, 8, 9};
  Ints out(3);
  Gate gate(q);
  const Event written = buffer.reversed().write_async(q.after(gate.event()), in);
  const Event read = buffer.read_async(q.after(written), out);
  CHECK_FALSE(read.is_complete());
  gate.open();
  read.wait();
  CHECK(out == Ints{9, 8, 7});

  buffer.scalar(1).read_async(q.after(buffer.scalar(1).write_async(q, in[0])), out[0]).wait();
  CHECK(out[0] == 7);
}

TEST_CASE("a bad transfer is refused, and changes nothing", "[buffer][errors]") {
  const Queue q = make_queue();
  Buffer<int> buffer = counting(q, 3);
  check_error(StatusCode::kInvalidDimension, "write: the device has 3 elements but the host has 2",
              [&] { buffer.write(q, {1, 2}); });
  check_error(StatusCode::kInvalidMemObject, "write: the view is written, but its strides...",
              [&] { buffer.slice(0, 2, 0).write(q, {1, 2}); });
  check_error(StatusCode::kInvalidMemObject, "read: the view belongs to another OpenCL context...",
              [&] { return buffer.read(foreign_queue()); });
  check_error(StatusCode::kInvalidValue, "read: 0 is not a Layout",
              [&] { return buffer.matrix(1, 3, Layout::kRowMajor).read(q, Layout{}); });
  CHECK(buffer.read(q) == Ints{0, 1, 2});
}

TEST_CASE("flags that restrict kernels do not restrict transfers", "[buffer][transfer]") {
  const Queue q = make_queue();
  for (const int flags : {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY}) {
    Buffer<int> buffer(cl::Buffer(q.context(), static_cast<cl_mem_flags>(flags), 5 * sizeof(int)));
    buffer.reversed().write(q, {4, 3, 2, 1, 0});
    const auto matrix = buffer.matrix(2, 2, Layout::kColMajor, 3);
    matrix.write(q, {5, 6, 7, 8}, Layout::kColMajor);
    CHECK(buffer.read(q) == Ints{5, 6, 2, 7, 8});
    CHECK(matrix.read(q, Layout::kRowMajor) == Ints{5, 7, 6, 8});
  }
}

}  // namespace
}  // namespace test
