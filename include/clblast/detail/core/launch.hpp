#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/user_code.hpp>

namespace clblast::inline v1::detail {

class Backend;
class Kernel;
class KnownProblem;

/// How a launch's kernel is checked on an untrusted driver. See runtime/checks/known_problem.hpp.
struct KernelCheck {
  void (*pose)(KnownProblem&) = nullptr;
  Format format = kOpaque<1>;  ///< The kernel passes, or is withdrawn, for this format alone.
};

/// The work-groups of a launch. Each is one-dimensional.
struct Grid {
  Index group_size = 1;
  Index groups = 1;
  Index slices = 1;  ///< The grid's second dimension, for a product that is split along k.

  /// For a driver with a `loop_limit`: a bound on the iterations that a work-item makes in loops
  /// whose length depends on the problem, and in the loops within those.
  Index loop_iterations = kMaxIndex;
};

/// The largest power of two, up to `wanted`, that the device allows as the size of a work-group
/// whose work-items each take `item_bytes` of local memory. A work-group of one needs none.
constexpr Index largest_group(const DeviceFacts& device, Index wanted, Index item_bytes = 0) {
  if (item_bytes > 0) wanted = std::min(wanted, device.local_bytes / item_bytes);
  return floor_power_of_two(std::min(wanted, device.max_group_size));
}

/// The same, except that on a CPU a single work-item does the work of the whole work-group.
constexpr Index cooperating_group(const DeviceFacts& device, Index wanted, Index item_bytes = 0) {
  return is_cpu(device) ? 1 : largest_group(device, wanted, item_bytes);
}

/// The grid of a kernel whose work-items are independent, and check their own bounds.
/// `loop_iterations` is the most that one of them runs, for drivers that limit that.
constexpr Grid covering(Index work_items, const DeviceFacts& device, Index loop_iterations) {
  const Index size = largest_group(device, 128);
  return {size, ceil_div(work_items, size), 1, loop_iterations};
}

inline constexpr std::size_t kMostFields = 160;

/// Where each sort of field is in a struct of arguments, so that a launch need not sort them again.
struct FieldLayout {
  struct Positions {
    [[nodiscard]] const std::uint8_t* begin() const { return at.data(); }
    [[nodiscard]] const std::uint8_t* end() const { return at.data() + count; }

    std::array<std::uint8_t, kMostFields> at{};
    std::size_t count = 0;
  };

  FieldLayout() = default;

  explicit FieldLayout(const std::vector<Field>& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const auto add_to = [&](Positions& sort) {
        sort.at[sort.count++] = static_cast<std::uint8_t>(i);
      };
      switch (fields[i].kind) {
        case Field::Kind::kStruct:
          break;
        case Field::Kind::kNumber:
          add_to(numbers);
          break;
        case Field::Kind::kExpression:
          add_to(expressions);
          [[fallthrough]];
        case Field::Kind::kConstant:
          add_to(constants);
          break;
        case Field::Kind::kFormat:
          add_to(formats);
          break;
        default:
          add_to(buffers);
      }
    }
  }

  Positions numbers, constants, formats, expressions, buffers;
};

/// A kernel with its grid and arguments. Its constants and formats select a variant of the kernel,
/// and each variant is a program of its own.
struct Launch : Grid {
  template <class Arguments>
  Launch(const kernels::KernelOf<Arguments>& which, const Grid& grid,
         const std::type_identity_t<Arguments>& arguments)
      : Grid(grid), text(&which) {
    static_assert(sizeof(Arguments) % sizeof(Field) == 0 &&
                  sizeof(Arguments) <= kMostFields * sizeof(Field));
    const auto all = std::bit_cast<std::array<Field, sizeof(Arguments) / sizeof(Field)>>(arguments);
    fields = std::vector<Field>(all.data(), all.data() + all.size());
    static const FieldLayout shared_layout(fields);
    layout = &shared_layout;
    for (const std::uint8_t at : layout->expressions) take_expression(fields[at]);
  }

  /// A CustomKernel's, which has no arguments but the user's.
  Launch(const kernels::KernelText& which, UserCode code)
      : text(&which), user_code(std::make_shared<const UserCode>(std::move(code))) {
    static constexpr FieldLayout kNoFields{};
    layout = &kNoFields;
  }

  [[nodiscard]] bool is_custom() const { return fields.empty(); }

  const kernels::KernelText* text;
  std::vector<Field> fields;
  const FieldLayout* layout;
  std::shared_ptr<const UserCode> user_code;  ///< Most launches have none.
  const Backend* backend = nullptr;           ///< The back end that planned it, if one did.
  const char* reason = nullptr;               ///< Why it is this kernel, for `explain`.
  KernelCheck check{};

  /// A grid with more work-groups than this in its first dimension is enqueued in several parts.
  Index groups_per_part = kMaxIndex;

  std::shared_ptr<Kernel> kernel;  ///< The runtime sets it, once it has built the variant.

 private:
  void take_expression(Field& field) {
    const ExpressionView& view = *field.expression;
    if (!is_identity(view)) user_code = std::make_shared<const UserCode>(code_of(view));
    field = Constant(!is_identity(view)).field;
  }
};

}  // namespace clblast::inline v1::detail
