#include "tune/tuner.hpp"

#include <algorithm>
#include <cstddef>
#include <iomanip>
#include <sstream>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>
#include <clblast/detail/base/clock.hpp>

#include "tune/device_bench.hpp"
#include "tune/profile_file.hpp"
#include "tune/search.hpp"
#include "tune/space.hpp"

namespace tune {
namespace {

/// What the search of one kernel found.
struct Entry {
  TunedKernel kernel;
  Finding found;
  bool started_from_profile;
};

std::string summary_of(const Entry& entry) {
  const Finding& found = entry.found;
  std::ostringstream text;
  text << std::fixed << std::setprecision(2);
  if (found.best != kDefault) {
    text << "; best " << kTunedKernelNames.at(static_cast<std::size_t>(entry.kernel)) << ' '
         << text_of(entry.kernel, found.best) << " at " << found.over_default
         << " of the default's speed";
  }
  if (entry.started_from_profile) text << ", " << found.over_start << " of the profile's";
  text << "; " << found.tried << " tried";
  if (found.wrong > 0) text << ", " << found.wrong << " WRONG";
  if (found.not_run > 0) text << ", " << found.not_run << " did not run";
  if (!found.is_complete) text << ", cut short";
  return text.str();
}

class Tuner {
 public:
  Tuner(const Order& order, const clblast::Queue& queue)
      : order_(order), queue_(queue), profile_(order.path, queue_.device()) {}

  bool run() {
    order_.report(concat({"Tuning ", queue_.device().name(), " into ", order_.path}));
    std::string unreached;
    bool has_worked = true;
    for (const Job& job : order_.jobs) {
      if (needs_fp64(job.type) && !queue_.device().supports<double>()) continue;
      if (!goes_on(job, end_)) {
        unreached += concat({unreached.empty() ? "" : ", ", title_of(job)});
        continue;
      }
      try {
        order_.report(concat({title_of(job), ": ", tune(job)}));
      } catch (const clblast::Error& error) {
        order_.report(concat({title_of(job), ": FAILED: ", error.what()}));
        has_worked = false;
      }
    }
    if (!unreached.empty()) order_.report(concat({"Not reached: ", unreached}));
    return has_worked;
  }

 private:
  /// Leaves time for one more candidate and a job's final check, each as slow as the usual one.
  bool goes_on(const Job& job, double deadline) {
    const double now = seconds_now();
    is_stopped_ = is_stopped_ || !order_.goes_on(1 - (end_ - now) / order_.seconds, title_of(job));
    return !is_stopped_ && now < std::min(deadline, end_ - 2 * candidate_seconds_);
  }

  /// A job may take an equal share of the time that is left, as if at most eight were left. It is
  /// counted from the job's last improvement, and shared among the kernels still to be searched.
  [[nodiscard]] double deadline_for(const Job& job, std::size_t kernels_left) const {
    constexpr Index kMostShares = 8;
    const Index shares = std::min<Index>(&order_.jobs.back() - &job + 1, kMostShares);
    const double now = seconds_now();
    return now + (end_ - now) / as_double(shares) / static_cast<double>(kernels_left);
  }

  /// The job's line is that of the fastest kernel, if that beats the default.
  std::string tune(const Job& job) {
    DeviceBench bench(queue_, job);
    const std::vector<TunedKernel> kernels = bench.kernels();
    if (kernels.empty()) return "the device's limits leave nothing to tune";
    if (bench.check(kDefault, false) != Verdict::kRight)
      fail(clblast::StatusCode::kUnknownError, {"the default is not right; run clblast-info"});

    std::vector<Entry> entries;
    for (const TunedKernel kernel : kernels) {
      // A line that is there must be timed, or it could not be kept.
      if (!entries.empty() && !goes_on(job, end_) && profile_.get(kernel, job) == kDefault)
        continue;
      entries.push_back(
          search(bench, job, kernel, kernel != kernels.front(), kernels.size() - entries.size()));
    }
    const auto gain = [](const Entry& entry) {
      return entry.found.beats_default ? entry.found.over_default : 0;
    };
    const Entry& winner = *std::max_element(
        entries.begin(), entries.end(),
        [&](const Entry& one, const Entry& other) { return gain(one) < gain(other); });
    std::string summary = gain(winner) > 0 ? "tuned" : "the default stays";
    for (const Entry& entry : entries) {
      profile_.set(entry.kernel, job,
                   &entry == &winner && gain(entry) > 0 ? entry.found.best : kDefault);
      summary += summary_of(entry);
    }
    return summary;
  }

  Entry search(DeviceBench& bench, const Job& job, TunedKernel kernel, bool is_rival,
               std::size_t kernels_left) {
    bench.select(kernel);
    const Space space(kernel, job.type, target_of(Internals::of(queue_)).device);
    double deadline = deadline_for(job, kernels_left);
    double last_asked = seconds_now();
    Search search(bench, space, [&](bool has_improved) {
      const double before = std::exchange(last_asked, seconds_now());
      candidate_seconds_ = (candidate_seconds_ + last_asked - before) / 2;
      if (has_improved) deadline = deadline_for(job, kernels_left);
      return goes_on(job, deadline);
    });
    const Parameters given = profile_.get(kernel, job);
    return {kernel, search.run(given, space.planned(job.shape, bench.first_sizes()), is_rival),
            given != kDefault};
  }

  const Order& order_;
  double end_ = seconds_now() + order_.seconds;
  clblast::Queue queue_;
  ProfileFile profile_;
  double candidate_seconds_ = 0;
  bool is_stopped_ = false;
};

}  // namespace

bool run(const Order& order, const clblast::Queue& queue) { return Tuner(order, queue).run(); }

}  // namespace tune
