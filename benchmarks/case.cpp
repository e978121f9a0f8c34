#include "case.hpp"

#include <algorithm>

#include "with_element.hpp"

namespace bench {

Case::Case(Routine given, Type element, const Shape& shape, const std::string& transpositions,
           std::int64_t items, Mode allowed)
    : routine(given),
      type(element),
      ops((transpositions + "NN")
              .substr(0, static_cast<std::size_t>(facts_of(given).transpositions))),
      m(shape[0]),
      n(facts_of(given).sizes >= 2 ? shape[1]
        : given == Routine::kPotrf ? shape[0]
                                   : 1),
      k(facts_of(given).sizes == 3 ? shape[2] : 1),
      batch(given == Routine::kGemm || given == Routine::kConvgemm ||
                    given == Routine::kGroupedGemm || is_factorisation(given)
                ? items
                : 1),
      mode(allowed) {}

bool Case::is_complex() const {
  return type == Type::kComplexFloat || type == Type::kComplexDouble;
}
bool Case::is_reduction() const {
  return facts_of(routine).level == 1 && routine != Routine::kAxpy &&
         routine != Routine::kTransform;
}
bool Case::is_triangular() const {
  return routine == Routine::kTrmv || routine == Routine::kTrsv || routine == Routine::kTrmm ||
         routine == Routine::kTrsm;
}

bool Case::updates_c() const {
  return accumulates || is_triangular() || routine == Routine::kAxpy || routine == Routine::kGer ||
         routine == Routine::kSyr2 || routine == Routine::kSpr2 || routine == Routine::kSyrk ||
         routine == Routine::kSyr2k || routine == Routine::kTransform;
}

Sizes Case::sizes() const {
  constexpr std::int64_t kResult = 4;  // Room for a 64-bit index in 16-bit elements.
  if (is_layer(routine)) return {batch * m * k, k * n, m * n};
  switch (routine) {
    case Routine::kAxpy:
      return {m, 0, m};
    case Routine::kTransform:
      return {m, m, m};
    case Routine::kRmsNorm:
      return {m * n, m, m * n};
    case Routine::kDot:
    case Routine::kTransformReduce:
      return {m, m, kResult};
    case Routine::kGemv:
      return {m * n, transposes_a() ? m : n, transposes_a() ? n : m};
    case Routine::kSymv:
      return {m * m, m, m};
    case Routine::kGer:
      return {m, n, m * n};
    case Routine::kSyr2:
      return {m, m, m * m};
    case Routine::kSpr2:
      return {m, m, m * (m + 1) / 2};
    case Routine::kTrmv:
    case Routine::kTrsv:
      return {m * m, 0, m};
    case Routine::kGemm:
      return {batch * m * k, batch * k * n, batch * m * n};
    case Routine::kSymm:
      return {m * m, m * n, m * n};
    case Routine::kSyrk:
      return {m * n, 0, m * m};
    case Routine::kSyr2k:
      return {m * n, m * n, m * m};
    case Routine::kTrmm:
    case Routine::kTrsm:
      return {m * m, 0, m * n};
    case Routine::kOmatcopy:
    case Routine::kSoftmax:
      return {m * n, 0, m * n};
    case Routine::kPotrf:
    case Routine::kGetrf:
    case Routine::kGeqrf:
      return {batch * m * n, 0, batch * m * n};
    case Routine::kConvgemm:
      return {n * k * 9, batch * k * m * m, batch * n * m * m};
    default:
      return {m, 0, kResult};
  }
}

std::string Case::name() const {
  const RoutineFacts& facts = facts_of(routine);
  return static_cast<char>(type) +
         std::string(is_complex() && !facts.complex_name.empty() ? facts.complex_name : facts.name);
}

std::string Case::shape() const {
  std::string text = std::to_string(m);
  if (facts_of(routine).sizes >= 2) text.append("x").append(std::to_string(n));
  if (facts_of(routine).sizes == 3) text.append("x").append(std::to_string(k));
  if (batch > 1) text.append(" by ").append(std::to_string(batch));
  return text;
}

std::string Case::mode_name() const { return kModeNames.at(static_cast<std::size_t>(mode)); }

double Case::amount() const {
  if (is_factorisation(routine)) {
    const auto steps = static_cast<double>(std::min(m, n));
    const double of_lu = steps * steps * (static_cast<double>(std::max(m, n)) - steps / 3);
    return (is_complex() ? 4 : 1) * static_cast<double>(batch) * of_lu *
           (routine == Routine::kPotrf   ? 0.5
            : routine == Routine::kGeqrf ? 2
                                         : 1);
  }
  if (facts_of(routine).level == 3) {
    // Multiply-adds for each element of c, where a triangle counts as half.
    auto depth = static_cast<double>(routine == Routine::kGemm || is_layer(routine) ? k
                                     : routine == Routine::kConvgemm                ? 9 * k
                                                                                    : m);
    if (routine == Routine::kSyrk || routine == Routine::kSyr2k) depth = static_cast<double>(n);
    if (routine == Routine::kSyrk || is_triangular()) depth /= 2;
    return (is_complex() ? 8 : 2) * depth * static_cast<double>(sizes().c);
  }
  Sizes moved = sizes();
  const std::int64_t triangle = m * (m + 1) / 2;
  if (routine == Routine::kSymv || is_triangular()) moved.a = triangle;
  if (routine == Routine::kSyr2) moved.c = triangle;
  if (is_reduction()) moved.c = 0;
  const auto element_bytes = with_element(type, [](auto element) { return sizeof(element); });
  return static_cast<double>(moved.a + moved.b + (updates_c() ? 2 : 1) * moved.c) *
         static_cast<double>(element_bytes);
}

std::string Case::unit() const { return facts_of(routine).level == 3 ? "GFLOP/s" : "GB/s"; }

}  // namespace bench
