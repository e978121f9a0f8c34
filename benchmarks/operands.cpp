#include "operands.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>

#include "with_element.hpp"

namespace bench {
namespace {

/// A long array repeats its start, since drawing all of it would take longer than the timing. The
/// period is prime, so no row or tile of a matrix repeats another.
template <class T, class Generator>
Bytes generate(std::int64_t count, Generator next) {
  constexpr std::size_t kPeriod = 2'000'003 * sizeof(T);
  Bytes bytes(static_cast<std::size_t>(count) * sizeof(T));
  for (std::size_t at = 0; at < std::min(bytes.size(), kPeriod); at += sizeof(Part<T>)) {
    const auto part = static_cast<Part<T>>(next());
    std::memcpy(&bytes[at], &part, sizeof(part));
  }
  for (std::size_t at = kPeriod; at < bytes.size(); at += kPeriod)
    std::memcpy(&bytes[at], bytes.data(), std::min(kPeriod, bytes.size() - at));
  return bytes;
}

}  // namespace

Operands random_operands(const Case& work) {
  return with_element(work.type, [&]<class T>(T) {
    // Knuth's constants. A Mersenne twister would take longer than the timing.
    std::linear_congruential_engine<std::uint64_t, 6364136223846793005, 1442695040888963407, 0>
        random;
    const auto uniform = [&] {
      return static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63;
    };
    const double scale = work.is_triangular() ? 1 / static_cast<double>(work.m) : 1;
    const Sizes sizes = work.sizes();
    Operands operands{
        generate<T>(sizes.a, [&] { return scale * uniform(); }), generate<T>(sizes.b, uniform),
        work.updates_c() ? generate<T>(sizes.c, uniform)
                         : generate<T>(sizes.c, std::numeric_limits<float>::quiet_NaN)};
    for (std::int64_t i = 0; work.is_triangular() && i < work.m; ++i) {
      const T pivot(uniform() < 0 ? -1.0F : 1.0F);
      std::memcpy(&operands.a[static_cast<std::size_t>(i + i * work.m) * sizeof(T)], &pivot,
                  sizeof(T));
    }
    // The lower triangle is then that of a positive definite matrix.
    for (std::int64_t i = 0; work.routine == Routine::kPotrf && i < work.m * work.batch; ++i) {
      const T pivot(2 * static_cast<float>(work.m));
      std::memcpy(&operands.a[static_cast<std::size_t>(i % work.m + i * work.m) * sizeof(T)],
                  &pivot, sizeof(T));
    }
    return operands;
  });
}

}  // namespace bench
