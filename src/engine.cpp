// The engine of the CMake target clblast::compiled, which defines CLBLAST_DETAIL_COMPILED.

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/engine_definitions.hpp>
#include <clblast/detail/api/kernel_choices.hpp>
#include <clblast/detail/api/log_callback.hpp>
