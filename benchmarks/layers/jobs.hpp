#pragma once

#include <memory>

#include <clblast/queue.hpp>

#include "library.hpp"

namespace bench {

/// Our library's job for a layer, or null if the routine has no such type. If it `decodes`,
/// quantised weights are first decoded to the row's type.
std::unique_ptr<Job> layer_job(const clblast::Queue& queue, const Case& work,
                               const Operands& operands, bool decodes);

}  // namespace bench
