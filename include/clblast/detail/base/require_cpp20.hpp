#pragma once

// After #error a compiler goes on, and buries the message under hundreds of others. A missing file
// stops it at once, so the message is given as a file's name.
#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#include "clblast needs C++20: compile with -std=c++20 or later"
#endif
