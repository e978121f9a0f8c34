#include <clblast/detail/compat/c_api.hpp>
