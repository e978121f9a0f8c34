// A program for CLBlast, which is built against both libraries. It makes seeded calls, valid and
// not, to every routine of the C++ and C APIs, and prints a line for each:
//
//   precision  trial  routine  fault  verdict  status  its integer arguments | the contents of
//   every buffer
//
// The verdict is "right" or "wrong" where the program knows the answer, else "unknown".
//
// Usage: sweep PRECISIONS TRIALS [SKIPPED], where SKIPPED is a pattern for "routine fault".

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_TARGET_OPENCL_VERSION 120

#include <regex.h>

#include <cstdlib>
#include <exception>
#include <iostream>
#include <sstream>
#include <string>

#include "routines.hpp"
#include "trial.hpp"

namespace sweep {
namespace {

double unit_roundoff(char precision) {
  if (precision == 'H') return 0x1p-11;
  return precision == 'S' || precision == 'C' ? 0x1p-24 : 0x1p-53;
}

int call(const Function& function, Trial& trial, CommandQueue& queue) {
  Event event;
  size_t size = 0;
  trial.add(&queue());
  trial.returns_size ? static_cast<void>(trial.add(&size)) : static_cast<void>(trial.add(&event()));
  trial.add(cl_mem{});  // Gemm's temporary buffer.
  const int status = function(trial.arguments);
  if (event() != nullptr) event.wait();  // CLBlast gives none where it has nothing to do.
  queue.finish();
  return status;
}

/// A line from its verdict on. A refused call must leave every buffer as it was.
std::string outcome(const Function& function, Trial& trial, CommandQueue& queue) {
  const int status = call(function, trial, queue);
  const bool is_valid = trial.right_status == 0;
  if (is_valid && trial.reference) trial.reference();

  std::ostringstream contents;
  contents.precision(12);
  contents << trial.integers << " |";
  bool is_as_expected = true;
  for (const Operand& operand : trial.operands) {
    Bytes bytes = encode(operand.precision, operand.host);
    queue.enqueueReadBuffer(operand.device, CL_TRUE, 0, bytes.size(), bytes.data());
    for (size_t i = 0; i < operand.host.size(); ++i) {
      const Number z = decode(operand.precision, &bytes[i * bytes.size() / operand.host.size()]);
      const double allowed =
          trial.tolerance * unit_roundoff(operand.precision) * std::abs(operand.host[i]);
      is_as_expected = is_as_expected && std::abs(z - operand.host[i]) <= allowed;
      contents << ' ' << z + Number(0, 0);  // The sum has no negative zeros.
    }
    contents << " |";
  }
  const bool is_known = !is_valid || trial.reference;
  const bool is_wrong = status != trial.right_status || (is_known && !is_as_expected);
  return (is_wrong   ? "wrong "
          : is_known ? "right "
                     : "unknown ") +
         std::to_string(status) + contents.str();
}

void run(const std::string& precisions, int valid_trials, const char* skipped) {
  regex_t pattern;
  if (regcomp(&pattern, skipped, REG_EXTENDED | REG_NOSUB) != 0)
    throw std::invalid_argument("SKIPPED is not a pattern");
  const Context context(CL_DEVICE_TYPE_DEFAULT);
  CommandQueue queue(context);
  for (const Routine& routine : all_routines()) {
    if (precisions.find(routine.precision) == std::string::npos) continue;
    // After the valid trials come faults, until the routine has no more.
    for (int number = 0;; ++number) {
      const int fault = number - valid_trials;
      Trial trial(context, routine.precision, static_cast<unsigned>(std::min(number, valid_trials)),
                  fault);
      routine.draw(trial);
      if (fault >= 0 && trial.right_status == 0) break;
      const std::string kind = routine.name + (' ' + trial.fault_name);
      if (regexec(&pattern, kind.c_str(), 0, nullptr, 0) == 0) continue;
      std::cout << routine.precision << ' ' << number << ' ' << kind << ' '
                << outcome(number % 2 == 0 ? routine.in_cxx : routine.in_c, trial, queue)
                << std::endl;
    }
  }
  regfree(&pattern);
}

}  // namespace
}  // namespace sweep

int main(int argc, char** argv) {
  try {
    if (argc < 3) throw std::invalid_argument("usage: sweep PRECISIONS TRIALS [SKIPPED]");
    sweep::run(argv[1], std::stoi(argv[2]), argc > 3 ? argv[3] : "^$");
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
