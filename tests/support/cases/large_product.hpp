#pragma once

#include <cstdint>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {

/// C = A A + C on ones, at a size for which a chip with wgmma takes that.
class LargeProduct {
 public:
  explicit LargeProduct(const clblast::Queue& queue)
      : a_(filled(queue, kSize, kSize, clblast::Half(1))),
        c_(filled(queue, kSize, kSize, clblast::Half(1))) {}

  [[nodiscard]] clblast::Event enqueue(const clblast::Queue& queue) const {
    return gemm(queue, 1, a_, a_, 1, c_);
  }

  [[nodiscard]] clblast::KernelChoice choice(const clblast::Queue& queue) const {
    const std::vector<clblast::KernelChoice> choices =
        explain(queue, [&](const clblast::Queue& q) { return enqueue(q); });
    REQUIRE(!choices.empty());
    return choices.front();
  }

  /// Also shows that nothing else has added to C.
  void check_once(const clblast::Queue& queue) const {
    enqueue(queue).wait();
    CHECK((contents(queue, c_) == std::vector<clblast::Half>(kSize * kSize, kSize + 1)));
  }

 private:
  static constexpr std::int64_t kSize = 1024;

  clblast::MatrixView<clblast::Half> a_;
  clblast::MatrixView<clblast::Half> c_;
};

}  // namespace test
