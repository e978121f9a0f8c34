#pragma once

// Marks a function through which the templates of the public API enter the engine. By default the
// engine is compiled in each file that uses it. With the CMake target clblast::compiled it is built
// once, and other files see only the declarations in detail/api/engine.hpp.
#ifdef CLBLAST_DETAIL_COMPILED
#define CLBLAST_DETAIL_ENTRY
#else
#define CLBLAST_DETAIL_ENTRY inline
#endif
