#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>

namespace clblast::inline v1::detail {

/// A step of a blocked substitution: solve for the unknowns `leaf`, then take the unknowns
/// `solved`, which end with those, out of the rows `pending`. That is empty in the last step.
struct SolveStep {
  Span leaf;
  Span solved;
  Span pending;
};

/// The steps are those of halving the triangle recursively, so most of the work is in a few large
/// products. Leaves start at multiples of `leaf_size` in both directions, which keeps them aligned.
constexpr SolveStep solve_step(Index step, Index size, Index leaf_size, bool is_backward) {
  const Index leaves = ceil_div(size, leaf_size);
  const auto span_of_steps = [&](Index first, Index end) {
    end = std::min(end, leaves);
    const Index low = std::min((is_backward ? leaves - end : first) * leaf_size, size);
    const Index high = std::min((is_backward ? leaves - first : end) * leaf_size, size);
    return Span{low, high - low};
  };
  const Index done = step + 1;
  const Index half = done & -done;
  return {span_of_steps(step, done), span_of_steps(done - half, done),
          span_of_steps(done, done + half)};
}

}  // namespace clblast::inline v1::detail
