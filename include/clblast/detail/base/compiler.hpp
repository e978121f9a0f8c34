#pragma once

#include <clblast/detail/base/require_cpp20.hpp>

// Every user's file optimises its own copy of the library, and inlining would be a large part of
// that time. NOINLINE is for small functions with many callers. COLD is for those that run once, or
// beside a build: little is inlined into them either, and they are hardly optimised.
#ifdef _MSC_VER
#define CLBLAST_DETAIL_NOINLINE __declspec(noinline)
#define CLBLAST_DETAIL_COLD __declspec(noinline)
#elif __GNUC__ >= 12 && defined(__OPTIMIZE__)  // Before 12, `optimize` drops other flags.
#define CLBLAST_DETAIL_NOINLINE __attribute__((noinline))
#define CLBLAST_DETAIL_COLD __attribute__((noinline, cold, optimize("O1")))
#else
#define CLBLAST_DETAIL_NOINLINE __attribute__((noinline))
#define CLBLAST_DETAIL_COLD __attribute__((noinline, cold))
#endif
