// A shared library with its own use of the header.

#include <clblast/clblast.hpp>

/// With a queue that lives until the library is unloaded.
extern "C" float own_square(float value) {
  static const clblast::Queue queue{clblast::default_device()};
  const clblast::Buffer<float> x(queue, {value});
  return dot(queue, x, x).get();
}

extern "C" float shared_dot(const clblast::Queue& queue, const clblast::Buffer<float>& x,
                            const clblast::Buffer<float>& y) {
  return dot(queue, x, y).get();
}
