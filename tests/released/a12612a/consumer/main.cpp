// This is a user's program. It scales a vector, and prints the name of the default device.

#include <clblast.h>
#include <clblast_half.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

#include <clblast/clblast.hpp>

// The header of the same name from CLBlast 1.5 would fail this.
static_assert(CLBLAST_VERSION_MAJOR * 100 + CLBLAST_VERSION_MINOR >= 107);

int main() try {
  const clblast::Queue q{clblast::default_device()};
  clblast::Buffer<float> x(q, {1, HalfToFloat(FloatToHalf(2))});
  clblast::scal(q, 2, x);
  std::puts(q.device().name().c_str());
  return x.read(q) == std::vector<float>{2, 4} ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
