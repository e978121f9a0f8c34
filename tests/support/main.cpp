#if CATCH2_MAJOR_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdlib>

int main(int argc, char** argv) {
#ifndef _WIN32
  // Tests expect the default kernels, and break some on purpose, which no real cache may keep.
  unsetenv("CLBLAST_PROFILE");
  unsetenv("CLBLAST_CACHE_DIR");
  // They also count programs and calls, which the checks on an untested driver would add to.
  setenv("CLBLAST_CHECK_KERNELS", "never", 0);
#endif
  return Catch::Session().run(argc, argv);
}
