#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <clblast/detail/runtime/profiles/tuning.hpp>

#include "tune/space.hpp"

namespace tune {

using clblast::detail::Parameters;

/// Stands for the planner's own choice.
inline constexpr Parameters kDefault{};

enum class Verdict { kRight, kWrong, kDoesNotRun };

/// Runs candidates on the two samples of a job.
class Bench {
 public:
  virtual ~Bench() = default;

  /// `is_final` asks for another program, with every operand unaligned and the factors transposed.
  virtual Verdict check(const Parameters& candidate, bool is_final) = 0;

  /// Of one call on each sample.
  virtual std::array<double, 2> seconds(const Parameters& candidate) = 0;
};

struct Finding {
  Parameters best = kDefault;
  double over_default = 1;  ///< The best one's speed.
  double over_start = 1;
  bool beats_default = false;
  bool is_complete = false;  ///< No neighbour of the best is left untried.
  int tried = 0;
  int wrong = 0;
  int not_run = 0;
};

/// Climbs from neighbour to faster neighbour. A device's speed drifts, so two candidates are always
/// timed in turns.
class Search {
 public:
  /// Asked before each candidate, and told whether the last one was an improvement.
  using GoesOn = std::function<bool(bool has_improved)>;

  Search(Bench& bench, const Space& space, GoesOn goes_on)
      : bench_(bench), space_(space), goes_on_(std::move(goes_on)) {}

  /// Starts from `given` if that works, else from `planned`, the planner's own parameters for this
  /// kernel. Those are the default too, unless this kernel `is_rival` to the default one.
  Finding run(const Parameters& given, const Parameters& planned, bool is_rival = false) {
    const Parameters as_default = is_rival ? kDefault : planned;
    Parameters start = given;
    if (given == kDefault || !is_right(given, false))
      start = is_right(planned, false) ? planned : kDefault;
    seen_ = {given, start};
    found_.best = start;
    found_.is_complete = leap() && climb();

    if (found_.best != start) found_.over_start = mean(speedups(found_.best, start, 3));
    Standing standing = against_default(found_.best, as_default);
    if (!standing.wins && start == given && found_.best != given) {
      // A good line is not lost with a neighbour that only seemed better.
      if (const Standing of_given = against_default(given, as_default); of_given.wins) {
        found_.best = given;
        found_.over_start = 1;
        standing = of_given;
      }
    }
    found_.over_default = standing.speedup;
    found_.beats_default = standing.wins;
    return found_;
  }

 private:
  static constexpr double kWorthMoving = 1.01;
  static constexpr double kWorthKeeping = 1.03;
  static constexpr double kBeyondDoubt = 1.25;
  static constexpr double kEnoughSeconds = 2;  ///< For a comparison: slow calls get fewer rounds.

  static double mean(const std::array<double, 2>& pair) { return std::sqrt(pair[0] * pair[1]); }

  enum class Outcome { kTaken, kPassedOver, kStopped };

  struct Standing {
    double speedup = 1;
    bool wins = false;
  };

  Standing against_default(const Parameters& candidate, const Parameters& planned) {
    if (candidate == kDefault || candidate == planned) return {};
    const std::array<double, 2> ratios = speedups(candidate, kDefault, 9);
    const double speedup = mean(ratios);
    const bool loses_nowhere = std::min(ratios[0], ratios[1]) >= 1 / kWorthKeeping;
    return {speedup, speedup >= kWorthKeeping && loses_nowhere && is_right(candidate, true)};
  }

  /// Poor parameters are slow to time and many moves from good ones, so the middle of the space is
  /// tried first. False if stopped.
  bool leap() {
    const std::optional<Parameters> middle = space_.middle();
    return !middle || consider(*middle) != Outcome::kStopped;
  }

  /// A move that helped is made again, and the climb ends after a whole round that did not help.
  /// False if stopped.
  bool climb() {
    std::vector<Parameters> around = space_.neighbours(found_.best);
    for (std::size_t move = 0, in_vain = 0; in_vain < around.size();) {
      const Outcome outcome = consider(around[move]);
      if (outcome == Outcome::kStopped) return false;
      if (outcome == Outcome::kTaken) {
        around = space_.neighbours(found_.best);
        in_vain = 0;
      } else {
        ++in_vain;
        move = (move + 1) % around.size();
      }
    }
    return true;
  }

  Outcome consider(const Parameters& candidate) {
    if (seen_.contains(candidate)) return Outcome::kPassedOver;
    if (!goes_on_(has_improved_)) return Outcome::kStopped;
    seen_.insert(candidate);
    has_improved_ = is_right(candidate, false) && is_faster(candidate);
    if (!has_improved_) return Outcome::kPassedOver;
    found_.best = candidate;
    return Outcome::kTaken;
  }

  bool is_right(const Parameters& candidate, bool is_final) {
    const Verdict verdict = bench_.check(candidate, is_final);
    found_.tried += is_final ? 0 : 1;
    found_.wrong += verdict == Verdict::kWrong ? 1 : 0;
    found_.not_run += verdict == Verdict::kDoesNotRun ? 1 : 0;
    return verdict == Verdict::kRight;
  }

  /// A match that ends at a lead of three rounds, so only a close call on a noisy device is timed
  /// for long, and no stray timing decides it. A round that is beyond doubt counts twice.
  bool is_faster(const Parameters& candidate) {
    constexpr int kDecidingLead = 3;
    constexpr int kMostRounds = 15;
    int lead = 0;
    double spent = 0;
    for (int round = 0; round < kMostRounds && spent < kEnoughSeconds; ++round) {
      const double speedup = mean(time_round(candidate, found_.best, spent));
      const int weight = std::max(speedup, 1 / speedup) > kBeyondDoubt ? 2 : 1;
      lead += speedup >= kWorthMoving ? weight : -weight;
      if (std::abs(lead) >= kDecidingLead) break;
    }
    return lead > 0;
  }

  /// The candidate's speedup on each sample. Adds the seconds that it took to `spent`.
  std::array<double, 2> time_round(const Parameters& candidate, const Parameters& other,
                                   double& spent) {
    const std::array<double, 2> theirs = bench_.seconds(other);
    const std::array<double, 2> ours = bench_.seconds(candidate);
    spent += theirs[0] + theirs[1] + ours[0] + ours[1];
    return {theirs[0] / ours[0], theirs[1] / ours[1]};
  }

  /// The median of each sample's speedups.
  std::array<double, 2> speedups(const Parameters& candidate, const Parameters& other, int rounds) {
    std::array<std::vector<double>, 2> ratios;
    for (double spent = 0; rounds-- > 0 && spent < kEnoughSeconds;) {
      const std::array<double, 2> round = time_round(candidate, other, spent);
      for (std::size_t i = 0; i < 2; ++i) ratios.at(i).push_back(round.at(i));
    }
    for (std::vector<double>& sample : ratios) std::sort(sample.begin(), sample.end());
    const std::size_t middle = (ratios[0].size() - 1) / 2;
    return {ratios[0][middle], ratios[1][middle]};
  }

  Bench& bench_;
  const Space& space_;
  GoesOn goes_on_;
  std::set<Parameters> seen_;
  bool has_improved_ = false;
  Finding found_;
};

}  // namespace tune
