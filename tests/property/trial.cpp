// The course of a case: its call, and the verdict.

#include "property/trial.hpp"
#include "support/plans.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <exception>
#include <iomanip>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "support/queues.hpp"

namespace test::property {
namespace {

using namespace clblast::detail;
using clblast::StatusCode;

/// Ends a case early.
struct Stop {
  Outcome::Kind kind;
};

template <class... Parts>
[[noreturn]] void wrong(const Parts&... parts) {
  std::ostringstream text;
  ((text << std::setprecision(17)) << ... << parts);
  throw std::runtime_error(text.str());
}

Trial* calling = nullptr;

}  // namespace

Outcome Trial::plan(const Bench& bench, const Case& which) {
  return Trial(bench, which, true).conclude();
}

Outcome Trial::run(const Bench& bench, const Case& which) {
  return Trial(bench, which, false).conclude();
}

Trial::Trial(const Bench& bench, const Case& which, bool only_plans)
    : family(which.routine->name, which.seed, -1),
      draw(which.routine->name, which.seed, 2 * which.index),
      q(bench.queue),
      bench_(bench),
      case_(which),
      only_plans_(only_plans),
      contents_(which.routine->name, which.seed, 2 * which.index + 1) {
  q = inspecting(q, inspect);
  is_aligned_ = family.one_in(2);
  has_whole_packets_ = is_aligned_ && !family.one_in(3);
  has_wide_index_ = family.one_in(8);
  has_special_values_ = draw.one_in(4);
  data = draw.among({Data::kIntegers, Data::kRandom});
  scratch_limit_ = draw.one_in(4) ? draw.among({0, 100, 5000, 70000, 1 << 20}) : 256 << 20;
  note("scratch limit ", scratch_limit_, data == Data::kRandom ? ", random data" : ", integers",
       has_special_values_ ? ", with Inf and NaN" : "");
  if (bench.matrix_unit != nullptr) {
    draw_matrix_unit();
    return;
  }
  draw_types();
  draw_device();
  if (which.routine->takes_product_kernels) draw_product_kernel();
}

Outcome Trial::conclude() {
  try {
    const ScopedScratchLimit limit(scratch_limit_);
    try {
      case_.routine->property(*this);
      outcome_.kind = Outcome::kRight;
    } catch (const Stop& stop) {
      outcome_.kind = stop.kind;
    }
    for (const Operand& one : operands_) {
      if (!only_plans_) check(one);
    }
  } catch (const std::exception& error) {
    for (const Launch& launch : outcome_.plan.launches)
      note(launch.text->name, ' ', variant_of(launch));
    if (const auto* failed = dynamic_cast<const clblast::BuildError*>(&error)) note(failed->log());
    outcome_.kind = Outcome::kWrong;
    outcome_.report = error.what() + ('\n' + notes_.str().substr(0, 4000));
  }
  return std::move(outcome_);
}

// The call.

void Trial::require_room(bool has_room) {
  if (!has_room) throw Stop{Outcome::kDoesNotFit};
}

void Trial::inspect(Plan& plan) {
  Trial& trial = *calling;
  for (Launch& launch : plan.launches) {
    if (trial.has_wide_index_) macro_field(launch, "WIDE_INDEX").number = 1;
  }
  trial.outcome_.plan = plan;

  const std::string_view name = trial.case_.routine->name;
  const bool needs_scratch =
      name == "trmv" || name == "trmm" || name.starts_with("solver") ||
      (is_narrow(trial.output->id) && (name.ends_with("2k") || name.starts_with("trsm")));
  const Index allowed = std::max<Index>(trial.scratch_limit_, needs_scratch ? 64 << 10 : 0);
  if (plan.scratch_bytes > allowed) wrong("it takes ", plan.scratch_bytes, " bytes of scratch");
  if (trial.only_plans_) throw Stop{Outcome::kPlanned};
}

void Trial::call_once(const std::function<void()>& call) {
  const bool lacks_double = !context_of(q).facts.has_fp64 &&
                            (needs_fp64(input->id) || needs_fp64(output->id)) &&
                            !std::string_view(case_.routine->name).starts_with("transfer");
  calling = this;
  try {
    call();
  } catch (const clblast::Error& error) {
    const std::string_view message = error.what();
    if (lacks_double && error.code() == StatusCode::kNoDoublePrecision &&
        message.find("no double precision") != std::string_view::npos) {
      throw Stop{Outcome::kNoDouble};
    }
    if (message.find("stops a work-item's loops after") != std::string_view::npos)
      throw Stop{Outcome::kTooLong};
    require_room(!message.ends_with("the forced variant exceeds the device's limits"));
    throw;
  }
  if (lacks_double) wrong("it took double on a device that has none");
}

// The verdict.

bool Trial::accepts(const Type& type, const Expected& expected, std::size_t index,
                    Exact actual) const {
  const Exact wanted = expected.values.elements[index];
  const long double size = expected.magnitudes[index];
  const Exact stored = type.rounded(wanted);
  if (actual == stored) return true;
  if (std::isinf(size)) return !is_finite(stored) ? !is_finite(actual) : true;
  // Which part of a complex product is Inf and which NaN depends on how it is multiplied.
  if (!is_finite(wanted) && type.is_complex()) return !is_finite(actual);
  if (!is_finite(wanted)) return std::isnan(stored.real()) && std::isnan(actual.real());

  constexpr long double kLargestExactSum = 0x1p22;
  const bool has_exact_sum =
      data != Data::kRandom && expected.is_exact_on_integers && size < kLargestExactSum;
  if (expected.terms == 0 || has_exact_sum) return false;
  Rounding rounding = type.rounding;
  rounding.is_complex = input->is_complex();
  rounding.sum_roundoff *= sum_roundoff_factor_;
  rounding.factor_roundoff = factor_roundoff_;
  return std::abs(actual - wanted) <=
         allowed_error(rounding, expected.terms + more_terms_, wanted, size);
}

/// The expected elements must be right, and all other bytes as they were.
void Trial::check(const Operand& operand) const {
  const Type& type = *operand.type;
  std::vector<std::byte> bytes = clblast::Buffer<std::byte>(operand.buffer).read(q);
  for (Index item = 0; item < std::ssize(operand.expected); ++item) {
    const Expected& expected = operand.expected[static_cast<std::size_t>(item)];
    operand.for_stored(item, [&](Index row, Index col, std::size_t at) {
      const Exact actual = operand.conjugate_if_viewed_so(type.load(&bytes[at]));
      if (!accepts(type, expected, static_cast<std::size_t>(row + col * operand.at.rows), actual)) {
        wrong(operand.name, '(', row, ", ", col, ") of item ", item, " is ", actual, " and not ",
              expected.values(row, col));
      }
      std::memcpy(&bytes[at], &operand.bytes[at], type.bytes);
    });
  }
  if (bytes == operand.bytes) return;
  const auto changed = std::mismatch(bytes.begin(), bytes.end(), operand.bytes.begin()).first;
  wrong("element ", static_cast<std::size_t>(changed - bytes.begin()) / type.bytes,
        " of the buffer of ", operand.name, " must not change");
}

}  // namespace test::property
