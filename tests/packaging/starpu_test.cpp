// What examples/distributed.cpp does not show of <clblast/starpu.hpp>: one machine, tiles that are
// parts of a matrix, and errors. With an argument, a task fails.

#include <clblast/starpu.hpp>

#include <complex>
#include <cstdint>
#include <string>
#include <vector>

#include "../compat/host/expect.hpp"

namespace {

using namespace clblast;
using Complex = std::complex<float>;

template <class Action>
bool is_refused(const char* cause, Action action) {
  try {
    action();
    return false;
  } catch (const Error& error) {
    return std::string(error.what()).find(cause) != std::string::npos;
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): that fails the test, as it should.
int main(int argc, char** /*argv*/) {
  if (starpu_init(nullptr) != 0) return EXIT_FAILURE;
  std::vector<Complex> elements{1, 2, 0, 0, 3, 4, 0, 0};
  starpu_data_handle_t whole = nullptr;
  starpu_matrix_data_register(&whole, STARPU_MAIN_RAM,
                              reinterpret_cast<std::uintptr_t>(elements.data()), 4, 4, 2,
                              sizeof(Complex));
  const auto double_diagonal = [](const Queue& q, const MatrixView<Complex>& a) {
    scal(q, 2, a.diagonal());
  };
  if (starpu_opencl_worker_get_count() == 0) {
    EXPECT(is_refused("no OpenCL worker", [&] {
      starpu::insert_task(double_diagonal, starpu::read_write<Complex>(whole));
    }));
    starpu_data_unregister(whole);
    starpu_shutdown();
    return exit_status();
  }
  if (argc > 1) {
    starpu::insert_task([](const Queue& q, const auto& a) { gemm(q, 1, a, a, 0, a); },
                        starpu::read_write<Complex>(whole));
  }
  EXPECT(is_refused("have 8 bytes but the task's have 4", [&] {
    starpu::insert_task([](const Queue&, const auto&) {}, starpu::read<float>(whole));
  }));

  // The whole matrix is on the device before it is cut, so its halves share a buffer there.
  starpu::insert_task(double_diagonal, starpu::read_write<Complex>(whole));
  starpu_data_filter halves{};
  halves.filter_func = starpu_matrix_filter_block;
  halves.nchildren = 2;
  starpu_data_partition(whole, &halves);
  const Complex alpha{0, 1};
  starpu::insert_task(
      [=](const Queue& q, const auto& a, const auto& c) { gemm(q, alpha, a, a, 0, c); },
      starpu::read<Complex>(starpu_data_get_child(whole, 0)),
      starpu::write<Complex>(starpu_data_get_child(whole, 1)));
  starpu_data_unpartition(whole, STARPU_MAIN_RAM);
  starpu_data_unregister(whole);
  EXPECT(elements == std::vector<Complex>{2, 2, {0, 10}, {0, 20}, 3, 8, {0, 30}, {0, 70}});
  starpu_shutdown();
  return exit_status();
}
