#pragma once

// CLBlast's C++ API, header-only. docs/migrating.md lists the differences.
//
// A routine enqueues on the program's queue, which it only borrows, and never throws. On success it
// stores an event, if asked, that the program must release. Offsets and steps count elements.

#include <clblast/detail/compat/version.h>  // Before anything includes OpenCL.

#include <clblast/detail/base/require_exceptions.hpp>

#include <clblast/detail/base/push_macros.hpp>

// IWYU pragma: begin_exports
#include <clblast/compat/batched.hpp>
#include <clblast/compat/cache.hpp>
#include <clblast/compat/extensions.hpp>
#include <clblast/compat/level1.hpp>
#include <clblast/compat/level2.hpp>
#include <clblast/compat/level3.hpp>
#include <clblast/compat/options.hpp>
#include <clblast/compat/tuning.hpp>
// IWYU pragma: end_exports

#include <clblast/detail/base/pop_macros.hpp>
