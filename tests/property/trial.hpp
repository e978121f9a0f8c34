#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <functional>
#include <span>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include <clblast/clblast.hpp>

#include "gpus/described.hpp"
#include "property/draws.hpp"
#include "property/expected.hpp"
#include "property/operand.hpp"
#include "property/types.hpp"

namespace test::property {

class Trial;

/// The types that a routine takes.
enum class Types { kAll, kReal, kNot16Bit, kFloatOrDouble, kProduct, kConversion };

struct Routine {
  const char* name;
  void (*property)(Trial&);  ///< Draws operands, calls the routine, and says what it expects.
  Types types = Types::kAll;
  bool takes_product_kernels = false;
};

std::span<const Routine> all_routines();

/// A routine and a seed make a family, which fixes what selects a program: types, orientations,
/// alignments, the device to plan for and the forced kernel. Its cases differ in all else.
struct Case {
  const Routine* routine = nullptr;
  Index seed = 0;
  Index index = 0;
};

/// What all cases of a run share.
struct Bench {
  clblast::Queue queue;
  Index bits = 0;                             ///< A matrix has up to about 2^bits elements.
  Index group_limit = 0;                      ///< May be lower than the device says.
  bool groups_may_wait = true;                ///< Whether to plan for NVIDIA's GPUs too.
  const DescribedGpu* matrix_unit = nullptr;  ///< If it is set, all products run on that GPU's.
};

struct Outcome {
  enum Kind { kPlanned, kRight, kWrong, kNoDouble, kTooLong, kDoesNotFit };

  Kind kind = kPlanned;
  bool is_trivial = false;  ///< It is tiny, or a coefficient of 0 hides its inputs.
  clblast::detail::Plan plan{};
  std::string report{};  ///< If it is wrong, the case and what is wrong.
};

/// One case of a routine.
class Trial {
 public:
  /// Without making data or building programs.
  static Outcome plan(const Bench& bench, const Case& which);
  static Outcome run(const Bench& bench, const Case& which);

  /// Every case of a family must take the same draws from `family`.
  Draws family;
  Draws draw;
  clblast::Queue q;
  const Type* input = nullptr;
  const Type* output = nullptr;
  Data data = Data::kIntegers;

  [[nodiscard]] Index bits() const { return bench_.bits; }

  /// N sizes, whose product may be 2^more_bits times the usual.
  template <std::size_t N>
  std::array<Index, N> sizes(Index more_bits = 0) {
    std::array<Index, N> sizes = draw.sizes<N>(bench_.bits + more_bits);
    for (Index& size : sizes) size = fitted(size);
    return sizes;
  }

  /// Of a square matrix.
  Index order() { return fitted(draw.sizes<1>(bench_.bits / 2 + 1)[0]); }

  Pattern triangle(bool may_be_unit, std::initializer_list<Storage> storages = {Storage::kDense});
  Pattern band();

  /// Draws how many items there are. Call it before the coefficients and the operands.
  void make_batch();
  [[nodiscard]] Index count() const { return count_; }

  const Coefficient& alpha(bool is_real = false);
  const Coefficient& beta(bool is_real = false) { return coefficient("beta", is_real); }
  Operand& in(const OperandSpec& spec) { return operand(spec, false); }
  Operand& out(const OperandSpec& spec) { return operand(spec, true); }

  /// Calls `typed(T{})`, which must make one call of the library through `q`.
  template <class Typed>
  void call(Typed typed) {
    call_once([&] { with_element(input->id, typed); });
  }

  /// The same with `typed(In{}, Out{})`, for a product.
  template <class Typed>
  void call_product(Typed typed) {
    call([&]<class T>(T in) {
      if (input == output) return typed(in, in);
      typed(in, clblast::Scalar<T>{});
    });
  }

  /// Does what the runtime does with the plan of a call that has none.
  static void announce(clblast::detail::Plan plan) { inspect(plan); }

  /// Ends the case unless the device has the room.
  static void require_room(bool has_room);

  template <class... Parts>
  void note(const Parts&... parts) {
    if (!only_plans_) (notes_ << ... << parts) << '\n';
  }

  /// A solver's work-groups may wait for later ones, which only NVIDIA's own devices run meanwhile.
  void forbid_simulated_waiting();

  /// Each unknown of a solve is rounded before it is used.
  void allow_rounded_factors() { factor_roundoff_ += output->rounding.output_roundoff; }

 private:
  static constexpr Index kPacket = 8;  // The most elements in a chunk or a packet.

  Trial(const Bench& bench, const Case& which, bool only_plans);
  Outcome conclude();

  void draw_types();
  void draw_device();
  void draw_product_kernel();
  void draw_matrix_unit();
  Index fitted(Index size);

  const Coefficient& coefficient(const char* name, bool is_real);
  Operand& operand(const OperandSpec& spec, bool is_output);
  void place(Operand& operand, Placement placement, bool may_repeat, bool may_share);
  void fill(Operand& operand, const OperandSpec& spec, bool is_output);

  void call_once(const std::function<void()>& call);
  static void inspect(clblast::detail::Plan& plan);
  void check(const Operand& operand) const;
  [[nodiscard]] bool accepts(const Type& type, const Expected& expected, std::size_t index,
                             Exact actual) const;

  const Bench& bench_;
  Case case_;
  bool only_plans_;
  Draws contents_;
  Outcome outcome_;
  std::ostringstream notes_;
  std::deque<Operand> operands_;
  std::deque<Coefficient> coefficients_;

  bool is_aligned_ = false;
  bool has_whole_packets_ = false;
  bool has_wide_index_ = false;
  bool has_special_values_ = false;
  bool is_batch_ = false;
  Index count_ = 1;
  Index scratch_limit_ = 0;
  Coefficient::Source batch_source_ = Coefficient::Source::kHost;

  // What docs/numerics.md allows beyond a plain sum.
  long double sum_roundoff_factor_ = 1;
  long double factor_roundoff_ = 0;
  Index more_terms_ = 0;
};

}  // namespace test::property
