#include "support/queues.hpp"
#include "support/plans.hpp"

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
    queue = forcing_tensor_shape(queue, std::stoul(shape));
  return queue;
}

Queue foreign_queue(cl_command_queue_properties properties) {
  const cl::Device device = clblast::default_device().native();
  return Queue(cl::CommandQueue(cl::Context(device), device, properties));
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

std::vector<Queue> with_each_product_kernel(const Queue& queue, clblast::detail::Format type,
                                            std::int64_t slices) {
  using namespace clblast::detail;
  const Target target = target_of(Internals::of(queue));
  if (forced_tensor_shape(queue) && nvidia::reason_against_tensor_cores(type, target) == nullptr)
    return {queue, queue, queue};
  // Small blocks, so that small problems have several each way.
  PanelShape panel = panel_shape(32, type);
  panel.pack_rows = 32;
  panel.step_depth = 24;
  panel.largest_block = 48;
  const TileShape tile = tile_shapes(type)[accumulator_bytes(type) == 4 ? 3 : 0];
  return {forcing(queue, packed(panel, slices)), forcing(queue, tiled(tile, slices)),
          forcing(queue, direct(slices))};
}

std::vector<Queue> with_each_tensor_shape(const Queue& queue, clblast::detail::Format type) {
  using namespace clblast::detail;
  const Target target = target_of(Internals::of(queue));
  if (const char* reason = nvidia::reason_against_tensor_cores(type, target)) {
    for (const Launch& launch :
         plan_of(plan_gemm, problem(4096, 4096, 4096, type), target).launches)
      CHECK(!launch.text->is_vendor_specific);
    WARN("not run on tensor cores: " << reason);
    return {};
  }
  if (forced_tensor_shape(queue)) return {queue};
  std::vector<Queue> queues;
  std::size_t index = 0;
  Plan unused;
  for (const nvidia::TensorShape& shape : nvidia::tensor_shapes(type, target.math)) {
    if (can_run(fitted(shape, target.device), {unused, target}, problem(1, 1, 1, type)))
      queues.push_back(forcing_tensor_shape(queue, index));
    ++index;
  }
  return queues;
}

clblast::detail::Context& context_of(const Queue& queue) {
  return *Internals::of(queue).queue->context;
}

bool is_full_run() { return std::getenv("CLBLAST_TEST_FULL") != nullptr; }

bool is_simulated() { return std::getenv("OCLGRIND_LOG") != nullptr; }

Gate::Gate(const Queue& queue) : event_(clCreateUserEvent(queue.context().get(), nullptr)) {}

void Gate::open() {
  if (!is_open_) clSetUserEventStatus(event_.get(), CL_COMPLETE);
  is_open_ = true;
}

}  // namespace test
