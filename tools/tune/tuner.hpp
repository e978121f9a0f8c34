#pragma once

#include <functional>
#include <string>
#include <vector>

#include <clblast/queue.hpp>

#include "tune/job.hpp"

namespace tune {

struct Order {
  std::vector<Job> jobs;
  double seconds = 60;
  std::string path = "clblast.profile";

  /// Told of the share of the time that is spent and the job at hand, before each candidate. False
  /// stops the tuner, which still keeps what it has found.
  std::function<bool(double spent, const std::string& job)> goes_on;

  /// Given a line for each job.
  std::function<void(const std::string&)> report;
};

/// Tunes the queue's device, starting from the profile at the path if there is one. False if a job
/// failed.
bool run(const Order& order, const clblast::Queue& queue);

}  // namespace tune
