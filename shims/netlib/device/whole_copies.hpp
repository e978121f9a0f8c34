#pragma once

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/handles.hpp>

#include "host_array.hpp"

// Copies between a column-major matrix or triangle in the program's memory and one with no gaps on
// the first device. Several lanes take its columns through their pinned memory, which is several
// times as fast as the driver's own copy from ordinary memory. Both follow the work that is in
// `stream`, and return when they are done.

namespace netlib {

void upload_whole(const Stream& stream, const HostMatrix& from, const Matrix& to);

void download_whole(const Stream& stream, const Matrix& from, const HostMatrix& to);

}  // namespace netlib
