#include "tune/tuner.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

#include <clblast/clblast.hpp>
#include <clblast/detail/base/clock.hpp>

#include "tune/device_bench.hpp"
#include "tune/profile_file.hpp"
#include "tune/search.hpp"
#include "tune/space.hpp"

namespace tune {
namespace {

std::string summary_of(TunedKernel kernel, const Finding& found, bool started_from_profile) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(2);
  text << (found.beats_default ? "tuned" : "the default stays");
  if (found.best != kDefault) {
    text << "; best " << text_of(kernel, found.best) << " at " << found.over_default
         << " of the default's speed";
  }
  if (started_from_profile) text << ", " << found.over_start << " of the profile's";
  text << "; " << found.tried << " tried";
  if (found.wrong > 0) text << ", " << found.wrong << " WRONG";
  if (found.not_run > 0) text << ", " << found.not_run << " did not run";
  if (!found.is_complete) text << ", cut short";
  return text.str();
}

class Tuner {
 public:
  explicit Tuner(const Order& order)
      : order_(order), queue_(clblast::default_device()), profile_(order.path, queue_.device()) {}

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

  /// A job may take half of the time that is left, counted from its last improvement.
  [[nodiscard]] double deadline_for(const Job& job) const {
    return &job == &order_.jobs.back() ? end_ : (seconds_now() + end_) / 2;
  }

  std::string tune(const Job& job) {
    DeviceBench bench(queue_, job);
    if (!bench.kernel()) return "the device's limits leave nothing to tune";
    const TunedKernel kernel = *bench.kernel();
    if (bench.check(kDefault, false) != Verdict::kRight)
      fail(clblast::StatusCode::kUnknownError, {"the default is not right; run clblast-info"});

    const Space space(kernel, job.type, target_of(Internals::of(queue_)).device);
    double deadline = deadline_for(job);
    double last_asked = seconds_now();
    Search search(bench, space, [&](bool has_improved) {
      const double before = std::exchange(last_asked, seconds_now());
      candidate_seconds_ = (candidate_seconds_ + last_asked - before) / 2;
      if (has_improved) deadline = deadline_for(job);
      return goes_on(job, deadline);
    });
    const Parameters given = profile_.get(kernel, job);
    const Finding found = search.run(given, space.planned(job.shape, bench.first_sizes()));
    profile_.set(kernel, job, found.beats_default ? found.best : kDefault);
    return summary_of(kernel, found, given != kDefault);
  }

  const Order& order_;
  double end_ = seconds_now() + order_.seconds;
  clblast::Queue queue_;
  ProfileFile profile_;
  double candidate_seconds_ = 0;
  bool is_stopped_ = false;
};

}  // namespace

bool run(const Order& order) { return Tuner(order).run(); }

}  // namespace tune
