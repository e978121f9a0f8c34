#pragma once

#include <CL/opencl.hpp>

#include <cblas.h>
#include <clblast.h>
#include <clblast_half.h>

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstring>
#include <deque>
#include <functional>
#include <random>
#include <string>
#include <type_traits>
#include <vector>

namespace sweep {

// Programs for CLBlast say both, and then name the bindings' Buffer, Event and so on.
using namespace cl;
using namespace clblast;

/// Holds every precision's values exactly.
using Number = std::complex<double>;
using Bytes = std::vector<std::byte>;

template <class T>
Bytes bytes_of(const T& value) {
  Bytes bytes(sizeof(T));  // NOLINT(bugprone-sizeof-expression): T may be a handle.
  std::memcpy(bytes.data(), &value, bytes.size());
  return bytes;
}

template <class T>
T value_at(const std::byte* bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
  return value;
}

/// `precision` is BLAS's letter, or U for a position.
inline Bytes encode(char precision, const std::vector<Number>& numbers) {
  Bytes bytes;
  for (const Number z : numbers) {
    const auto real = static_cast<float>(z.real());
    const Bytes one = precision == 'S'   ? bytes_of(real)
                      : precision == 'D' ? bytes_of(z.real())
                      : precision == 'C' ? bytes_of(std::complex<float>(z))
                      : precision == 'Z' ? bytes_of(z)
                      : precision == 'H' ? bytes_of(FloatToHalf(real))
                                         : bytes_of(static_cast<cl_int>(real));
    bytes.insert(bytes.end(), one.begin(), one.end());
  }
  return bytes;
}

inline Number decode(char precision, const std::byte* bytes) {
  if (precision == 'S') return value_at<float>(bytes);
  if (precision == 'D') return value_at<double>(bytes);
  if (precision == 'C') return value_at<std::complex<float>>(bytes);
  if (precision == 'Z') return value_at<Number>(bytes);
  if (precision == 'H') return HalfToFloat(value_at<half>(bytes));
  return value_at<cl_int>(bytes);
}

/// The status codes for an operand's faults, as numbers, since CLBlast 1.5.3 has no names for z's.
struct Role {
  const char* name;
  int bad_buffer, bad_step, short_buffer;
};

inline constexpr Role kA{"A", -1022, -1016, -1011};
inline constexpr Role kB{"B", -1021, -1015, -1010};
inline constexpr Role kC{"C", -1020, -1014, -1009};
inline constexpr Role kX{"x", -1019, -1013, -1008};
inline constexpr Role kY{"y", -1018, -1012, -1007};
inline constexpr Role kZ{"z", -2038, -2037, -2036};
// The factors of GemmBatched take any leading dimension.
inline constexpr Role kListedA{"A", -1022, 0, -1011};
inline constexpr Role kListedB{"B", -1021, 0, -1010};
inline constexpr Role kScalar{"scalar", -2043, 0, -2042};

/// A buffer, with a copy on the host for reference BLAS to work on.
struct Operand {
  char precision;
  std::vector<Number> host;
  Buffer device;
  size_t offset = 0;
  int step = 1;

  Number* data() { return host.data() + offset; }
};

/// One call. Each of its methods draws an argument, or a few, and appends them. They pass the
/// places where a call can be wrong, and the trial's number `fault` among those is made so.
class Trial {
 public:
  Trial(const Context& context, char precision, unsigned seed, int fault)
      : context_(context), precision_(precision), random_(seed), faults_to_pass_(fault) {}

  std::vector<Bytes> arguments;
  std::string integers;  ///< The options, sizes, offsets and steps among them.
  std::deque<Operand> operands;
  std::string fault_name = "valid";
  int right_status = 0;

  /// Does the routine's work on the operands' host copies.
  std::function<void()> reference;
  /// In units of roundoff. Most results are exact, since the numbers are small integers.
  int tolerance = 0;
  /// Makes matrices and vectors fit for a solve that is exact too.
  bool solves = false;
  /// The last argument is for a size, not for an event.
  bool returns_size = false;

  [[nodiscard]] bool is_complex() const { return precision_ == 'C' || precision_ == 'Z'; }

  size_t draw(size_t least, size_t most) { return least + random_() % (most - least + 1); }

  template <class T>
  T add(T value) {
    arguments.push_back(bytes_of(value));
    if constexpr (std::is_integral_v<T>) integers += ' ' + std::to_string(value);
    return value;
  }

  /// CLBlast's options have CBLAS's values.
  template <class Option>
  Option option(Option first, size_t count = 2) {
    return static_cast<Option>(add(static_cast<int>(first) + static_cast<int>(draw(0, count - 1))));
  }

  CBLAS_ORDER layout() {
    const CBLAS_ORDER layout = option(CblasRowMajor);
    is_row_major_ = layout == CblasRowMajor;
    return layout;
  }

  CBLAS_TRANSPOSE transposition() { return option(CblasNoTrans, 3); }

  size_t size() {
    const size_t drawn = !solves && draw(0, 7) == 0 ? 33 : draw(1, 7);
    return add(is_fault("size-0", -1017) ? 0 : drawn);
  }

  size_t batch_count() { return add(is_fault("count-0", -2049) ? 0 : draw(2, 4)); }

  Number scalar() { return add_number(precision_); }
  Number real_scalar() { return add_number(precision_ == 'C' ? 'S' : 'D'); }

  void scalars(size_t count) { add_list(encode(precision_, numbers(count + 1, precision_))); }

  /// Room for `length` elements, given as a buffer and an offset.
  Operand& array(const Role& role, size_t length, char precision = 0) {
    const size_t offset = draw(0, 3);
    Operand& operand = buffer(role, offset + length, precision == 0 ? precision_ : precision);
    operand.offset = add(offset);
    return operand;
  }

  /// `count` lines of `length` elements. A batch has `items`, given by a stride or as a list.
  Operand& lines(const Role& role, size_t length, size_t count, size_t items = 1,
                 bool is_listed = false) {
    const size_t step = line_step(role, length);
    const size_t extent = (std::max<size_t>(count, 1) - 1) * step + length;
    const size_t stride = extent + draw(0, 2);
    const size_t last = (std::max<size_t>(items, 1) - 1) * stride;
    Operand& operand =
        is_listed ? buffer(role, last + extent, precision_) : array(role, last + extent);
    if (is_listed) add_offsets(items, stride);
    operand.step = static_cast<int>(add(step));
    if (items != 1 && !is_listed) add(stride);
    return operand;
  }

  Operand& vector(const Role& role, size_t size) { return lines(role, 1, size); }

  Operand& matrix(const Role& role, size_t rows, size_t cols, size_t items = 1,
                  bool is_listed = false) {
    return lines(role, is_row_major_ ? cols : rows, is_row_major_ ? rows : cols, items, is_listed);
  }

  /// A band's array ends in padding, which only CLBlast demands. So one that is too short ends
  /// before the line that holds the main diagonal's last element.
  Operand& band(size_t rows, size_t cols, size_t diagonals) {
    const size_t step = line_step(kA, diagonals);
    const size_t offset = draw(0, 3);
    const auto last_line = [&](size_t count) {
      return offset + (std::max<size_t>(count, 1) - 1) * step;
    };
    Operand& operand = buffer(kA, last_line(is_row_major_ ? rows : cols) + diagonals, precision_,
                              last_line(std::min(rows, cols)));
    operand.offset = add(offset);
    operand.step = static_cast<int>(add(step));
    return operand;
  }

  Operand& packed(size_t order) { return array(kA, order * (order + 1) / 2); }

 private:
  bool is_fault(const std::string& name, int status) {
    if (faults_to_pass_-- != 0) return false;
    fault_name = name;
    right_status = status;
    return true;
  }

  /// For a solve, any of them may be a divisor, so each is a power of two on an axis.
  std::vector<Number> numbers(size_t count, char precision) {
    const bool has_imaginary = precision == 'C' || precision == 'Z';
    const auto digit = [&] { return static_cast<double>(draw(0, 6)) - 3; };
    std::vector<Number> all(count);
    for (Number& z : all) {
      z = {digit(), digit()};
      if (solves)
        z = (z.real() > 0 ? 1.0 : -2.0) * (has_imaginary && z.imag() > 0 ? Number(0, 1) : 1);
      if (!has_imaginary) z.imag(0);
    }
    return all;
  }

  Number add_number(char precision) {
    const std::vector<Number> one = numbers(1, precision);
    arguments.push_back(encode(precision, one));
    return one.front();
  }

  void add_list(Bytes list) { add(lists_.emplace_back(std::move(list)).data()); }

  /// Descending, so that the first item is not the lowest.
  void add_offsets(size_t items, size_t stride) {
    Bytes list(sizeof(size_t) * (items + 1));
    for (size_t i = 0; i < items; ++i) {
      const size_t offset = (items - 1 - i) * stride;
      std::memcpy(&list[i * sizeof(size_t)], &offset, sizeof(size_t));
    }
    add_list(list);
  }

  size_t line_step(const Role& role, size_t length) {
    const size_t step = length + draw(0, 2);
    if (role.bad_step == 0) return step - std::min<size_t>(step, 1);
    return is_fault(std::string("step-") + role.name, role.bad_step) ? length - 1 : step;
  }

  Operand& buffer(const Role& role, size_t needed, char precision) {
    return buffer(role, needed, precision, std::max<size_t>(needed, 1) - 1);
  }

  /// Half of all buffers have no element to spare. A short one has `too_few`.
  Operand& buffer(const Role& role, size_t needed, char precision, size_t too_few) {
    size_t size = std::max<size_t>(needed, 1) + 2 * draw(0, 1);
    if (too_few > 0 && is_fault(std::string("short-") + role.name, role.short_buffer))
      size = too_few;
    Operand& operand = operands.emplace_back(Operand{precision, numbers(size, precision), {}});
    Bytes bytes = encode(precision, operand.host);
    operand.device = Buffer(context_, CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data());
    add(is_fault(std::string("null-") + role.name, role.bad_buffer) ? nullptr : operand.device());
    return operand;
  }

  const Context& context_;
  char precision_;
  std::mt19937 random_;
  int faults_to_pass_;
  bool is_row_major_ = false;
  std::deque<Bytes> lists_;
};

}  // namespace sweep
