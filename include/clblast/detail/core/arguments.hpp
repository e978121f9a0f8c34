#pragma once

#include <type_traits>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/format.hpp>

namespace clblast::inline v1::detail {

// A kernel's arguments are declared once, beside its text, and that declaration serves both
// languages:
//
//     CLBLAST_DETAIL_STRUCT(ScaleArguments,
//         Types types;                              // A nested struct.
//         Constant unrolls;                         // The macro UNROLLS.
//         Long size;                                // given.size
//         Global<"output_t*", VectorPlace> x;       // x_buffer, and given.x
//     );
//     kernel void scale(PARAMETERS) { ... }
//
// A planner fills the C++ struct. It must name every member, in order, or it does not compile.
// core/signature.hpp turns the same text into the kernel's macros, structs and parameters.

struct ExpressionView;

/// A struct of arguments is, in memory, a sequence of these.
struct Field {
  enum class Kind {
    kStruct,
    kNumber,
    kConstant,
    kFormat,
    kExpression,
    kBuffer,
    kScratch,
    kCounters,
    kNoBuffer
  };

  Kind kind;
  union {
    Index number;             ///< Of kNumber and kConstant.
    const char* declaration;  ///< Of kStruct: its name, a semicolon, and then its members.
    const FormatRow* format;
    const ExpressionView* expression;
    cl_mem buffer;
  };
};

/// An integer, a bool or an enumerator.
template <Field::Kind Kind>
struct IntegerField {
  template <class Value>
    requires std::is_integral_v<Value> || std::is_enum_v<Value>
  constexpr IntegerField(Value value) : field{Kind, {static_cast<Index>(value)}} {}

  Field field;
};

/// A value that the kernel gets at each launch.
using Long = IntegerField<Field::Kind::kNumber>;

/// A value that is compiled into the program, as a macro with the member's name in upper case. It
/// is an integer, so no text from outside can reach a kernel.
using Constant = IntegerField<Field::Kind::kConstant>;

/// A format that is compiled into the program. The member `x_format` gives the kernel `x_t`,
/// `from_x` and the other names that kernels/common/formats.hpp lists.
struct OperandFormat {
  constexpr OperandFormat(Format format)
      : field{Field::Kind::kFormat, {.format = format.operator->()}} {}

  Field field;
};

/// The user's expression, which may be none. A Launch takes its code and its arguments, and leaves
/// a Constant here that says whether there is one. The view must live until then.
struct UserExpression {
  constexpr UserExpression(const ExpressionView& view)
      : field{Field::Kind::kExpression, {.expression = &view}} {}

  Field field;
};

/// Selects an overload of `place_of`, which says where an operand lies in its buffer. Each kind of
/// place has one beside its declaration.
template <class Place>
struct As {};

/// The plainest place is an offset.
constexpr Long place_of(As<Long>, const Matrix& matrix) { return matrix.offset; }

constexpr Field buffer_of(const Matrix& matrix) {
  return {matrix.in_scratch ? Field::Kind::kScratch : Field::Kind::kBuffer,
          {.buffer = matrix.memory->handle}};
}

constexpr Field buffer_of(const Coefficient& coefficient) {
  return {Field::Kind::kBuffer, {.buffer = coefficient.memory->handle}};
}

/// Stands for the counters of the call's scratch, if the launch uses them. See
/// PlanBuilder::counters.
struct Counters {
  bool are_used = false;
};

constexpr Long place_of(As<Long>, Counters /*counters*/) { return 0; }

constexpr Field buffer_of(Counters counters) {
  return {counters.are_used ? Field::Kind::kCounters : Field::Kind::kBuffer, {.buffer = nullptr}};
}

/// The buffer of a listed batch's offsets, or a null one.
inline Field buffer_of(const BatchLayout& batch) {
  return {Field::Kind::kBuffer,
          {.buffer = batch.list != nullptr ? batch.list->on_device.get() : nullptr}};
}

/// A buffer and a place in it. Each buffer adds to the time of a launch, so a variant that does not
/// use one leaves it out of its parameters.
template <class Place>
struct BufferOperand {
  template <class Descriptor>
  BufferOperand(const Descriptor& descriptor, bool is_used = true)
      : buffer(is_used ? buffer_of(descriptor) : Field{Field::Kind::kNoBuffer, {}}),
        place(place_of(As<Place>{}, descriptor)) {}

  Field buffer;
  Place place;
};

/// Only the OpenCL compiler reads this text.
struct PointerType {
  constexpr PointerType(const char* /*text*/) {}
};

template <PointerType, class Place>
using Global = BufferOperand<Place>;

/// The first member of each struct. Since nothing converts to it, the others must be given by name.
struct Declaration {
  explicit constexpr Declaration(const char* text)
      : field{Field::Kind::kStruct, {.declaration = text}} {}

  Field field;
};

#define CLBLAST_DETAIL_STRUCT(Name, ...)             \
  struct Name {                                      \
    Declaration declaration{#Name ";" #__VA_ARGS__}; \
    __VA_ARGS__                                      \
  }

}  // namespace clblast::inline v1::detail
