#pragma once

#include "demand.hpp"

namespace netlib {

/// Whether the devices would clearly finish the call before the other BLAS. It starts the driver
/// only if even a device with no cost but its transfers would, and such calls have taken long
/// enough to repay the start. Throws DeviceFailure.
bool is_worth_offloading(const Demand& demand);

}  // namespace netlib
