// Where a case's operands lie in their buffers, and what they hold.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <random>
#include <utility>
#include <vector>

#include "property/trial.hpp"

namespace test::property {

using namespace clblast::detail;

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

}  // namespace test::property
