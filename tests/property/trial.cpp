#include "property/trial.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iomanip>
#include <random>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "support/queues.hpp"

namespace test::property {
namespace {

using namespace clblast::detail;
using clblast::DeviceType;
using clblast::Math;
using clblast::StatusCode;
using Source = Coefficient::Source;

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

/// The most elements in a chunk or a packet.
constexpr Index kPacket = 8;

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
  Internals::of(q).inspect = inspect;
  is_aligned_ = family.one_in(2);
  has_whole_packets_ = is_aligned_ && !family.one_in(3);
  has_wide_index_ = family.one_in(8);
  has_special_values_ = draw.one_in(4);
  data = draw.among({Data::kIntegers, Data::kRandom});
  scratch_limit_ = draw.one_in(4) ? draw.among({0, 100, 5000, 70000, 1 << 20}) : 256 << 20;
  note("scratch limit ", scratch_limit_, data == Data::kRandom ? ", random data" : ", integers",
       has_special_values_ ? ", with Inf and NaN" : "");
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
      note(launch.kernel.text->name, ' ', variant_of(launch.kernel));
    if (const auto* failed = dynamic_cast<const clblast::BuildError*>(&error)) note(failed->log());
    outcome_.kind = Outcome::kWrong;
    outcome_.report = error.what() + ('\n' + notes_.str().substr(0, 4000));
  }
  return std::move(outcome_);
}

// The draws of a case.

void Trial::draw_types() {
  const Types types = case_.routine->types;
  const auto any = [&](bool is_real, bool is_wide) {
    for (;;) {
      const auto id = static_cast<ElementType>(family.between(0, 5));
      if (!(is_real && is_complex(id)) && !(is_wide && is_16_bit(id))) return &type_of(id);
    }
  };
  input = output = any(types == Types::kReal || types == Types::kFloatOrDouble,
                       types == Types::kNot16Bit || types == Types::kFloatOrDouble);
  if (types == Types::kProduct && family.one_in(2)) output = &scalar_of(*input);
  if (types == Types::kConversion && !input->is_complex()) output = any(true, false);
}

void Trial::draw_device() {
  DeviceFacts device = context_of(q).facts;
  if (!family.one_in(3)) {
    device.type = family.among({DeviceType::kCpu, DeviceType::kGpu, DeviceType::kGpu});
    device.vendor = family.among(
        {Vendor::kOther, Vendor::kAmd, bench_.groups_may_wait ? Vendor::kNvidia : Vendor::kAmd});
    device.vector_bytes = family.among({16, 32, 64});
    device.private_bytes = family.among({4096, 32768});
    device.compute_units = draw.among({1, 2, 7, 132});
    q = simulating(q, device);
  }
  note("planned for ", device.type == DeviceType::kCpu ? "a CPU" : "a GPU", " with ",
       device.compute_units, " units");
}

void Trial::draw_product_kernel() {
  const Math math = family.among({Math::kDefault, Math::kTf32, Math::kSplit});
  const auto vendor_kernels =
      family.among({clblast::VendorKernels::kAll, clblast::VendorKernels::kAll,
                    clblast::VendorKernels::kUnpatched});
  q = q.with(math).with(vendor_kernels);
  Target target = target_of(Internals::of(q));
  target.device.max_group_size = bench_.group_limit;
  const bool has_tensor_cores = reason_against_tensor_cores(input->id, target) == nullptr;

  GemmVariant variant{.slices = family.one_in(3) ? draw.between(2, 5) : 1};
  switch (family.between(0, has_tensor_cores ? 15 : 7)) {
    case 0:
    case 1:
      variant.reason = nullptr;
      break;
    case 2:
      break;
    case 3:
      variant.kernel = GemmKernel::kPacked;
      variant.panel = panel_shape(family.among({16, 32, 64}), input->id);
      // Small blocks, so that small problems have several each way.
      variant.panel.pack_rows = 32;
      variant.panel.step_depth = draw.among({5, 24, 256});
      variant.panel.largest_block = draw.among({48, 1536});
      break;
    case 4:
    case 5:
    case 6:
    case 7:
      variant.tile = family.among(tile_shapes(input->id));
      if (can_run(variant.tile, target.device, input->id)) variant.kernel = GemmKernel::kTiled;
      break;
    default:
      variant.tensor =
          clblast::detail::fitted(family.among(tensor_shapes(input->id, math)), target.device);
      variant.kernel = GemmKernel::kTensor;
      if (variant.tensor.is_wgmma) q = q.with(clblast::VendorKernels::kAll);
  }
  if (variant.reason != nullptr) q = forcing(q, variant);
  note("Math ", static_cast<int>(math), variant.reason != nullptr ? ", forced kernel" : "");

  if (!has_tensor_cores || needs_fp64(input->id)) return;
  if (variant.reason != nullptr && variant.kernel != GemmKernel::kTensor) return;
  if (math == Math::kSplit && !is_16_bit(input->id)) {
    more_terms_ = 50;
  } else {
    sum_roundoff_factor_ = 2;
    if (!is_16_bit(input->id)) factor_roundoff_ = rounding_of<float>(math).factor_roundoff;
  }
}

Index Trial::fitted(Index size) {
  if (size < 12) outcome_.is_trivial = true;
  return has_whole_packets_ ? round_up(size, kPacket) : size;
}

Pattern Trial::triangle(bool may_be_unit, std::initializer_list<Storage> storages) {
  Pattern pattern{family.among(storages)};
  const Index bandwidth = pattern.storage == Storage::kBand ? band().below : Pattern::kAll;
  pattern.below = draw.one_in(2) ? bandwidth : 0;
  pattern.above = bandwidth - pattern.below;
  pattern.is_unit = may_be_unit && draw.one_in(3);
  return pattern;
}

Pattern Trial::band() {
  const Index widest = draw.among({2, 30, 100, 300});
  return {Storage::kBand, draw.between(0, widest), draw.between(0, widest)};
}

void Trial::make_batch() {
  is_batch_ = true;
  count_ = draw.one_in(10) ? draw.between(0, 1) : draw.among({2, 3, 4, 6});
  batch_source_ = draw.among({Source::kHost, Source::kHostList, Source::kDeviceList});
}

const Coefficient& Trial::alpha(bool is_real) {
  const Coefficient& alpha = coefficient("alpha", is_real);
  if (std::count(alpha.values.begin(), alpha.values.end(), Exact(0)) > 0)
    outcome_.is_trivial = true;
  return alpha;
}

const Coefficient& Trial::coefficient(const char* name, bool is_real) {
  Coefficient& made = coefficients_.emplace_back();
  made.source =
      is_batch_ ? batch_source_
                : draw.among({Source::kHost, Source::kHost, Source::kDevice, Source::kDeviceReal});
  const Type& type =
      is_real || made.source == Source::kDeviceReal ? real_of(*input) : scalar_of(*input);
  const Index count = made.source >= Source::kHostList ? count_ : 1;
  const auto part = [&] {
    const auto hundredths = static_cast<long double>(draw.between(-200, 200)) / 100;
    return data == Data::kRandom ? hundredths : std::round(hundredths);
  };
  for (Index i = 0; i < count; ++i) {
    made.values.push_back(type.rounded(
        draw.among<Exact>({0, 1, -1, part(), {part(), part()}, {part(), part()}, {2, part()}})));
    note(name, " = ", made.values.back(), " from source ", static_cast<int>(made.source));
  }
  if (made.source == Source::kHost || made.source == Source::kHostList) return made;

  // The family's draws must not depend on the source.
  const Draws before = std::exchange(family, Draws(name, case_.seed, case_.index));
  made.on_device = &in({.name = name,
                        .rows = count,
                        .type = &type,
                        .stays_finite = true,
                        .edit = [&](HostMatrix& list, Index) { list.elements = made.values; }});
  family = before;
  return made;
}

Operand& Trial::operand(const OperandSpec& spec, bool is_output) {
  const Type* type = spec.type != nullptr ? spec.type : is_output ? output : input;
  Placement placement{family.among({Order::kColumns, Order::kRows}),
                      is_aligned_ != family.one_in(10), family.one_in(3) && type->is_complex()};
  const bool is_scattered = family.one_in(5);
  if (spec.is_plain) placement = {Order::kColumns, true};
  Operand& made = operands_.emplace_back(
      Operand{spec.name, type, Arrangement(spec.rows, spec.cols, placement, spec.pattern),
              placement.conjugated});
  if (is_scattered && !spec.is_plain) placement.order = Order::kScattered;
  if (spec.is_batch) {
    made.batching = draw.among({Batching::kStrided, Batching::kNested, Batching::kListed});
    if (count_ % 2 != 0 && made.batching == Batching::kNested) made.batching = Batching::kStrided;
  }
  place(made, placement, !is_output && !spec.edit, !is_output);

  const Arrangement& at = made.at;
  note(spec.name, ": ", type->name, ' ', at.rows, 'x', at.cols, ", ", at.pattern, ", ", placement,
       ", offset ", at.offset, ", strides ", at.row_stride, ' ', at.col_stride, ", band pitch ",
       at.band_pitch, ", ", made.count(), " items, batching ", static_cast<int>(made.batching),
       ", batch strides ", made.inner_stride, ' ', made.outer_stride);
  const std::size_t bytes = static_cast<std::size_t>(at.buffer_size) * type->bytes;
  cl_mem_flags flags = is_output || draw.one_in(2) ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
  if (!only_plans_) {
    made.bytes.resize(bytes);
    fill(made, spec, is_output);
    flags |= CL_MEM_COPY_HOST_PTR;
  }
  cl_int status = CL_SUCCESS;
  made.buffer =
      cl::Buffer(clCreateBuffer(q.context().get(), flags, bytes, made.bytes.data(), &status));
  clblast::detail::check(status, spec.name, "clCreateBuffer");
  return made;
}

/// Draws strides and offsets. Elements `may_repeat` and items `may_share`, with a stride of 0. A
/// margin may be empty, so that Oclgrind sees a read past it.
void Trial::place(Operand& operand, Placement placement, bool may_repeat, bool may_share) {
  Arrangement& at = operand.at;
  const Index unit = placement.aligned ? kPacket : 1;
  const auto padded = [&](Index size) {
    return round_up(std::max<Index>(size, 1), unit) + unit * draw.among({0, 0, 1, 3});
  };
  const auto direction = [&](bool is_zero) {
    if (is_zero) return 0;
    return draw.one_in(6) ? -1 : 1;
  };

  // The first element has `before` others before it, and the rest end `after` it.
  Index before = 0;
  Index after = 1;
  const auto extend = [&](Index count, Index stride) {
    (stride < 0 ? before : after) += std::max<Index>(count - 1, 0) * std::abs(stride);
    return stride;
  };
  const bool by_rows = at.layout == clblast::Layout::kRowMajor;
  if (at.pattern.storage == Storage::kPacked) {
    after = at.rows * (at.rows + 1) / 2 + 1;
  } else if (at.pattern.storage == Storage::kBand) {
    at.band_pitch = padded(at.pattern.below + at.pattern.above + 1);
    after = at.band_pitch * (by_rows ? at.rows : at.cols) + 1;
  } else {
    Index step = 1;
    if (placement.order == Order::kScattered)
      step = may_repeat && draw.one_in(8) ? 0 : draw.among({-2, -1, 2, 3});
    const bool runs_across = by_rows && at.cols != 1;
    const Index length = runs_across ? at.cols : at.rows;
    const Index pitch = padded(length * std::abs(step));
    at.row_stride = step;
    at.col_stride = pitch * direction(may_repeat && draw.one_in(12));
    if (runs_across) std::swap(at.row_stride, at.col_stride);
    extend(at.rows, at.row_stride);
    extend(at.cols, at.col_stride);
  }

  if (operand.batching != Batching::kNone) {
    const bool is_nested = operand.batching == Batching::kNested;
    const Index inner_count = operand.inner_count = is_nested ? 2 : count_;
    const Index inner_pitch = padded(before + after);
    operand.inner_stride =
        extend(inner_count, inner_pitch * direction(may_share && draw.one_in(4)));
    const Index outer_pitch = padded(before + after);
    if (is_nested)
      operand.outer_stride =
          extend(count_ / 2, outer_pitch * direction(may_share && draw.one_in(4)));
    std::vector<Index>& offsets = operand.item_offsets;
    offsets.clear();
    for (Index i = 0; i < count_; ++i) {
      offsets.push_back(i % inner_count * operand.inner_stride +
                        i / inner_count * operand.outer_stride);
      if (operand.batching == Batching::kListed)
        std::swap(offsets.back(), offsets.at(static_cast<std::size_t>(draw.between(0, i))));
    }
  }
  at.offset = round_up(before, unit) + unit * draw.among({0, 0, 1, 2, 9});
  if (!placement.aligned) at.offset |= 1;
  at.buffer_size = at.offset + after + draw.among({0, 0, 40});
}

void Trial::fill(Operand& operand, const OperandSpec& spec, bool is_output) {
  const Type& type = *operand.type;
  const auto not_finite = [&] { return contents_.among({kNotANumber, kInfinity, -kInfinity}); };
  // NaN would hide a write of beta times the margin, and a number would hide a read.
  const bool has_guards = is_output && contents_.one_in(2);
  type.store(has_guards ? guard<ComplexFloat>() : poison<ComplexFloat>(), operand.bytes.data());
  for (std::size_t at = type.bytes; at < operand.bytes.size(); at += type.bytes)
    std::memcpy(&operand.bytes[at], operand.bytes.data(), type.bytes);

  std::mt19937 random(static_cast<unsigned>(contents_.between(0, 1 << 30)));
  for (Index item = 0; item < operand.count(); ++item) {
    HostMatrix values = make_matrix<ComplexDouble>(spec.rows, spec.cols, data, random);
    if (spec.edit) spec.edit(values, item);
    const std::vector<Index>& offsets = operand.item_offsets;
    const bool is_shared =
        std::count(offsets.begin(), offsets.end(), offsets.at(static_cast<std::size_t>(item))) > 1;
    if (spec.scaled_by != nullptr && spec.scaled_by->value(item) == Exact(0) && !is_shared) {
      values.elements.assign(values.elements.size(), {not_finite(), not_finite()});
    } else if (has_special_values_ && !spec.stays_finite && !values.elements.empty()) {
      for (Index left = contents_.between(0, 2); left > 0; --left) {
        const Index row = contents_.between(0, spec.rows - 1);
        values(row, contents_.between(0, spec.cols - 1)).real(not_finite());
      }
    }
    if (spec.is_hermitian) poison_imaginary_diagonal(values);
    operand.for_stored(item, [&](Index row, Index col, std::size_t at) {
      type.store(operand.conjugate_if_viewed_so(values(row, col)), &operand.bytes[at]);
    });
  }
  // Elements may be rounded, or share a place.
  for (Index item = 0; item < operand.count(); ++item) {
    HostMatrix& values = operand.items.emplace_back(zeros(spec.rows, spec.cols));
    operand.for_stored(item, [&](Index row, Index col, std::size_t at) {
      values(row, col) = operand.conjugate_if_viewed_so(type.load(&operand.bytes[at]));
    });
  }
}

// The call.

void Trial::require_room(bool has_room) {
  if (!has_room) throw Stop{Outcome::kDoesNotFit};
}

void Trial::inspect(Plan& plan) {
  Trial& trial = *calling;
  for (Launch& launch : plan.launches) {
    KernelSpec edited{launch.kernel.text, {}};
    for (Define define : launch.kernel.defines) {
      if (trial.has_wide_index_ && std::string_view(define.name) == "WIDE_INDEX") define.value = 1;
      edited.defines.push_back(define);
    }
    launch.kernel = edited;
  }
  trial.outcome_.plan = plan;

  const std::string_view name = trial.case_.routine->name;
  const bool needs_scratch =
      name == "trmv" || name == "trmm" ||
      (is_16_bit(trial.output->id) && (name.ends_with("2k") || name.starts_with("trsm")));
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
  const long double in_sum = sum_error(rounding, expected.terms + more_terms_) * size;
  return std::abs(actual - wanted) <= in_sum + rounding.output_underflow +
                                          rounding.output_roundoff * (std::abs(wanted) + in_sum);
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
