// Compiled twice, as namespace SIDE: with the bindings' exceptions and OpenCL 3.0, and with
// neither.

#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#ifdef CL_HPP_ENABLE_EXCEPTIONS
static_assert(CL_TARGET_OPENCL_VERSION == 300 && CL_HPP_MINIMUM_OPENCL_VERSION == 200);
#else
static_assert(CL_TARGET_OPENCL_VERSION == 120);
#endif

namespace SIDE {

/// The result of a call that works, then the messages of calls that the driver fails.
std::string behaviour() {
  using namespace clblast;
  const Queue q{default_device()};
  Buffer<float> a(q, {3});
  Buffer<float> c(q, 1);
  const auto three = a.matrix(1, 1, Layout::kColMajor);
  gemm(q, 1, three, three, 0, c.matrix(1, 1, Layout::kColMajor));
  std::string report = std::to_string(static_cast<int>(c.read(q)[0]));

  const auto note_error = [&](auto call) {
    try {
      call();
    } catch (const Error& error) {
      report += std::string("\n") + error.what();
    }
  };
  note_error([&] {
    const cl::Event failed(clCreateUserEvent(q.context().get(), nullptr));
    clSetUserEventStatus(failed.get(), CL_OUT_OF_RESOURCES);
    Event(failed).wait();
  });
  note_error([&] {
    const cl::Buffer hidden(
        clCreateBuffer(q.context().get(), CL_MEM_HOST_NO_ACCESS, 4, nullptr, nullptr));
    Buffer<float>(hidden).write(q, {1});
  });
  return report;
}

}  // namespace SIDE
