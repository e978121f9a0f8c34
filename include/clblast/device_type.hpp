#pragma once

namespace clblast {
inline namespace v1 {

enum class DeviceType { kCpu, kGpu, kOther };

}  // namespace v1
}  // namespace clblast
