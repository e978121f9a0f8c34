#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "storage/weights.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test::storage {

/// Checks C = 3 A B - C from int8 to int32, with a C that no float could hold.
inline void check_integers(const Queue& q, Index m, Index n, Index k, bool b_runs_along_k = true) {
  constexpr std::int32_t kOld = 16'777'217;
  CAPTURE(m, n, k);
  const auto a = random_operand<std::int8_t>(q, m, k);
  const auto b = b_runs_along_k ? transposed(random_operand<std::int8_t>(q, n, k, 2))
                                : random_operand<std::int8_t>(q, k, n, 2);
  const auto c = filled<std::int32_t>(q, m, n, kOld);
  gemm(q, 3, a.view, b.view, -1, c);
  const std::vector<std::int32_t> found = contents(q, c);
  Index wrong = 0;
  // Of a large product it takes a sample, whose step is prime.
  for (Index i = 0; i < m * n; i += m * n > 100'000 ? 211 : 1) {
    std::int32_t wanted = -kOld;
    for (Index l = 0; l < k; ++l)
      wanted += 3 * static_cast<std::int32_t>(a.values.at(i % m, l) * b.values.at(l, i / m));
    if (found[static_cast<std::size_t>(i)] != wanted) ++wrong;
  }
  CHECK(wrong == 0);
  gemm(q, 0, a.view, b.view, 0, c);
  CHECK(contents(q, c) == std::vector<std::int32_t>(found.size(), 0));
}

}  // namespace test::storage
