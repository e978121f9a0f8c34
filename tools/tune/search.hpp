#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include <clblast/detail/plan/tuning.hpp>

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
  using Neighbours = std::function<std::vector<Parameters>(const Parameters&)>;

  /// Asked before each candidate, and told whether the last one was an improvement.
  using GoesOn = std::function<bool(bool has_improved)>;

  Search(Bench& bench, Neighbours neighbours, GoesOn goes_on)
      : bench_(bench), neighbours_(std::move(neighbours)), goes_on_(std::move(goes_on)) {}

  /// Starts from `given` if that works, else from `planned`, the default's own parameters.
  Finding run(const Parameters& given, const Parameters& planned) {
    Parameters start = given;
    if (given == kDefault || !is_right(given, false))
      start = is_right(planned, false) ? planned : kDefault;
    seen_ = {given, start};
    found_.best = start;
    climb();

    if (found_.best != start) found_.over_start = mean(speedups(found_.best, start, 3));
    Standing standing = against_default(found_.best, planned);
    if (!standing.wins && start == given && found_.best != given) {
      // A good line is not lost with a neighbour that only seemed better.
      if (const Standing of_given = against_default(given, planned); of_given.wins) {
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

  static double mean(const std::array<double, 2>& pair) { return std::sqrt(pair[0] * pair[1]); }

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

  /// A move that helped is made again, and the climb ends after a whole round that did not help.
  void climb() {
    std::vector<Parameters> around = neighbours_(found_.best);
    bool has_improved = false;
    for (std::size_t move = 0, in_vain = 0; in_vain < around.size();) {
      const Parameters candidate = around[move];
      if (!seen_.contains(candidate)) {
        if (!goes_on_(has_improved)) return;
        seen_.insert(candidate);
        has_improved = is_right(candidate, false) && is_faster(candidate);
        if (has_improved) {
          found_.best = candidate;
          around = neighbours_(candidate);
          in_vain = 0;
          continue;
        }
      }
      ++in_vain;
      move = (move + 1) % around.size();
    }
    found_.is_complete = true;
  }

  bool is_right(const Parameters& candidate, bool is_final) {
    const Verdict verdict = bench_.check(candidate, is_final);
    found_.tried += is_final ? 0 : 1;
    found_.wrong += verdict == Verdict::kWrong ? 1 : 0;
    found_.not_run += verdict == Verdict::kDoesNotRun ? 1 : 0;
    return verdict == Verdict::kRight;
  }

  /// Only a close call is timed for long.
  bool is_faster(const Parameters& candidate) {
    const double glimpse = mean(speedups(candidate, found_.best, 1));
    if (glimpse < 1 / kBeyondDoubt) return false;
    const double closer = mean(speedups(candidate, found_.best, glimpse > kBeyondDoubt ? 1 : 3));
    if (std::min(glimpse, closer) > kBeyondDoubt) return true;
    return closer >= kWorthMoving && mean(speedups(candidate, found_.best, 5)) >= kWorthMoving;
  }

  /// The median of each sample's speedups. Slow calls need fewer rounds.
  std::array<double, 2> speedups(const Parameters& candidate, const Parameters& other, int rounds) {
    constexpr double kEnoughSeconds = 2;
    std::array<std::vector<double>, 2> ratios;
    for (double spent = 0; rounds-- > 0 && spent < kEnoughSeconds;) {
      const std::array<double, 2> theirs = bench_.seconds(other);
      const std::array<double, 2> ours = bench_.seconds(candidate);
      for (std::size_t i = 0; i < 2; ++i) {
        ratios.at(i).push_back(theirs.at(i) / ours.at(i));
        spent += theirs.at(i) + ours.at(i);
      }
    }
    for (std::vector<double>& sample : ratios) std::sort(sample.begin(), sample.end());
    const std::size_t middle = (ratios[0].size() - 1) / 2;
    return {ratios[0][middle], ratios[1][middle]};
  }

  Bench& bench_;
  Neighbours neighbours_;
  GoesOn goes_on_;
  std::set<Parameters> seen_;
  Finding found_;
};

}  // namespace tune
