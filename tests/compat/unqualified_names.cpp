// This only has to compile: <clblast.h> makes none of the bindings' names ambiguous, and with no
// version macro it leaves all of OpenCL declared.

#include <clblast.h>

using namespace cl;
using namespace clblast;

StatusCode scale(const Context& context, const Device& device, const Buffer& x, Event& done) {
  CommandQueue queue(clCreateCommandQueueWithProperties(context(), device(), nullptr, nullptr));
  return Scal(4, 2.0F, x(), 0, 1, &queue(), &done());
}
