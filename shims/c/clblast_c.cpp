#include <clblast/compat/c_api.hpp>
