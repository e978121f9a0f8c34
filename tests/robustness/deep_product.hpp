#pragma once

#include <clblast.h>

#include <cstddef>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"

namespace test {

/// 400 x 400 x 1,100,000 with both factors in `factors`, through either API.
inline void deep_product(const clblast::Queue& q, clblast::Buffer<float>& factors,
                         clblast::Buffer<float>& c, bool is_typed) {
  using namespace clblast;
  const auto a = factors.matrix(400, factors.size() / 400, Layout::kColMajor);
  if (is_typed) {
    gemm(q, 1, a, transposed(a), 0, c.matrix(400, 400, Layout::kColMajor));
    return;
  }
  cl_command_queue queue = q.native().get();
  CHECK(Gemm(Layout::kColMajor, Transpose::kNo, Transpose::kYes, 400, 400,
             static_cast<std::size_t>(a.cols()), 1.0F, a.native().get(), 0, 400, a.native().get(),
             0, 400, 0.0F, c.native().get(), 0, 400, &queue) == StatusCode::kSuccess);
}

}  // namespace test
