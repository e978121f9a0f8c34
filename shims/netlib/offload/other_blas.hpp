#pragma once

// Finds the program's other BLAS: the one that it would call if this library were not there.

namespace netlib {

/// The definition of a symbol that ours hides, in any library that is loaded, or null if there is
/// none. That library then stays loaded.
void* hidden_definition(const char* symbol);

/// The definition in the library that CLBLAST_HOST_BLAS names, or else the hidden one.
void* definition_in_other_blas(const char* symbol);

/// How many libraries the process has ever loaded. While it stays the same, so do those answers.
unsigned long long libraries_loaded();

}  // namespace netlib
