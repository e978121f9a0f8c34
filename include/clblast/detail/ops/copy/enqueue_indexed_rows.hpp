#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/copy/indexed_rows.hpp>
#include <clblast/detail/ops/run.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_indexed_rows(const Stream& stream,
                                                    const IndexedRowsProblem& problem) {
  constexpr OperandName kIndices{"indices", StatusCode::kInvalidVectorX};
  const auto& [gathers, a, indices, b] = problem;
  const char* routine = gathers ? "gather" : "scatter";
  if (a.cols != b.cols || indices.rows != (gathers ? b : a).rows) {
    fail(StatusCode::kInvalidDimension,
         {routine, ": A is ", a.rows, "x", a.cols, " and B is ", b.rows, "x", b.cols, ", with ",
          indices.rows,
          " indices; they need equal numbers of columns, and an index for each row of ",
          gathers ? "B" : "A"});
  }
  const Checks checks(routine, stream);
  checks.arithmetic(a);
  checks.arithmetic(b);
  checks.input(kOperandA, *a.memory);
  checks.input(kIndices, *indices.memory);
  checks.output(kOperandB, b);
  checks.apart(kOperandB, b, kOperandA, a);
  checks.apart(kOperandB, b, kIndices, indices);
  return run({routine, a.format, {{"A", a}, {"B", b}}}, stream, plan_indexed_rows, problem);
}

}  // namespace clblast::inline v1::detail
