#include "support/queues.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>

#include "support/catch.hpp"

namespace test {

using clblast::Queue;
using clblast::detail::Internals;

clblast::Math math_of_run() {
  const char* given = std::getenv("CLBLAST_TEST_MATH");
  if (given == nullptr) return clblast::Math::kDefault;
  return std::string_view(given) == "tf32" ? clblast::Math::kTf32 : clblast::Math::kSplit;
}

Queue make_queue() {
  Queue queue(clblast::default_device());
  if (math_of_run() != clblast::Math::kDefault) queue = queue.with(math_of_run());
  if (const char* shape = std::getenv("CLBLAST_TEST_TENSOR_SHAPE"))
    Internals::of(queue).tensor_shape = std::stoul(shape);
  return queue;
}

Queue foreign_queue(cl_command_queue_properties properties) {
  const cl::Device device = clblast::default_device().native();
  return Queue(cl::CommandQueue(cl::Context(device), device, properties));
}

Queue forcing(Queue queue, const clblast::detail::GemmVariant& variant) {
  Internals::of(queue).gemm_variant = variant;
  return queue;
}

Queue simulating(Queue queue, const clblast::detail::DeviceFacts& device) {
  Internals::of(queue).simulated_device = device;
  return queue;
}

std::vector<Queue> in_both_shapes(const Queue& queue) {
  std::vector<Queue> queues;
  for (const clblast::DeviceType type : {clblast::DeviceType::kCpu, clblast::DeviceType::kGpu}) {
    clblast::detail::DeviceFacts device = context_of(queue).facts;
    device.type = type;
    // Small blocks, so that small problems have several.
    device.private_bytes = std::min<std::int64_t>(device.private_bytes, 32 << 10);
    queues.push_back(simulating(queue, device));
  }
  return queues;
}

std::vector<Queue> with_each_product_kernel(const Queue& queue, clblast::detail::ElementType type,
                                            std::int64_t slices) {
  using namespace clblast::detail;
  const Target target = target_of(Internals::of(queue));
  if (target.tensor_shape && reason_against_tensor_cores(type, target) == nullptr)
    return {queue, queue, queue};
  // Small blocks, so that small problems have several each way.
  PanelShape panel = panel_shape(32, type);
  panel.pack_rows = 32;
  panel.step_depth = 24;
  panel.largest_block = 48;
  const TileShape tile = tile_shapes(type)[compute_bytes(type) == 4 ? 3 : 0];
  return {forcing(queue, {.kernel = GemmKernel::kPacked, .panel = panel, .slices = slices}),
          forcing(queue, {.kernel = GemmKernel::kTiled, .tile = tile, .slices = slices}),
          forcing(queue, {.slices = slices})};
}

std::vector<Queue> with_each_tensor_shape(const Queue& queue, clblast::detail::ElementType type) {
  using namespace clblast::detail;
  const Target target = target_of(Internals::of(queue));
  if (const char* reason = reason_against_tensor_cores(type, target)) {
    const Matrix large{.rows = 4096, .cols = 4096, .col_stride = 4096};
    CHECK(!plan_on_tensor_cores({type, type, {1.0}, large, large, {}, large}, target));
    WARN("not run on tensor cores: " << reason);
    return {};
  }
  if (target.tensor_shape) return {queue};
  std::vector<Queue> queues;
  std::size_t index = 0;
  for (const TensorShape& shape : tensor_shapes(type, target.math)) {
    Queue forced = queue;
    Internals::of(forced).tensor_shape = index++;
    if (can_run(fitted(shape, target.device), {type}, target)) queues.push_back(forced);
  }
  return queues;
}

clblast::detail::Context& context_of(const Queue& queue) {
  return *Internals::of(queue).queue->context;
}

bool is_full_run() { return std::getenv("CLBLAST_TEST_FULL") != nullptr; }

Gate::Gate(const Queue& queue) : event_(clCreateUserEvent(queue.context().get(), nullptr)) {}

void Gate::open() {
  if (!is_open_) clSetUserEventStatus(event_.get(), CL_COMPLETE);
  is_open_ = true;
}

}  // namespace test
