#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <type_traits>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/placed_matrix.hpp"
#include "support/queues.hpp"

namespace test {

/// Small integers on the device and on the host. Its margins hold 2^13, which would show in a
/// result.
template <class T>
class PlacedVector {
 public:
  PlacedVector(const clblast::Queue& queue, std::int64_t size, Placement placement,
               std::mt19937& random)
      : host_(make_matrix<T>(size, 1, Data::kIntegers, random)),
        device_(queue, host_, placement, T(8192)) {}

  clblast::VectorView<T> view() { return device_.view().col(0); }
  [[nodiscard]] const std::vector<Exact>& host() const { return host_.elements; }

  /// Checks that the device now holds `formula(i)`, rounded, and expects that from here on.
  template <class Formula>
  void check_became(const clblast::Queue& queue, Formula formula) {
    for (std::size_t i = 0; i < host().size(); ++i)
      host_.elements[i] = widened(narrowed<T>(formula(i)));
    const auto actual = device_.read(queue);
    const bool is_right = actual.elements == host();
    CHECK(is_right);
    CHECK(actual.damaged_margins == 0);
  }

 private:
  HostMatrix host_;
  PlacedMatrix<T> device_;
};

/// Calls `check(queue, placement, size)` for the CPU's and the GPU's shape of a kernel, with sizes
/// around a chunk, a group and a launch. Each placement is a program, so a quick run takes one for
/// each shape, by turns for the types T, and both shapes only for float and its complex.
template <class T, class Check>
void for_vector_cases(Check check) {
  constexpr std::array<Placement, 3> kPlacements{
      {{Order::kColumns, true}, {Order::kColumns, false, true}, {Order::kScattered}}};
  auto turn = index_of(clblast::detail::kFormatOf<T>);
  std::vector<clblast::Queue> queues = in_both_shapes(make_queue());
  if (!is_full_run() && sizeof(T) != (clblast::ComplexElement<T> ? 2 : 1) * sizeof(float))
    queues = {std::is_same_v<T, double> || std::is_same_v<T, clblast::Half> ? queues.front()
                                                                            : queues.back()};
  for (const clblast::Queue& queue : queues) {
    for (std::size_t i = 0; i < (is_full_run() ? kPlacements.size() : 1); ++i) {
      const Placement placement = kPlacements.at(turn++ % kPlacements.size());
      for (const std::int64_t size : {0, 2, 3, 4, 15, 16, 17, 1023, 1025, 4099, 70001}) {
        INFO(size << " elements, " << placement << ", turn " << turn);
        check(queue, placement, size);
      }
    }
  }
}

}  // namespace test
