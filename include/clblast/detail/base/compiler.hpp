#pragma once

// Every user's file optimises its own copy of the library, and inlining would be a large part of
// that time. NOINLINE is for small functions with many callers. COLD is for those that run once, or
// beside a build: little is inlined into them either.
#ifdef _MSC_VER
#define CLBLAST_DETAIL_NOINLINE __declspec(noinline)
#define CLBLAST_DETAIL_COLD __declspec(noinline)
#else
#define CLBLAST_DETAIL_NOINLINE __attribute__((noinline))
#define CLBLAST_DETAIL_COLD __attribute__((noinline, cold))
#endif
