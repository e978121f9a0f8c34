// The headers are compiled with the user's flags. scripts/test-packaging builds this with
// -ffast-math, which assumes that no number is Inf or NaN, and flushes subnormals. So the program
// itself makes and compares such numbers only as bits.

#include <complex>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iostream>
#include <vector>

#include <clblast.h>
#include <clblast_half.h>
#include <clblast/clblast.hpp>

using namespace clblast;

namespace {

int failures = 0;

void expect(bool is_right, const char* what) {
  if (!is_right) std::cerr << "Wrong: " << what << '\n';
  failures += is_right ? 0 : 1;
}

template <class To, class From>
To unknown_to_compiler(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  const void* volatile address = &from;
  To to{};
  std::memcpy(&to, address, sizeof(to));
  return to;
}

float float_of(std::uint32_t bits) { return unknown_to_compiler<float>(bits); }
std::uint32_t bits_of(const float& number) { return unknown_to_compiler<std::uint32_t>(number); }
bool is_nan(const float& number) { return (bits_of(number) & 0x7fffffffU) > 0x7f800000U; }

constexpr std::uint32_t kNan = 0x7fc00000;
constexpr std::uint32_t kInfinity = 0x7f800000;

void check_readme(const Queue& q) {
  Buffer<float> a(q, {1, 2, 3, 4, 5, 6});
  Buffer<float> c(q, {0, 0, 0, 0});
  const auto matrix = a.matrix(2, 3, Layout::kRowMajor);
  gemm(q, 1, matrix, transposed(matrix), 0, c.matrix(2, 2, Layout::kRowMajor));
  expect(c.read(q) == std::vector<float>{14, 32, 32, 77}, "the README's product");
}

/// A NaN is neither 0 nor 1, which are the coefficients that spare work.
void check_nan_coefficients(const Queue& q) {
  const Buffer<float> a(q, {1});
  const auto one = a.matrix(1, 1, Layout::kColMajor);
  const auto gives_nan = [&](const char* what, const auto& call) {
    Buffer<float> c(q, {1});
    call(c, c.matrix(1, 1, Layout::kColMajor));
    expect(is_nan(c.read(q)[0]), what);
  };
  const float nan = float_of(kNan);
  const auto wide_nan = unknown_to_compiler<double>(std::uint64_t{0x7ff8} << 48U);
  gives_nan("gemm's alpha", [&](auto&, auto c) { gemm(q, nan, one, one, 1, c); });
  gives_nan("gemm's beta", [&](auto&, auto c) { gemm(q, 0, one, one, wide_nan, c); });
  gives_nan("gemv's alpha", [&](auto& y, auto) { gemv(q, nan, one, a, 1, y); });
  gives_nan("ger's alpha", [&](auto&, auto c) { ger(q, nan, a, a, c); });
  gives_nan("omatcopy's alpha", [&](auto&, auto c) { omatcopy(q, Half(nan), one, c); });
  gives_nan("Gemm's alpha", [&](auto& c, auto) {
    cl_command_queue queue = q.native().get();
    Gemm(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 1, 1, 1, nan, a.native().get(), 0, 1,
         a.native().get(), 0, 1, 1.0F, c.native().get(), 0, 1, &queue);
  });
}

/// `fill` stores its coefficient with no arithmetic, so this holds on a device that flushes too.
void check_coefficients_keep_their_bits(const Queue& q) {
  Buffer<float> x(q, 1);
  Buffer<std::complex<float>> z(q, 1);
  for (const std::uint32_t bits : {0x1U, 0x807fffffU, 0x80000000U, kInfinity}) {
    fill(q, float_of(bits), x);
    expect(bits_of(x.read(q)[0]) == bits, "a float coefficient");
    const std::uint64_t both = std::uint64_t{bits} << 32U | bits;
    fill(q, unknown_to_compiler<std::complex<float>>(both), z);
    expect(unknown_to_compiler<std::uint64_t>(z.read(q)[0]) == both, "a complex coefficient");
  }
  fill(q, 0x1.8p-148, x);
  expect(bits_of(x.read(q)[0]) == 3, "a double that is a subnormal float");
}

template <class Number>
void check_round_trips(std::uint32_t infinity) {
  bool are_right = true;
  for (std::uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const float wide = Number::from_bits(static_cast<std::uint16_t>(bits));
    const std::uint32_t back = Number(wide).bits();
    const bool was_nan = (bits & 0x7fffU) > infinity;
    are_right = are_right && is_nan(wide) == was_nan &&
                (was_nan ? (back & 0x7fffU) > infinity : back == bits);
  }
  expect(are_right, "16 bits to float and back");
}

void check_half_of_clblast() {
  expect((FloatToHalf(float_of(kNan)) & 0x7fffU) > 0x7c00, "FloatToHalf of NaN");
  expect(FloatToHalf(float_of(kInfinity)) == 0x7c00, "FloatToHalf of Inf");
  expect(is_nan(HalfToFloat(0x7e00)), "HalfToFloat of NaN");
  expect(bits_of(HalfToFloat(0x7c00)) == kInfinity, "HalfToFloat of Inf");
}

}  // namespace

int main() try {
  const Queue q(default_device());
  check_readme(q);
  check_nan_coefficients(q);
  check_coefficients_keep_their_bits(q);
  check_round_trips<Half>(0x7c00);
  check_round_trips<BFloat16>(0x7f80);
  check_half_of_clblast();
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
