#include "layers/data.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>
#include <random>
#include <stdexcept>

#include <clblast/storage/formats.hpp>

#include "operands.hpp"
#include "with_element.hpp"

namespace bench {
namespace {

using Index = std::int64_t;

template <class T>
T read_at(const std::byte* field) {
  T value;
  std::memcpy(static_cast<void*>(&value), field, sizeof(T));
  return value;
}

/// Random blocks repeat after a prime number of them, since drawing all would take long.
template <class Block>
Bytes random_blocks(Index count, unsigned seed, auto adjust) {
  constexpr Index kPeriod = 100'003;
  std::minstd_rand random(seed);
  Bytes bytes(static_cast<std::size_t>(count) * sizeof(Block));
  const std::size_t drawn = static_cast<std::size_t>(std::min(count, kPeriod)) * sizeof(Block);
  for (std::size_t at = 0; at < drawn; ++at) bytes[at] = static_cast<std::byte>(random() >> 8);
  for (std::size_t at = 0; at < drawn; at += sizeof(Block)) adjust(&bytes[at]);
  for (std::size_t at = drawn; at < bytes.size(); at += drawn)
    std::memcpy(&bytes[at], bytes.data(), std::min(drawn, bytes.size() - at));
  return bytes;
}

/// A block starts with `scales` halves. Each keeps its random fraction, and gets this exponent.
template <class Block>
Bytes random_weights(const Case& work, int scales, int exponent) {
  if (work.k % Block::kWeights != 0)
    throw std::invalid_argument(work.name() + " needs a k of whole blocks");
  return random_blocks<Block>(work.m * work.k / Block::kWeights, 1, [=](std::byte* block) {
    for (int i = 0; i < scales; ++i)
      block[2 * i + 1] = static_cast<std::byte>((15 + exponent) << 2);
  });
}

double number_at(Type type, const Bytes& bytes, Index i) {
  return with_element(type, [&]<class T>(T) -> double {
    return std::real(
        static_cast<clblast::Scalar<T>>(read_at<T>(bytes.data() + i * Index{sizeof(T)})));
  });
}

double q4_k_weight(const std::byte* block, Index i) {
  const auto byte = [&](Index at) { return std::to_integer<int>(block[at]); };
  const Index run = i / 32;
  const int scale = run < 4 ? byte(4 + run) % 64 : byte(8 + run) % 16 + byte(run) / 64 * 16;
  const int minimum = run < 4 ? byte(8 + run) % 64 : byte(8 + run) / 16 + byte(4 + run) / 64 * 16;
  const int nibble = byte(16 + run / 2 * 32 + i % 32) >> run % 2 * 4 & 15;
  return double{read_at<clblast::Half>(block)} * scale * nibble -
         double{read_at<clblast::Half>(block + 2)} * minimum;
}

/// Element i of A, or of a B in the same format.
double stored_at(const Case& work, const Bytes& bytes, Index i) {
  const std::byte* data = bytes.data();
  switch (work.routine) {
    case Routine::kGemmInt8:
      return read_at<std::int8_t>(data + i);
    case Routine::kGemmFp8:
      return read_at<clblast::Float8E4M3>(data + i);
    case Routine::kGemmQ8:
      data += i / 32 * 34;
      return double{read_at<clblast::Half>(data)} * read_at<std::int8_t>(data + 2 + i % 32);
    case Routine::kGemmQ4:
      data += i / 32 * 18;
      return double{read_at<clblast::Half>(data)} *
             ((std::to_integer<int>(data[2 + i % 16]) >> i % 32 / 16 * 4 & 15) - 8);
    case Routine::kGemmQ4K:
      return q4_k_weight(data + i / 256 * 144, i % 256);
    default:
      return number_at(work.type, bytes, i);
  }
}

}  // namespace

Operands random_layer(const Case& work) {
  if (work.routine == Routine::kGroupedGemm) return random_operands(work);
  // The activations and the result are those of a layer with one weight.
  Operands operands{{},
                    random_operands({Routine::kGemmQ8, work.type, {1, work.n, work.k}}).b,
                    random_operands({Routine::kGemmQ8, work.type, {work.m, work.n, 1}}).c};
  if (work.routine == Routine::kGemmQ8)
    operands.a = random_weights<clblast::BlockQ8_0>(work, 1, -7);
  if (work.routine == Routine::kGemmQ4)
    operands.a = random_weights<clblast::BlockQ4_0>(work, 1, -3);
  if (work.routine == Routine::kGemmQ4K)
    operands.a = random_weights<clblast::BlockQ4_K>(work, 2, -9);
  if (is_quantised(work.routine)) return operands;

  const auto uniform = [&](std::byte* element) {
    const float number = static_cast<float>(read_at<std::int8_t>(element)) / 128;
    if (work.routine == Routine::kGemmFp8) *element = std::byte{clblast::Float8E4M3(number).bits()};
  };
  operands.a = random_blocks<std::byte>(work.m * work.k, 1, uniform);
  operands.b = random_blocks<std::byte>(work.n * work.k, 2, uniform);
  return operands;
}

std::vector<Index> group_bounds(const Case& work) {
  std::minstd_rand random;
  std::vector<Index> bounds{0};
  for (Index group = 0; group < work.batch; ++group) {
    const auto root = static_cast<Index>(random() % 100 + 1);
    bounds.push_back(bounds.back() + root * root);
  }
  const Index total = bounds.back();
  for (Index& bound : bounds) bound = bound * work.n / total;
  return bounds;
}

std::optional<std::string> find_error_in_layer(const Case& work, const Operands& operands,
                                               const Bytes& result) {
  constexpr int kSamples = 100;
  const bool is_exact = work.routine == Routine::kGemmInt8;
  const double roundoff = with_element(
      work.type, []<class T>(T) -> double { return std::numeric_limits<Part<T>>::epsilon() / 2; });
  // Decoded weights may be rounded to the type, and a matrix unit truncates its sums of FP8.
  // Math::kInt8 moves an activation by at most 1/254 of its block's largest, which for uniform
  // data is about 2^-8 of a typical one.
  const double of_terms = work.routine == Routine::kGemmFp8 ? 0x1p-10
                          : work.mode == Mode::kInt8        ? std::max(0x1p-8, roundoff)
                                                            : roundoff;
  const std::vector<Index> bounds = group_bounds(work);
  std::mt19937_64 random;
  for (int sample = 0; sample < kSamples; ++sample) {
    const Index last = work.m * work.n - 1;
    const Index at =
        sample < 2 ? sample * last : std::uniform_int_distribution<Index>(0, last)(random);
    const Index token = at / work.m;
    const Index group = std::upper_bound(bounds.begin(), bounds.end(), token) - bounds.begin() - 1;
    double sum = 0;
    double squares = 0;
    for (Index l = 0; l < work.k; ++l) {
      const Index in_b = token * work.k + l;
      const double term = stored_at(work, operands.a, (group * work.m + at % work.m) * work.k + l) *
                          (is_quantised(work.routine) ? number_at(work.type, operands.b, in_b)
                                                      : stored_at(work, operands.b, in_b));
      sum += term;
      squares += term * term;
    }
    const double of_sum = 0x1p-24 * std::sqrt(static_cast<double>(work.k));
    const double allowed = 8 * (of_terms + of_sum) * std::sqrt(squares) + roundoff * std::abs(sum);
    if (is_exact ? read_at<std::int32_t>(result.data() + 4 * at) != sum
                 : !(std::abs(number_at(work.type, result, at) - sum) <= allowed)) {
      return "element " + std::to_string(at) + " is wrong";
    }
  }
  return std::nullopt;
}

}  // namespace bench
