#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include <clblast/buffer.hpp>
#include <clblast/queue.hpp>

#include "library.hpp"

namespace bench {
namespace {

class CopyJob : public Job {
 public:
  CopyJob(const clblast::Queue& queue, const Operands& operands)
      : queue_(queue), from_(queue, operands.a), to_(queue, operands.c) {}

  void enqueue() override {
    const cl_int status = queue_.native().enqueueCopyBuffer(from_.native(), to_.native(), 0, 0,
                                                            static_cast<std::size_t>(to_.size()));
    if (status != CL_SUCCESS)
      throw std::runtime_error("clEnqueueCopyBuffer returned " + std::to_string(status));
  }

  void finish() override { queue_.finish(); }
  Bytes result() override { return to_.read(queue_); }

 private:
  clblast::Queue queue_;
  clblast::Buffer<std::byte> from_;
  clblast::Buffer<std::byte> to_;
};

class Driver : public Library {
 public:
  explicit Driver(cl_command_queue queue) : queue_(cl::CommandQueue(queue, true)) {}

  [[nodiscard]] std::string name() const override { return "driver"; }
  [[nodiscard]] std::string origin() const override { return "clEnqueueCopyBuffer"; }

  std::unique_ptr<Job> prepare(const Case& work, const Operands& operands) override {
    if (work.routine != Routine::kOmatcopy || work.transposes_a()) return nullptr;
    return std::make_unique<CopyJob>(queue_, operands);
  }

 private:
  clblast::Queue queue_;
};

}  // namespace

std::unique_ptr<Library> make_driver(cl_command_queue queue) {
  return std::make_unique<Driver>(queue);
}

}  // namespace bench
