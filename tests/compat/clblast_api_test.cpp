// What the sweep cannot show of <clblast.h>. This file also has both APIs at once.

#include <clblast.h>
#include <clblast_half.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <cstddef>
#include <limits>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

using namespace clblast;

namespace {

using Floats = std::vector<float>;
using Complex = std::complex<float>;

constexpr float kInf = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr StatusCode kOk = StatusCode::kSuccess;
constexpr Layout kCols = Layout::kColMajor;
constexpr Transpose kNo = Transpose::kNo;

/// A program's own queue and buffers.
struct Program {
  Queue owner = test::make_queue();
  cl_command_queue queue = owner.native().get();
  std::vector<cl::Buffer> buffers{};

  /// PoCL compiles a launch on a thread of its own, which crashes if the process exits meanwhile.
  ~Program() { clFinish(queue); }

  template <class T = float>
  cl_mem buffer(const std::vector<T>& contents) {
    return buffers.emplace_back(Buffer<T>(owner, contents).native()).get();
  }

  template <class T = float>
  std::vector<T> read(cl_mem memory) const {
    owner.finish();
    return Buffer<T>(cl::Buffer(memory, true)).read(owner);
  }

  cl_uint amax(const Floats& x) {
    cl_mem result = buffer<cl_uint>({99});
    REQUIRE(Amax<float>(x.size(), result, 0, buffer(x), 0, 1, &queue) == kOk);
    return read<cl_uint>(result).front();
  }

  float nrm2(const Floats& x) {
    cl_mem result = buffer({0});
    REQUIRE(Nrm2<float>(x.size(), result, 0, buffer(x), 0, 1, &queue) == kOk);
    return read(result).front();
  }

  float trsm(float a, float b) {
    cl_mem x = buffer({b});
    REQUIRE(Trsm(kCols, Side::kLeft, Triangle::kLower, kNo, Diagonal::kNonUnit, 1, 1, 1.0F,
                 buffer({a}), 0, 1, x, 0, 1, &queue) == kOk);
    return read(x).front();
  }

  StatusCode trmv(cl_mem x, cl_event* event = nullptr) {
    return Trmv<float>(kCols, Triangle::kLower, kNo, Diagonal::kNonUnit, 2, buffer({1, 3, 2, 4}), 0,
                       2, x, 0, 1, &queue, event);
  }
};

}  // namespace

TEST_CASE_METHOD(Program, "CLBlast's API ignores an operand whose coefficient is zero") {
  cl_mem y = buffer({kNan, kInf});
  CHECK(Gemv(kCols, kNo, 2, 2, 1.0F, buffer({1, 3, 2, 4}), 0, 2, buffer({1, 1}), 0, 1, 0.0F, y, 0,
             1, &queue) == kOk);
  CHECK(read(y) == Floats{3, 7});

  cl_mem nans = buffer(Floats(4, kNan));
  cl_mem c = buffer({1, 2, 3, 4});
  CHECK(Gemm(kCols, kNo, kNo, 2, 2, 2, 0.0F, nans, 0, 2, nans, 0, 2, 2.0F, c, 0, 2, &queue) == kOk);
  CHECK(read(c) == Floats{2, 4, 6, 8});
}

TEST_CASE_METHOD(Program, "CLBlast's API is right on special values") {
  for (const auto& [x, product] : {std::array<Floats, 2>{{{kInf, 1}, {kInf, kInf}}},
                                   std::array<Floats, 2>{{{1, kInf}, {1, kInf}}}}) {
    cl_mem memory = buffer(x);
    CHECK(trmv(memory) == kOk);
    CHECK(read(memory) == product);
  }
  CHECK(amax({1, 5, 5, 2}) == 1);
  CHECK(amax({0, kNan, 2}) == 1);
  CHECK(amax({1, kInf, kNan}) == 2);
  CHECK(std::abs(nrm2({1e20F}) / 1e20F - 1) <= 0x1p-22F);
  CHECK(std::abs(nrm2({3e-30F, 4e-30F}) / 5e-30F - 1) <= 0x1p-22F);
  CHECK(trsm(0, 1) == kInf);
  if ((owner.device().native().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) != 0)
    CHECK(trsm(1e-39F, 1e-39F) == 1);
}

TEST_CASE_METHOD(Program, "CLBlast's Syrk fills a triangle that is not whole tiles") {
  constexpr std::size_t kN = 129;
  cl_mem c = buffer(Floats(kN * kN, 7));
  CHECK(Syrk(kCols, Triangle::kLower, kNo, kN, 1, 1.0F, buffer(Floats(kN, 1)), 0, kN, 0.0F, c, 0,
             kN, &queue) == kOk);
  Floats expected;
  for (std::size_t i = 0; i < kN * kN; ++i) expected.push_back(i % kN >= i / kN ? 1 : 7);
  CHECK(read(c) == expected);
}

TEST_CASE_METHOD(Program, "CLBlast's results have its widths and offsets") {
  cl_mem position = buffer<cl_uint>({7, 7, 7});
  CHECK(Amax<float>(3, position, 1, buffer({9, 1, 9, 2, 9, -3}), 1, 2, &queue) == kOk);
  CHECK(read<cl_uint>(position) == std::vector<cl_uint>{7, 2, 7});

  cl_mem norm = buffer<Complex>({{7, 7}, {7, 7}});
  CHECK(Nrm2<Complex>(1, norm, 1, buffer<Complex>({{3, 4}}), 0, 1, &queue) == kOk);
  CHECK(read<Complex>(norm) == std::vector<Complex>{{7, 7}, {5, 7}});

  cl_mem short_norm = buffer<Half>({7, 7, 7});
  CHECK(Nrm2<half>(2, short_norm, 1, buffer<Half>({3, 4}), 0, 1, &queue) == kOk);
  CHECK(read<Half>(short_norm) == std::vector<Half>{7, 5, 7});
}

TEST_CASE_METHOD(Program, "CLBlast's half is bits, and Half is a number") {
  cl_mem x = buffer<Half>({1, 2});
  cl_mem y = buffer<Half>({10, 20});
  CHECK(Axpy(2, FloatToHalf(2), x, 0, 1, y, 0, 1, &queue) == kOk);
  CHECK(Axpy<Half>(2, 1, x, 0, 1, y, 0, 1, &queue) == kOk);
  CHECK(read<Half>(y) == std::vector<Half>{13, 26});

  CHECK(FloatToHalf(1) == 0x3c00);
  CHECK(HalfToFloat(FloatToHalf(2051)) == 2052);
}

TEST_CASE_METHOD(Program, "CLBlast's API refuses bad arguments, and changes nothing") {
  constexpr std::size_t kHuge = std::numeric_limits<std::size_t>::max();
  cl_mem x = buffer({1, 2, 3, 4});
  cl_mem y = buffer({5, 6, 7, 8});
  cl_event event = nullptr;
  const auto copy = [&](std::size_t n, std::size_t offset, std::size_t step, cl_command_queue* on) {
    return Copy<float>(n, x, offset, step, y, 0, 1, on, &event);
  };
  cl_command_queue no_queue = nullptr;
  CHECK(copy(4, 0, 1, nullptr) == StatusCode::kInvalidCommandQueue);
  CHECK(copy(4, 0, 1, &no_queue) == StatusCode::kInvalidCommandQueue);
  CHECK(copy(kHuge, 0, 1, &queue) == StatusCode::kInsufficientMemoryX);
  CHECK(copy(2, kHuge, 1, &queue) == StatusCode::kInsufficientMemoryX);
  CHECK(copy(2, 1, kHuge, &queue) == StatusCode::kInsufficientMemoryX);
  CHECK(copy(5, 0, std::size_t{1} << 62U, &queue) == StatusCode::kInsufficientMemoryX);

  CHECK(Omatcopy(Layout{}, kNo, 2, 2, 1.0F, x, 0, 2, y, 0, 2, &queue) == StatusCode::kInvalidValue);
  CHECK(Omatcopy(kCols, Transpose{}, 2, 2, 1.0F, x, 0, 2, y, 0, 2, &queue) ==
        StatusCode::kInvalidValue);
  CHECK(Gemm(kCols, kNo, kNo, 2, 0, 2, 1.0F, nullptr, 0, 0, nullptr, 0, 0, 0.0F, nullptr, 0, 0,
             &queue) == StatusCode::kInvalidDimension);
  CHECK(Gemm(kCols, kNo, kNo, 2, 2, 2, 1.0F, x, 0, 2, y, 0, 2, 0.0F, y, 0, 2, &queue) ==
        StatusCode::kInvalidMatrixC);
  CHECK(AxpyBatched<float>(1, nullptr, x, nullptr, 1, y, nullptr, 1, 2, &queue) ==
        StatusCode::kInvalidValue);
  CHECK(Im2col<float>(KernelMode::kConvolution, 1, 2, 2, 3, 3, 0, 0, 1, 1, 1, 1, x, 0, y, 0,
                      &queue) == StatusCode::kInvalidDimension);

  const Buffer<float> elsewhere(test::foreign_queue(), 4);
  CHECK(Copy<float>(4, elsewhere.native().get(), 0, 1, y, 0, 1, &queue) ==
        StatusCode::kInvalidVectorX);

  CHECK(event == nullptr);
  CHECK(read(y) == Floats{5, 6, 7, 8});
}

TEST_CASE_METHOD(Program, "CLBlast's API returns at once, with an event of the caller's") {
  cl_mem x = buffer({1, 1});
  test::Gate gate(owner);
  const std::vector<cl::Event> closed{gate.event()};
  REQUIRE(owner.native().enqueueBarrierWithWaitList(&closed) == CL_SUCCESS);
  cl::Event done;
  CHECK(trmv(x, &done()) == kOk);
  CHECK(done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE);
  gate.open();
  CHECK(done.wait() == CL_SUCCESS);
  CHECK(read(x) == Floats{1, 7});
}

TEST_CASE_METHOD(Program, "the log names the routine that the program called", "[compat]") {
  cl_mem a = buffer({2});
  cl_mem x = buffer({4});
  std::vector<std::string> names;
  set_log_callback([&](const CallRecord& call) { names.push_back(call.routine); });
  CHECK(Scal(1, 2.0F, x, 0, 1, &queue) == kOk);
  CHECK(Trsv<float>(kCols, Triangle::kLower, kNo, Diagonal::kNonUnit, 1, a, 0, 1, x, 0, 1,
                    &queue) == kOk);
  CHECK(Asum<float>(1, a, 0, x, 0, 1, &queue) == kOk);
  CHECK(read(a) == Floats{4});
  cl_mem z = buffer<Complex>({1, 1, 1});
  CHECK(Geru<Complex>(kCols, 1, 1, 1, z, 0, 1, z, 1, 1, z, 2, 1, &queue) == kOk);
  cl_mem scalars = buffer(Floats(9, 1));
  CHECK(Rotg<float>(scalars, 0, scalars, 1, scalars, 2, scalars, 3, &queue) == kOk);
  CHECK(Rotmg<float>(scalars, 0, scalars, 1, scalars, 2, scalars, 3, scalars, 4, &queue) == kOk);
  constexpr KernelMode kMode = KernelMode::kConvolution;
  CHECK(Im2col<float>(kMode, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, a, 0, x, 0, &queue) == kOk);
  CHECK(Col2im<float>(kMode, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, x, 0, a, 0, &queue) == kOk);
  CHECK(Convgemm<float>(kMode, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1, a, 0, x, 0, scalars, 0,
                        &queue) == kOk);
  set_log_callback(nullptr);
  CHECK(names == std::vector<std::string>{"Scal", "Trsv", "Asum", "Geru", "Rotg", "Rotmg", "Im2col",
                                          "Col2im", "Convgemm"});
}

TEST_CASE("CLBlast's two-step results are ordered on a queue that is not") {
  const auto ability = default_device().native().getInfo<CL_DEVICE_QUEUE_PROPERTIES>();
  Program program{test::foreign_queue(ability & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)};
  Floats x(1 << 20, 1);
  for (const cl_uint largest : {123456U, 654321U, 77U}) {
    x[largest] = *std::max_element(x.begin(), x.end()) + 1;
    CHECK(program.amax(x) == largest);
  }
}

TEST_CASE("CLBlast's API may be first called by several threads at once") {
  std::array<Program, 4> programs;
  std::array<Floats, 4> results;
  std::vector<std::thread> threads;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    threads.emplace_back([&program = programs[i], &result = results[i]] {
      cl_mem x = program.buffer({1, 2});
      cl_mem y = program.buffer({0, 0});
      for (int call = 0; call < 20; ++call) Axpy(2, 1.0F, x, 0, 1, y, 0, 1, &program.queue);
      result = program.read(y);
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const Floats& result : results) CHECK(result == Floats{20, 40});
}

TEST_CASE_METHOD(Program, "FillCache builds programs, and ClearCache drops them") {
  const detail::ProgramCache& programs = test::context_of(owner).programs;
  CHECK(ClearCache() == kOk);
  CHECK(FillCache(owner.device().native().get()) == kOk);
  const std::size_t filled = programs.size();
  CHECK(nrm2(Floats(256, 1)) == 16);
  CHECK(programs.size() == filled);
  CHECK(ClearCache() == kOk);
  CHECK(programs.size() == 0);
  CHECK(static_cast<int>(FillCache(nullptr)) == CL_INVALID_DEVICE);
}

TEST_CASE_METHOD(Program, "CLBlast's tuning is declared, and says that it is not implemented") {
  std::unordered_map<std::string, std::size_t> parameters;
  cl_device_id device = owner.device().native().get();
  CHECK(RetrieveParameters(device, "Xgemm", Precision::kSingle, parameters) ==
        StatusCode::kNotImplemented);
  CHECK(OverrideParameters(device, "Xgemm", Precision::kSingle, parameters) ==
        StatusCode::kNotImplemented);
  CHECK(TuneXgemm<float>(&queue, 8, 8, 8, 1.0, parameters) == StatusCode::kNotImplemented);

  std::size_t bytes = 0;
  CHECK(GemmTempBufferSize<float>(kCols, kNo, kNo, 8, 8, 8, 0, 8, 0, 8, 0, 8, &queue, bytes) ==
        kOk);
  CHECK(bytes == sizeof(float));
}

TEST_CASE_METHOD(Program, "Gbmv needs a band's array only up to its last element") {
  cl_mem y = buffer({9, 9, 9, 9});
  const auto gbmv = [&](const Floats& band) {
    return Gbmv(Layout::kRowMajor, kNo, 4, 2, 0, 1, 1.0F, buffer(band), 0, 2, buffer({1, 1}), 0, 1,
                0.0F, y, 0, 1, &queue);
  };
  CHECK(gbmv({1, 2}) == StatusCode::kInsufficientMemoryA);
  CHECK(gbmv({1, 2, 3}) == kOk);
  CHECK(read(y) == Floats{3, 3, 0, 0});
}

TEST_CASE_METHOD(Program,
                 "Omatcopy transposes a square matrix in place, and refuses other overlaps") {
  cl_mem a = buffer({1, 2, 3, 4, 5});
  CHECK(Omatcopy(kCols, Transpose::kYes, 2, 2, 1.0F, a, 0, 2, a, 0, 2, &queue) == kOk);
  CHECK(Omatcopy(kCols, Transpose::kYes, 2, 2, 1.0F, a, 1, 2, a, 0, 2, &queue) ==
        StatusCode::kInvalidMatrixB);
  CHECK(read(a) == Floats{1, 3, 2, 4, 5});
}
