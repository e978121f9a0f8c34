#include <array>
#include <cstddef>
#include <cstdint>
#include <random>

#include "support/cases/level2_cases.hpp"
#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

enum class Update { kGer, kGerc, kSyr, kHer, kSyr2, kHer2 };

struct UpdateCase {
  Update routine = Update::kGer;
  std::int64_t m = 1;
  std::int64_t n = 1;
  Level2Placements placements{};
  Pattern pattern{};
  Exact alpha{2, -1};
  bool device_scalar = false;
  Data data = Data::kIntegers;
};

template <class T, class Alpha, class RealAlpha>
Event call(const Queue& queue, Update routine, const Alpha& alpha, const RealAlpha& real_alpha,
           const VectorView<T>& x, const VectorView<T>& y, PlacedMatrix<T>& a) {
  if (routine == Update::kGer) return ger(queue, alpha, x, y, a.view());
  if (routine == Update::kGerc) return gerc(queue, alpha, x, y, a.view());
  if (routine == Update::kSyr) return syr(queue, alpha, x, a.triangle());
  if (routine == Update::kHer) return her(queue, real_alpha, x, a.triangle());
  if (routine == Update::kSyr2) return syr2(queue, alpha, x, y, a.triangle());
  return her2(queue, alpha, x, y, a.triangle());
}

template <class T>
void check_update(const Queue& queue, const UpdateCase& work) {
  const Update routine = work.routine;
  INFO("routine " << static_cast<int>(routine) << ", " << work.m << " x " << work.n << ", "
                  << work.pattern);
  const bool is_hermitian = routine == Update::kHer || routine == Update::kHer2;
  const bool conjugates = is_hermitian || routine == Update::kGerc;
  const auto alpha = narrowed<Scalar<T>>(routine == Update::kHer ? work.alpha.real() : work.alpha);
  std::mt19937 random(static_cast<unsigned>(work.m + 1000 * work.n));
  HostMatrix host_x = make_matrix<T>(work.m, 1, work.data, random);
  HostMatrix host_y = make_matrix<T>(work.n, 1, work.data, random);
  if (routine == Update::kSyr || routine == Update::kHer) host_y = host_x;
  HostMatrix host_a = make_matrix<T>(work.m, work.n, work.data, random);
  if (is_hermitian) host_a = expanded(host_a, work.pattern, Symmetry::kHermitian);

  ReferenceResult expected =
      reference_gemm(widened(alpha), host_x, transpose(host_y, conjugates), 1, host_a);
  if (routine >= Update::kSyr2) {
    add_product(expected, conjugates ? std::conj(widened(alpha)) : widened(alpha), host_y,
                transpose(host_x, conjugates));
  }
  keep_stored(expected, work.m, work.pattern);
  if (work.alpha == Exact(0)) {
    poison(host_x);
    poison(host_y);
  } else if (is_hermitian) {
    poison_imaginary_diagonal(host_a);
  }

  PlacedMatrix<T> x(queue, host_x, work.placements.x, poison<T>());
  PlacedMatrix<T> y(queue, host_y, work.placements.y, poison<T>());
  PlacedMatrix<T> a(queue, host_a, work.placements.a, guard<T>(), work.pattern);
  const Buffer<Scalar<T>> scalar(queue, {alpha});
  const Buffer<Real<T>> real(queue, {std::real(alpha)});
  const Event done = work.device_scalar ? call(queue, routine, scalar.scalar(0), real.scalar(0),
                                               x.view().col(0), y.view().col(0), a)
                                        : call(queue, routine, alpha, std::real(alpha),
                                               x.view().col(0), y.view().col(0), a);
  const Contents actual = a.read(queue.after(done));
  check_result(rounding_of<T>(), actual, expected, work.m, 2, work.data);
  for (std::size_t i = 0; is_hermitian && i < actual.elements.size();
       i += static_cast<std::size_t>(work.m) + 1)
    REQUIRE(actual.elements[i].imag() == 0);
}

TEMPLATE_TEST_CASE("ger and gerc", "[rank update]", ALL_ELEMENT_TYPES) {
  for_level2_placements<TestType>([](const Queue& queue, const Level2Placements& placements) {
    for (const auto [m, n] :
         {std::array<std::int64_t, 2>{0, 4}, {1, 1}, {3, 300}, {64, 16}, {1100, 9}}) {
      check_update<TestType>(queue, {Update::kGer, m, n, placements});
      check_update<TestType>(queue, {.routine = Update::kGerc,
                                     .m = m,
                                     .n = n,
                                     .placements = placements,
                                     .device_scalar = true});
    }
  });
}

TEMPLATE_TEST_CASE("syr, her, syr2 and her2", "[rank update]", ALL_ELEMENT_TYPES) {
  for_level2_placements<TestType>([](const Queue& queue, const Level2Placements& placements) {
    for (const Pattern& pattern : triangle_patterns()) {
      for (const Update routine : {Update::kSyr, Update::kHer, Update::kSyr2, Update::kHer2}) {
        for (const std::int64_t n : {0, 1, 6, 45})
          check_update<TestType>(queue, {.routine = routine,
                                         .m = n,
                                         .n = n,
                                         .placements = placements,
                                         .pattern = pattern,
                                         .device_scalar = n == 6});
      }
      check_update<TestType>(queue, {.routine = Update::kHer2,
                                     .m = 70,
                                     .n = 70,
                                     .placements = placements,
                                     .pattern = pattern,
                                     .data = Data::kRandom});
    }
  });
}

TEST_CASE("her2 over several tiles", "[rank update]") {
  for (const Pattern& pattern : triangle_patterns()) {
    check_update<ComplexFloat>(in_both_shapes(make_queue()).back(),
                               {Update::kHer2, 600, 600, {}, pattern});
  }
}

TEST_CASE("a rank update with alpha = 0 does not read its vectors", "[rank update]") {
  for (const bool on_device : {false, true}) {
    check_update<float>(make_queue(), {Update::kGer, 20, 30, {}, {}, 0, on_device});
    check_update<ComplexFloat>(
        make_queue(), {Update::kHer2, 20, 20, {}, triangle_patterns().front(), 0, on_device});
  }
}

}  // namespace
}  // namespace test
