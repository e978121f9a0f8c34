#include "measure.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <exception>
#include <optional>
#include <stdexcept>
#include <thread>

#include "check.hpp"
#include "layers/data.hpp"
#include "operands.hpp"

namespace bench {
namespace {

/// A turn makes enough calls to last this long, which hides the cost of waiting for the last.
constexpr double kTurnSeconds = 0.03;

double seconds_per_call(Job& job, int calls) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; ++i) job.enqueue();
  job.finish();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}

struct Contestant {
  std::unique_ptr<Job> job;
  int calls_per_turn = 1;
  std::vector<double> turns;
};

/// Has no job if the library lacks the routine. Throws if its result is wrong.
Contestant qualify(Library& library, const Case& work, const Operands& operands, Timing& timing) {
  Contestant contestant;
  if (is_expression(work.routine) && library.name() != "ours") return contestant;
  contestant.job = is_layer(work.routine) ? library.prepare_layer(work, operands)
                                          : library.prepare(work, operands);
  if (!contestant.job) return contestant;

  timing.first_call_seconds = seconds_per_call(*contestant.job, 1);
  if (const std::optional<std::string> error =
          (is_layer(work.routine) ? find_error_in_layer : find_error)(work, operands,
                                                                      contestant.job->result())) {
    throw std::runtime_error(*error);
  }
  timing.programs = contestant.job->programs();
  contestant.calls_per_turn =
      static_cast<int>(std::ceil(kTurnSeconds / seconds_per_call(*contestant.job, 1)));
  return contestant;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

std::vector<Timing> measure(const Case& work, const Libraries& libraries,
                            const Schedule& schedule) {
  const Operands operands = is_layer(work.routine) ? random_layer(work) : random_operands(work);
  std::vector<Timing> timings(libraries.size());
  std::vector<Contestant> contestants(libraries.size());
  for (std::size_t i = 0; i < libraries.size(); ++i) {
    try {
      contestants[i] = qualify(*libraries[i], work, operands, timings[i]);
    } catch (const std::exception& error) {
      timings[i].status = Timing::Status::kFailed;
      timings[i].failure = error.what();
    }
  }

  for (int round = 0; round < schedule.rounds; ++round) {
    for (Contestant& contestant : contestants) {
      if (!contestant.job) continue;
      std::this_thread::sleep_for(schedule.pause);
      seconds_per_call(*contestant.job,
                       1);  // Wakes its threads, and fills the caches with its data.
      contestant.turns.push_back(seconds_per_call(*contestant.job, contestant.calls_per_turn));
    }
  }

  for (std::size_t i = 0; i < libraries.size(); ++i) {
    if (!contestants[i].job) continue;
    timings[i].status = Timing::Status::kTimed;
    timings[i].seconds = median(contestants[i].turns);
  }
  return timings;
}

}  // namespace bench
