#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/internals.hpp"
#include "support/steering.hpp"

namespace test {

/// What CLBLAST_TEST_MATH asks for: tf32 or split.
clblast::Math math_of_run();

/// A queue on the default device. With no device it throws, so the test fails. It has the
/// `math_of_run`, and forces the shape that CLBLAST_TEST_TENSOR_SHAPE gives the index of.
clblast::Queue make_queue();

/// A queue in a new context that the library did not make.
clblast::Queue foreign_queue(cl_command_queue_properties properties = 0);

/// The queue planned for as a CPU and as a GPU, whichever it is.
std::vector<clblast::Queue> in_both_shapes(const clblast::Queue& queue);

/// The queue with each kind of product kernel forced: packed, tiled and direct. If the run forces
/// a tensor shape for the type, that takes their places.
std::vector<clblast::Queue> with_each_product_kernel(const clblast::Queue& queue,
                                                     clblast::detail::Format type,
                                                     std::int64_t slices = 1);

/// The queue with each shape for tensor cores forced, or the one that the run forces. On a device
/// that cannot use them there are none, and it checks that the planner keeps off them.
std::vector<clblast::Queue> with_each_tensor_shape(const clblast::Queue& queue,
                                                   clblast::detail::Format type);

clblast::detail::Context& context_of(const clblast::Queue& queue);

/// A different number for each format, from 0 to 5, with which a quick run shares out its cases.
constexpr std::size_t index_of(clblast::detail::Format format) {
  const auto& all = clblast::detail::kElementFormats;
  return static_cast<std::size_t>(std::find(all.begin(), all.end(), format) - all.begin());
}

/// Whether CLBLAST_TEST_FULL asks for every combination instead of a cover of them.
bool is_full_run();

/// Whether Oclgrind runs the kernels, which only has time for small problems.
bool is_simulated();

/// An event that holds work back until it is opened, at the latest when it goes out of scope.
class Gate {
 public:
  explicit Gate(const clblast::Queue& queue);
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() { open(); }

  void open();
  [[nodiscard]] const cl::Event& event() const { return event_; }

 private:
  cl::Event event_;
  bool is_open_ = false;
};

class ScopedScratchLimit {
 public:
  explicit ScopedScratchLimit(std::int64_t bytes) { clblast::set_scratch_limit(bytes); }
  ScopedScratchLimit(const ScopedScratchLimit&) = delete;
  ScopedScratchLimit& operator=(const ScopedScratchLimit&) = delete;
  ~ScopedScratchLimit() { clblast::detail::scratch_cap = before_; }

 private:
  std::int64_t before_ = clblast::scratch_limit();
};

/// A rows x cols matrix in a new buffer, with `value` everywhere.
template <class T>
clblast::MatrixView<T> filled(const clblast::Queue& queue, std::int64_t rows, std::int64_t cols,
                              T value) {
  return clblast::Buffer<T>(queue, std::vector<T>(static_cast<std::size_t>(rows * cols), value))
      .matrix(rows, cols, clblast::Layout::kColMajor);
}

/// The elements in column-major order.
template <class T>
auto contents(const clblast::Queue& queue, const clblast::MatrixView<T>& matrix) {
  return matrix.read(queue, clblast::Layout::kColMajor);
}

}  // namespace test
