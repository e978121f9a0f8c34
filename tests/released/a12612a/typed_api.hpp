#pragma once

// These are the parts of the typed API's program. Each is defined in the file of its name.

#include <filesystem>

namespace released {

void use_eigen();
void use_routines();
void use_runtime();
void use_stored_files(const std::filesystem::path& stored);
void use_views();

}  // namespace released
