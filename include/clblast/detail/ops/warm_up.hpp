#pragma once

#include <memory>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/queues.hpp>

namespace clblast::inline v1::detail {

/// Runs plans on a queue of its own, as idle launches, which touch no memory. Each keeps its grid,
/// since PoCL compiles a kernel again for a much larger one.
class WarmUp : public DryRun {
 public:
  explicit WarmUp(const std::shared_ptr<Context>& context) {
    stream_.queue = create_queue(context, false);
  }

  void take(const char* caller, const Plan& plan) override {
    wait_for(caller, launch_all(caller, stream_, plan, true));
  }

 private:
  Stream stream_;
};

CLBLAST_DETAIL_ENTRY std::shared_ptr<DryRun> make_warm_up(const std::shared_ptr<Context>& context) {
  return std::make_shared<WarmUp>(context);
}

}  // namespace clblast::inline v1::detail
