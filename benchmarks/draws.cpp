#include "draws.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>

namespace bench {

/// The standard's distributions differ between libraries, so it uses only the engine's bits.
class Dice {
 public:
  Dice(std::uint64_t seed, std::size_t group, bool is_for_cpu) : on_cpu(is_for_cpu) {
    std::seed_seq seeds{seed >> 32, seed, std::uint64_t{group}};
    engine_.seed(seeds);
  }

  /// Log-uniform, and rounded to a multiple.
  std::int64_t size(double least, double most, std::int64_t multiple = 1) {
    const double size =
        least * std::pow(most / least, static_cast<double>(engine_() >> 11) * 0x1p-53);
    return std::max<std::int64_t>(std::llround(size / static_cast<double>(multiple)), 1) * multiple;
  }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[engine_() % choices.size()];
  }

  std::string transpositions() { return one_of({"NN", "NT", "TN", "TT"}); }

  bool on_cpu;

 private:
  std::mt19937_64 engine_;
};

namespace {

// Each draw is a statement of its own, or an element of a braced list, which fixes their order.

template <Type Element>
Case product(Dice& dice) {
  const auto size = [&] {
    return dice.size(dice.on_cpu ? 64 : 32, dice.on_cpu ? 3000 : 8192,
                     Element == Type::kHalf ? 8 : 1);
  };
  return {Routine::kGemm, Element, {size(), size(), size()}, dice.transpositions()};
}

/// Outputs x tokens x inputs. The weights are stored by outputs, or by inputs.
Case layer(Dice& dice) {
  const auto width = [&] { return dice.size(768, dice.on_cpu ? 4096 : 20000, 64); };
  return {Routine::kGemm,
          Type::kHalf,
          {width(), dice.size(1, dice.on_cpu ? 256 : 4096), width()},
          dice.one_of({"TN", "NN"})};
}

/// For each head of attention, the scores K^T Q, or the values V P. Half have one query, as in
/// decoding.
Case heads(Dice& dice) {
  const std::int64_t dimension = dice.one_of({64, 80, 96, 128});
  const std::int64_t keys = dice.size(64, dice.on_cpu ? 512 : 4096, 8);
  const std::int64_t queries =
      dice.one_of({true, false})
          ? 1
          : dice.size(8, static_cast<double>(std::min<std::int64_t>(keys, 1024)), 8);
  const std::int64_t count = dice.size(8, queries == 1 ? 512 : 64);
  if (dice.one_of({true, false}))
    return {Routine::kGemm, Type::kHalf, {keys, queries, dimension}, "TN", count};
  return {Routine::kGemm, Type::kHalf, {dimension, queries, keys}, "NN", count};
}

/// The sides of a matrix of floats that takes this many megabytes.
Shape float_matrix(Dice& dice, double least_megabytes, double most_megabytes, double most_aspect) {
  const auto elements =
      static_cast<double>(dice.size(least_megabytes * 1e6 / 4, most_megabytes * 1e6 / 4));
  const std::int64_t rows =
      dice.size(std::sqrt(elements / most_aspect), std::sqrt(elements * most_aspect));
  return {rows, std::llround(elements / static_cast<double>(rows)), 1};
}

Case gemv(Dice& dice) {
  return {Routine::kGemv, Type::kFloat, float_matrix(dice, 1, 200, 64), dice.one_of({"N", "T"})};
}

/// C = A B + C, as in the trailing update of a factorisation.
Case update(Dice& dice) {
  const auto side = [&] { return dice.size(512, dice.on_cpu ? 3000 : 8192); };
  Case work{Routine::kGemm,
            Type::kDouble,
            {side(), side(), dice.size(32, 512, 32)},
            dice.one_of({"NN", "NT"})};
  work.accumulates = true;
  return work;
}

/// The batch's C has 10^5 to 10^7 elements.
Case small_matrices(Dice& dice) {
  const std::int64_t order = dice.size(2, 128);
  return {Routine::kGemm,
          dice.one_of({Type::kHalf, Type::kFloat, Type::kDouble}),
          {order, order, order},
          dice.transpositions(),
          std::min<std::int64_t>(dice.size(1e5, 1e7) / (order * order), 65535)};
}

/// A matrix that is too large for the caches, times a few columns.
Case few_columns(Dice& dice) {
  const Shape matrix = float_matrix(dice, 40, 200, 8);
  return {Routine::kGemm,
          Type::kFloat,
          {matrix[0], dice.size(1, 48), matrix[1]},
          dice.one_of({"NN", "TN"})};
}

template <Routine Which>
Case factorisation(Dice& dice) {
  const std::int64_t order = dice.size(256, dice.on_cpu ? 3000 : 16384);
  return {Which, Type::kDouble, {order, order}};
}

/// The batch has about 3 10^7 elements, or 20,000 items.
template <Routine Which>
Case small_factorisations(Dice& dice) {
  const std::int64_t order = dice.size(4, 128);
  return {Which,
          Type::kDouble,
          {order, order},
          "",
          std::min<std::int64_t>(32'768'000 / (order * order), 20'000)};
}

/// A language model's layer. Its inputs are whole blocks of the format.
template <Routine Which, std::int64_t Tokens>
Case quantised_layer(Dice& dice) {
  return {Which,
          dice.on_cpu ? Type::kFloat : Type::kHalf,
          {dice.size(4096, 16384, 64), Tokens,
           dice.size(4096, 16384, Which == Routine::kGemmQ4K ? 256 : 64)}};
}

}  // namespace

const std::array<Group, 19> kGroups{{
    {"half", product<Type::kHalf>},
    {"float", product<Type::kFloat>},
    {"double", product<Type::kDouble>},
    {"layers", layer},
    {"heads", heads},
    {"gemv", gemv},
    {"updates", update},
    {"batches", small_matrices},
    {"columns", few_columns, Group::kOnCpus},
    {"potrf", factorisation<Routine::kPotrf>, Group::kIfNamed},
    {"getrf", factorisation<Routine::kGetrf>, Group::kIfNamed},
    {"geqrf", factorisation<Routine::kGeqrf>, Group::kIfNamed},
    {"potrf_batches", small_factorisations<Routine::kPotrf>, Group::kIfNamed},
    {"getrf_batches", small_factorisations<Routine::kGetrf>, Group::kIfNamed},
    {"q8_0", quantised_layer<Routine::kGemmQ8, 1>, Group::kIfNamed},
    {"q4_0", quantised_layer<Routine::kGemmQ4, 1>, Group::kIfNamed},
    {"q4_k", quantised_layer<Routine::kGemmQ4K, 1>, Group::kIfNamed},
    {"q4_0_16", quantised_layer<Routine::kGemmQ4, 16>, Group::kIfNamed},
    {"q4_0_2048", quantised_layer<Routine::kGemmQ4, 2048>, Group::kIfNamed},
}};

std::vector<Case> draw_cases(const Options& options, bool on_cpu) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < kGroups.size(); ++i) {
    const Group& group = kGroups.at(i);
    if (options.groups.empty()
            ? group.use == Group::kAlways || (on_cpu && group.use == Group::kOnCpus)
            : selects(options.groups, std::string(group.name)))
      chosen.push_back(i);
  }
  std::vector<Case> cases;
  for (std::size_t turn = 0; turn < chosen.size(); ++turn) {
    const Group& group = kGroups.at(chosen[turn]);
    Dice dice(options.seed, chosen[turn], on_cpu);
    for (std::size_t i = turn; i < static_cast<std::size_t>(options.draws); i += chosen.size())
      cases.emplace_back(group.draw(dice)).group = group.name;
  }
  return cases;
}

}  // namespace bench
