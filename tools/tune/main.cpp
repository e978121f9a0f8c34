#include <getopt.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <optional>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <clblast/detail/base/clock.hpp>

#include "tune/tuner.hpp"

namespace tune {
namespace {

constexpr const char* kUsage =
    R"(Searches for faster kernel parameters on the default device, or CLBLAST_DEVICE, and writes a
profile for load_profile() or CLBLAST_PROFILE. Ctrl-C keeps what it has found.

Usage: clblast-tune [options]     Lists are separated by commas, and taken in order.

  --output FILE   the profile; one that exists is the starting point (default: clblast.profile)
  --seconds N     the time budget (default: 60)
  --type LIST     float, double, complex_float, complex_double, half, bfloat16
                  (default: float and half in turns, and then the rest)
  --class LIST    of gemm: large, medium, small, tall, wide, deep;
                  of gemv and symv: plain, transposed, symmetric (default: all)
  --help
)";

constexpr int kInterruptedStatus = 128 + SIGINT;

std::atomic<bool> is_interrupted = false;

/// Takes Ctrl-C on a thread of its own, and a second one ends the process. A handler would not do:
/// a driver's compiler puts its own in front, which ruins the build under way.
void watch_for_interrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int taken = 0;
    sigwait(&signals, &taken);
    is_interrupted = true;
    // Wrappers such as `timeout` pass one signal on twice.
    for (const double first = seconds_now(); seconds_now() < first + 0.5;)
      sigwait(&signals, &taken);
    std::_Exit(kInterruptedStatus);
  }).detach();
}

/// The positions in `names` of the words in the list.
template <class Enum>
std::vector<Enum> parse_list(const char* option, const std::string& list,
                             std::span<const char* const> names) {
  std::vector<Enum> values;
  std::istringstream words(lower_case(list) + ',');
  for (std::string word; std::getline(words, word, ',');) {
    const auto name = std::find(names.begin(), names.end(), word);
    if (name == names.end())
      throw std::invalid_argument(concat({option, ": '", word, "' is not known; see --help"}));
    values.push_back(static_cast<Enum>(name - names.begin()));
  }
  return values;
}

/// Nothing for --help.
std::optional<Order> parse_options(int argc, char** argv) {
  const std::array<option, 6> known{{{"output", required_argument, nullptr, 'o'},
                                     {"seconds", required_argument, nullptr, 's'},
                                     {"type", required_argument, nullptr, 't'},
                                     {"class", required_argument, nullptr, 'c'},
                                     {"help", no_argument, nullptr, 'h'},
                                     {}}};
  Order order;
  std::vector<std::size_t> types;
  std::vector<ShapeClass> classes(kClassOrder.begin(), kClassOrder.end());
  for (int code = 0; (code = getopt_long(argc, argv, "ho:", known.data(), nullptr)) != -1;) {
    switch (code) {
      case 'o':
        order.path = optarg;
        break;
      case 's':
        order.seconds = as_double(parse_count(optarg));
        if (order.seconds >= 1) break;
        throw std::invalid_argument(
            concat({"--seconds: '", optarg, "' is not a whole number from 1"}));
      case 't':
        types = parse_list<std::size_t>("--type", optarg, kTypeNames);
        break;
      case 'c':
        classes = parse_list<ShapeClass>("--class", optarg, kShapeClassNames);
        break;
      case 'h':
        return std::nullopt;
      default:
        throw std::invalid_argument("see --help");
    }
  }
  if (optind < argc)
    throw std::invalid_argument(concat({"unexpected argument '", argv[optind], "'"}));
  const auto add_type = [&](Format type) {
    for (const ShapeClass shape : classes) order.jobs.push_back({type, shape});
  };
  for (const std::size_t type : types) add_type(kElementFormats.at(type));
  if (!types.empty()) return order;
  // Float and half take turns, so that a short run has the most used classes of both.
  for (const ShapeClass shape : classes)
    order.jobs.insert(order.jobs.end(), {{formats::kFloat, shape}, {formats::kHalf, shape}});
  for (const Format type : std::to_array<Format>(
           {formats::kDouble, formats::kBFloat16, formats::kComplexFloat, formats::kComplexDouble}))
    add_type(type);
  return order;
}

/// On a terminal, draws over the last bar; with no text, erases it.
void show_bar(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\033[K" << text << std::flush;
}

std::string bar_of(double spent, const std::string& job) {
  constexpr std::size_t kWidth = 40;
  const auto percent = static_cast<std::size_t>(100 * std::clamp(spent, 0.0, 1.0));
  const std::size_t filled = percent * kWidth / 100;
  return concat(
      {"[", std::string(filled, '#'), std::string(kWidth - filled, '.'), "] ", percent, "% ", job});
}

}  // namespace
}  // namespace tune

int main(int argc, char** argv) try {
  std::optional<tune::Order> order = tune::parse_options(argc, argv);
  if (!order) {
    std::cout << tune::kUsage;
    return EXIT_SUCCESS;
  }
  order->goes_on = [](double spent, const std::string& job) {
    tune::show_bar(tune::bar_of(spent, job));
    return !tune::is_interrupted;
  };
  order->report = [](const std::string& line) {
    tune::show_bar("");
    std::cout << line << std::endl;
  };
  unsetenv("CLBLAST_PROFILE");  // It may name the file that is yet to be made.
  tune::watch_for_interrupts();
  const bool has_worked = tune::run(*order, clblast::Queue(clblast::default_device()));
  order->report(tune::concat({"Use it with CLBLAST_PROFILE=", order->path}));
  if (tune::is_interrupted) return tune::kInterruptedStatus;
  return has_worked ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  tune::show_bar("");
  std::cerr << "clblast-tune: " << error.what() << '\n';
  return EXIT_FAILURE;
}
