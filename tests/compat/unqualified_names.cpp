// This only has to compile: <clblast.h> makes none of the bindings' names ambiguous, nor a
// program's own that the typed API has too. With no version macro it leaves all of OpenCL declared.

#include <clblast.h>

using namespace cl;
using namespace clblast;

struct Activation {};
struct Convolution {};
struct DeviceType {};
struct Extent {};
struct Math {};
struct Padding {};
struct Real {};
struct Scalar {};
struct VendorKernels {};
void take(Activation, Convolution, DeviceType, Extent, Math, Padding, Real, Scalar, VendorKernels);

StatusCode scale(const Context& context, const Device& device, const Buffer& x, Event& done) {
  CommandQueue queue(clCreateCommandQueueWithProperties(context(), device(), nullptr, nullptr));
  return Scal(4, 2.0F, x(), 0, 1, &queue(), &done());
}
