#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include <clblast/device.hpp>
#include <clblast/queue.hpp>

#include "cases.hpp"
#include "library.hpp"
#include "measure.hpp"
#include "options.hpp"
#include "report.hpp"

namespace bench {
namespace {

/// Ours, then the peers that were built in, were asked for, and run on the same hardware.
Libraries find_libraries([[maybe_unused]] const Options& options, const clblast::Queue& queue) {
  Libraries libraries;
  libraries.push_back(make_ours());
#ifdef BENCH_HAS_CUBLAS
  if (selects(options.peers, "cuBLAS")) libraries.push_back(make_cublas(queue.device().name()));
#endif
#ifdef BENCH_HAS_OPENBLAS
  if (selects(options.peers, "OpenBLAS") && queue.device().type() == clblast::DeviceType::kCpu) {
    libraries.push_back(make_openblas());
  }
#endif
#ifdef BENCH_HAS_CLBLAST
  if (selects(options.peers, "CLBlast")) libraries.push_back(make_clblast(queue.native().get()));
#endif
  if (selects(options.peers, "driver")) libraries.push_back(make_driver(queue.native().get()));
  if (selects(options.peers, "dense")) libraries.push_back(make_dense());
  std::erase(libraries, nullptr);

  for (const std::string& peer : options.peers) {
    const auto is_peer = [&](const auto& library) { return library->name() == peer; };
    if (peer != "none" && std::none_of(libraries.begin(), libraries.end(), is_peer)) {
      throw std::invalid_argument("--peers: " + peer +
                                  " is not built in, or does not run on this device");
    }
  }
  return libraries;
}

/// Whether all of our results were right.
bool run(const Options& options) {
  const clblast::Device device = clblast::default_device();
  const bool on_cpu = device.type() == clblast::DeviceType::kCpu;
  const std::vector<Case> cases = select_cases(options, on_cpu);
  if (cases.empty())
    throw std::invalid_argument(options.draws > 0 ? "no drawn row matches"
                                                  : "no standard row matches; give a --shape");
  const Libraries libraries = find_libraries(options, clblast::Queue(device));

  std::cout << "Device: " << device.name() << ", driver " << device.driver_version() << '\n';
  for (const auto& library : libraries)
    std::cout << library->name() << ": " << library->origin() << '\n';
  std::cout << '\n';

  std::ofstream csv;
  if (!options.csv_path.empty()) {
    csv.open(options.csv_path);
    if (!csv) throw std::runtime_error("--csv: cannot write " + options.csv_path);
    print_csv_head(csv);
  }

  print_table_head(std::cout, libraries);
  const Schedule schedule{options.rounds, std::chrono::milliseconds(on_cpu ? 150 : 0)};
  bool all_right = true;
  std::vector<MeasuredCase> measured;
  for (const Case& work : cases) {
    const std::vector<Timing> timings = measure(work, libraries, schedule);
    measured.push_back({work, timings});
    print_table_row(std::cout, work, timings);
    if (csv.is_open()) print_csv_rows(csv, device.name(), libraries, work, timings);
    for (std::size_t i = 0; i < timings.size(); ++i) {
      if (timings[i].status != Timing::Status::kFailed) continue;
      std::cerr << libraries[i]->name() << " failed: " << timings[i].failure << '\n';
      if (i == 0) all_right = false;
    }
  }
  if (options.draws > 0) print_summary(std::cout, libraries, measured);
  if (csv.is_open() && !csv)
    throw std::runtime_error("--csv: writing " + options.csv_path + " failed");
  return all_right;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    const bench::Options options = bench::parse_options(argc, argv);
    if (options.help) {
      std::cout << bench::kUsage;
      return EXIT_SUCCESS;
    }
    return bench::run(options) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << "clblast-bench: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
