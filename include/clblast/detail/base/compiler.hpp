#pragma once

// For small functions with many callers. Every user's file optimises its own copy of the library,
// and inlining these would be a large part of that time.
#ifdef _MSC_VER
#define CLBLAST_DETAIL_NOINLINE __declspec(noinline)
#else
#define CLBLAST_DETAIL_NOINLINE __attribute__((noinline))
#endif
