#pragma once

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/core/problems/storage.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>

namespace clblast::inline v1::detail {

struct Context;
class ProgramBuilder;

/// More than any estimate of a cost. It is finite, since -ffast-math makes infinity undefined.
inline constexpr double kProhibitiveCost = 1e100;

/// The bid of a back end that has no cost model. Any estimate beats it.
inline constexpr double kUnestimatedCost = 1e50;

/// About what the host takes to enqueue a launch. Each further launch of a call costs that much,
/// and a kernel that is quicker gains nothing, so the search for a better one ends there.
inline constexpr double kLaunchCycles = 9600;

/// A back end's offer to compute a product.
struct Candidate {
  /// The estimated time, which only ranks the candidates for one device. The unit is a cycle of a
  /// compute unit that does 128 float multiply-adds in it. With the default, the back end declines.
  double cycles = kProhibitiveCost;
  Parameters shape{};  ///< Only the back end knows what these mean.
  Index slices = 1;    ///< Into how many parts the sum over k is split, at most.
  /// For `explain`: why it is this kernel, or why the back end declines. If it is null, the reason
  /// is the one for which the earlier back ends were passed over.
  const char* reason = nullptr;
  Index whole_tiles = 0;  ///< How many of the first tiles are not split. See tile_schedule.hpp.
  Index longest_sum = kMaxIndex;  ///< The most terms that one accumulator takes, if that is known.
};

/// One way to compute matrix products, and so all of level 3. `plan_gemm` asks each back end for a
/// candidate, and has the cheapest one planned. In the problems that a back end sees, no size is
/// zero and C is column-major: a row-major C arrives transposed, with the factors exchanged.
class Backend {
 public:
  /// Its best candidate within the limits of the device, and of the scratch that `plan` has left.
  [[nodiscard]] virtual Candidate choose(const PlanBuilder& plan,
                                         const GemmProblem& problem) const = 0;

  /// A lower bound on that candidate's cycles, for a back end whose choice takes time.
  [[nodiscard]] virtual double least_cycles(const DeviceFacts& /*device*/,
                                            const GemmProblem& /*problem*/) const {
    return 0;
  }

  /// Adds the candidate's launches, including any that pack a factor. It returns false if they do
  /// not fit in scratch. `spare_cycles` is the candidate's lead over the next best, which is the
  /// most that it should spend on fitting, such as by packing a factor in several panels.
  [[nodiscard]] virtual bool plan(PlanBuilder plan, const GemmProblem& problem,
                                  const Candidate& candidate, double spare_cycles) const = 0;

  /// Plans a product of storage formats, or one with scales, and returns true, if it has a kernel
  /// that takes all of it as it is. Here C may have any layout.
  [[nodiscard]] virtual bool plan_storage(PlanBuilder /*plan*/,
                                          const StorageProduct& /*problem*/) const {
    return false;
  }

  /// Gives the program to run, if that is not just what the driver compiled from the source.
  [[nodiscard]] virtual cl::Program finish_build(const ProgramBuilder& /*builder*/,
                                                 const cl::Program& compiled) const {
    return compiled;
  }

  /// Runs before the first use of a vendor-specific variant, on a queue of its own. If it throws an
  /// Error, the kernel is withdrawn and the call is planned again.
  virtual void check_known_answer(const char* /*caller*/, const Launch& /*launch*/,
                                  Context& /*context*/, cl_command_queue /*queue*/) const {}

  /// Whether its kernels have never run on the hardware that they are for. They must then get a
  /// known answer right on every driver, even if the user has turned such checks off.
  [[nodiscard]] virtual bool is_unproven() const { return false; }

 protected:
  ~Backend() = default;  // Back ends are constants, and are never deleted.
};

}  // namespace clblast::inline v1::detail
