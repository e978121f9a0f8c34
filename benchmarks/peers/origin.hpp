#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>
#include <string>

namespace bench {

/// The shared library that defines `function`. Throws unless its name starts with `expected`:
/// several libraries export each BLAS's symbols, and the loader takes the first.
template <class Function>
std::string library_of(Function* function, const std::string& expected) {
  Dl_info info{};
  const bool found = dladdr(reinterpret_cast<void*>(function), &info) != 0;
  const std::filesystem::path file = std::filesystem::weakly_canonical(found ? info.dli_fname : "");
  if (!file.filename().string().starts_with(expected)) {
    throw std::runtime_error("calls meant for " + expected + " would go to " + file.string());
  }
  return file.string();
}

}  // namespace bench
