#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"

// Arrays too large for the host are made and checked by a kernel that shares nothing with the
// library's. Formulas are OpenCL C in the row i and the column j, both `long`.

namespace test {

/// Which elements an array has, and where.
struct Shape {
  std::int64_t rows = 0;
  std::int64_t cols = 1;
  std::string position = "i + j * ROWS";
  std::string exists = "true";
};

/// The statements that return the sum of `term` over k from `first` to before `end`.
inline std::string sum_of(const std::string& term, const std::string& first,
                          const std::string& end) {
  return "float sum = 0; for (long k = " + first + "; k < " + end + "; ++k) sum += " + term +
         "; return sum;";
}

class Formulas {
 public:
  /// Formulas may use `definitions`, and h(key): -1, 0 or 1, from all 64 bits.
  Formulas(const clblast::Queue& queue, std::string definitions)
      : queue_(queue), definitions_(std::move(definitions)) {}

  /// A formula is an expression, or statements that return.
  template <class T>
  void assign(const clblast::Buffer<T>& buffer, const Shape& shape,
              const std::string& formula) const {
    visit(buffer, shape, formula, "STORE(value(i, j), at)");
  }

  template <class T>
  void check(const clblast::Buffer<T>& buffer, const Shape& shape,
             const std::string& formula) const {
    const std::vector<std::int64_t> found =
        visit(buffer, shape, formula, "found[0] = 1; if (LOAD(at) != value(i, j)) found[1] = at");
    const std::int64_t wrong_position = found[1];
    CAPTURE(formula);
    CHECK(found[0] == 1);
    CHECK(wrong_position == -1);
  }

 private:
  static constexpr const char* kPrelude = R"cl(
// With one multiplication, two runs of keys would correlate, and their sums outgrow Half.
float h(long key) {
  const ulong mixed = (ulong)key * 0x9e3779b97f4a7c15;
  return (int)((uint)((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 40) % 3) - 1;
}
)cl";

  static constexpr const char* kVisit = R"cl(
kernel void visit(global ELEMENT* data, global long* found) {
  for (long item = get_global_id(0); item < ROWS * COLS; item += get_global_size(0)) {
    const long i = item % ROWS, j = item / ROWS, at = POSITION;
    if (EXISTS) { ACTION; }
  }
}
)cl";

  template <class T>
  std::vector<std::int64_t> visit(const clblast::Buffer<T>& buffer, const Shape& shape,
                                  const std::string& formula, const char* action) const {
    constexpr bool kIsHalf = std::is_same_v<T, clblast::Half>;
    static_assert(kIsHalf || std::is_same_v<T, float>);
    std::string source = kPrelude + definitions_ + "\n";
    const auto define = [&](const char* name, const std::string& text) {
      source += std::string("#define ") + name + " " + text + "\n";
    };
    define("ELEMENT", kIsHalf ? "half" : "float");
    define("LOAD(at)", kIsHalf ? "vload_half(at, data)" : "data[at]");
    define("STORE(value, at)", kIsHalf ? "vstore_half(value, at, data)" : "data[at] = value");
    define("ROWS", std::to_string(shape.rows) + "L");
    define("COLS", std::to_string(shape.cols) + "L");
    define("POSITION", shape.position);
    define("EXISTS", shape.exists);
    define("ACTION", action);
    source += "float value(long i, long j) { " +
              (formula.ends_with(';') ? formula : "return " + formula + ";") + " }\n" + kVisit;

    const cl::Program program(queue_.context(), source);
    const cl_int status = program.build("-w");
    INFO(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(queue_.device().native()));
    REQUIRE(status == CL_SUCCESS);
    const clblast::Buffer<std::int64_t> found(queue_, {0, -1});
    cl::Kernel kernel(program, "visit");
    kernel.setArg(0, buffer.native());
    kernel.setArg(1, found.native());
    REQUIRE(queue_.native().enqueueNDRangeKernel(kernel, cl::NullRange, 1 << 20) == CL_SUCCESS);
    return found.read(queue_);
  }

  clblast::Queue queue_;
  std::string definitions_;
};

}  // namespace test
