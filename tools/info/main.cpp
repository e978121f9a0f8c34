#include <cstddef>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include <clblast/clblast.hpp>

#include "facts.hpp"
#include "speeds.hpp"

namespace info {
namespace {

constexpr const char* kUsage =
    R"(Lists the OpenCL devices and the kernel that a large gemm takes in each type, and runs the
self-test on the default device, or CLBLAST_DEVICE. Exits with 1 if anything fails.

Usage: clblast-info [options]

  --no-self-test
  --report        write all that to clblast-report.txt instead, to attach to a bug, with the
                  default device's speeds beside its measured peaks
  --seconds N     how long a report times those speeds, builds aside (default: 30)
  --help
)";

constexpr const char* kReportPath = "clblast-report.txt";

struct Options {
  bool tests_itself = true;
  bool reports = false;
  double seconds = 30;
};

/// Nothing for --help.
std::optional<Options> parse_options(std::span<char*> arguments) {
  Options options;
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string argument = *next++;
    if (argument == "--help" || argument == "-h") return std::nullopt;
    if (argument == "--no-self-test") {
      options.tests_itself = false;
    } else if (argument == "--report") {
      options.reports = true;
    } else if (argument == "--seconds") {
      const std::string value = next != arguments.end() ? *next++ : "";
      options.seconds = detail::as_double(detail::parse_count(value));
      if (options.seconds < 1)
        throw std::invalid_argument("--seconds: '" + value + "' is not a whole number from 1");
    } else {
      throw std::invalid_argument("unexpected argument '" + argument + "'; see --help");
    }
  }
  return options;
}

/// Each part is flushed before the driver gets more to do, so a crash leaves what came before it.
bool print_all(std::ostream& out, const Options& options) {
  const Device chosen = default_device();
  bool works = true;
  std::size_t index = 0;
  for (const Device& device : devices()) {
    out << index++ << ": " << device.name() << (device == chosen ? " (default)\n" : "\n");
    if (options.reports) print_details(out, device);
    works = print_device(out, device) && works;
    out << std::endl;
  }
  if (options.tests_itself) {
    const SelfTestReport report =
        detail::self_test_in_all_types(Queue(chosen), [](const SelfTestCheck& check) {
          std::cout << "Checking " << check.type << ' ' << check.name << std::endl;
        });
    out << '\n' << report << std::flush;
    works = works && report.passed();
  }
  if (!options.reports) return works;
  std::cout << "Timing, for " << options.seconds << " s and the builds" << std::endl;
  out << '\n';
  return Speeds(out, Queue(chosen), options.seconds).print() && works;
}

bool write_report(const Options& options) {
  std::ofstream file(kReportPath);
  const auto require_written = [&] {
    if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + kReportPath);
  };
  file << "clblast " << CLBLAST_HPP_VERSION_MAJOR << '.' << CLBLAST_HPP_VERSION_MINOR << '.'
       << CLBLAST_HPP_VERSION_PATCH << "\n\n";
  require_written();
  std::cout << "Writing " << kReportPath << std::endl;
  try {
    const bool works = print_all(file, options);
    require_written();
    std::cout << (works ? "All is well" : "Something failed") << "; see " << kReportPath << '\n';
    return works;
  } catch (const Error& error) {
    file << "FAILED: " << error.what() << '\n';
    throw;
  }
}

}  // namespace
}  // namespace info

int main(int argc, char** argv) try {
  const std::optional<info::Options> options = info::parse_options({argv + 1, argv + argc});
  if (!options) {
    std::cout << info::kUsage;
    return EXIT_SUCCESS;
  }
  const bool works =
      options->reports ? info::write_report(*options) : info::print_all(std::cout, *options);
  return works ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "clblast-info: " << error.what() << '\n';
  return EXIT_FAILURE;
}
