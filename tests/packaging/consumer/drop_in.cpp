// The headers with CLBlast's names are found, and are ours even where CLBlast is installed.

#include <clblast_c.h>

static_assert(CLBLAST_VERSION_MAJOR == 1 && CLBLAST_VERSION_MINOR == 7);
