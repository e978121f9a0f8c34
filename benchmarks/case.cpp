#include "case.hpp"

#include "with_element.hpp"

namespace bench {

Case::Case(Routine given, Type element, const Shape& shape, const std::string& transpositions)
    : routine(given),
      type(element),
      ops((transpositions + "NN")
              .substr(0, static_cast<std::size_t>(facts_of(given).transpositions))),
      m(shape[0]),
      n(facts_of(given).sizes >= 2 ? shape[1] : 1),
      k(facts_of(given).sizes == 3 ? shape[2] : 1) {}

bool Case::is_complex() const {
  return type == Type::kComplexFloat || type == Type::kComplexDouble;
}
bool Case::is_reduction() const {
  return facts_of(routine).level == 1 && routine != Routine::kAxpy;
}
bool Case::is_triangular() const { return routine == Routine::kTrmv || routine == Routine::kTrsv; }

bool Case::updates_c() const {
  return is_triangular() || routine == Routine::kAxpy || routine == Routine::kGer ||
         routine == Routine::kSyr2 || routine == Routine::kSpr2;
}

Sizes Case::sizes() const {
  constexpr std::int64_t kResult = 4;  // Room for a 64-bit index in 16-bit elements.
  switch (routine) {
    case Routine::kAxpy:
      return {m, 0, m};
    case Routine::kDot:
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
      return {m * k, k * n, m * n};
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
  return text;
}

double Case::amount() const {
  if (routine == Routine::kGemm)
    return (is_complex() ? 8.0 : 2.0) * static_cast<double>(m * n) * static_cast<double>(k);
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
