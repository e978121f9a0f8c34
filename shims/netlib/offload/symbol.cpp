#include "symbol.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>

#include <clblast/detail/base/text.hpp>

#include "../device/accelerator.hpp"
#include "../errors.hpp"
#include "choice.hpp"
#include "other_blas.hpp"

namespace netlib {
namespace {

enum class Offload { kUnread, kAuto, kAlways, kNever };

Offload read_offload_setting() {
  const char* given = std::getenv("CLBLAST_OFFLOAD");
  const std::string value = detail::lower_case(given == nullptr ? "" : given);
  if (value.empty() || value == "auto") return Offload::kAuto;
  if (value == "always") return Offload::kAlways;
  if (value == "never") return Offload::kNever;
  abort_with(detail::concat({"CLBLAST_OFFLOAD=", given, " is not auto, always or never"}));
}

Offload offload_setting() {
  static constinit std::atomic<Offload> setting = Offload::kUnread;
  if (setting == Offload::kUnread) setting = read_offload_setting();
  return setting;
}

/// A program may make millions of calls that fail alike, so only the first is reported.
void report_fallback(const char* symbol, const char* cause) {
  static constinit std::atomic<bool> has_reported = false;
  if (has_reported.exchange(true)) return;
  std::fprintf(stderr, "clblast: the other BLAS takes %s, and any later call that fails: %s\n",
               symbol, cause);
}

}  // namespace

void* Symbol::find_other() {
  // A BLAS that was missing may have been loaded since.
  if (const auto loaded = libraries_loaded(); libraries_searched_ != loaded && other_ == nullptr) {
    if (void* found = definition_in_other_blas(name_)) other_ = found;
    libraries_searched_ = loaded;
  }
  return other_;
}

void* Symbol::offload(const Demand& demand, const std::function<void()>& on_device) {
  const Offload setting = offload_setting();
  void* other = find_other();
  if (other != nullptr && setting != Offload::kAlways) for_small_calls_ = other;
  // The parent may have started a driver for its own ends, so no child can count on the device.
  if (other != nullptr && (setting == Offload::kNever || is_forked_child())) return other;
  try {
    if (other != nullptr && setting == Offload::kAuto && !is_worth_offloading(demand)) return other;
    on_device();
    return nullptr;
  } catch (const DeviceFailure& failure) {
    if (other == nullptr) abort_with(failure.what());
    report_fallback(name_, failure.what());
    return other;
  }
}

}  // namespace netlib
