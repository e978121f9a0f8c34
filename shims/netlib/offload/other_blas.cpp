#include "other_blas.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <vector>

#include <clblast/detail/base/text.hpp>

#include "../errors.hpp"

/// Marks each library that has this code. A process may hold several, such as the stand-in for
/// CLBlast and libclblast_netlib, which would otherwise forward to each other for ever.
extern "C" void clblast_is_host_blas() {}

namespace netlib {
namespace {

constexpr const char* kMark = "clblast_is_host_blas";

std::string library_of(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 ? info.dli_fname : "";
}

/// Looks in a loaded library and in those that it needs. An empty name means the global scope.
void* look_up(const std::string& library, const char* symbol) {
  void* handle = dlopen(library.empty() ? nullptr : library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  void* definition = dlsym(handle, symbol);
  if (definition == nullptr) dlclose(handle);
  return definition;
}

bool is_ours(const void* definition) {
  const std::string library = library_of(definition);
  const void* mark = look_up(library, kMark);
  return mark != nullptr && library_of(mark) == library;
}

/// In the order of loading, which is the order in which the loader would have searched them.
std::vector<std::string> loaded_libraries() {
  std::vector<std::string> names;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* list) {
        static_cast<decltype(names)*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &names);
  return names;
}

}  // namespace

void* hidden_definition(const char* symbol) {
  // dlsym(RTLD_NEXT) would miss what dlopen has loaded with RTLD_LOCAL, as Python's modules are.
  const std::vector<std::string> libraries = loaded_libraries();

  // A global definition that comes before a global one of ours, such as a tracer's, may call ours.
  const void* in_front = look_up("", kMark) != nullptr ? look_up("", symbol) : nullptr;
  const auto ours = std::find(libraries.begin(), libraries.end(), library_of(kMark));
  for (auto library = libraries.begin(); library != libraries.end(); ++library) {
    void* definition = look_up(*library, symbol);
    if (definition == nullptr || (library < ours && definition == in_front)) continue;
    if (!is_ours(definition)) return definition;
  }
  return nullptr;
}

void* definition_in_other_blas(const char* symbol) {
  using clblast::detail::concat;
  const char* name = std::getenv("CLBLAST_HOST_BLAS");
  if (name == nullptr || *name == '\0') return hidden_definition(symbol);
  void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) abort_with(concat({"CLBLAST_HOST_BLAS cannot be loaded: ", dlerror()}));
  const auto defined = [&](const char* wanted) {
    void* definition = dlsym(library, wanted);
    return definition == nullptr || is_ours(definition) ? nullptr : definition;
  };
  void* definition = defined(symbol);
  if (definition != nullptr) return definition;
  const std::array any_blas_has{"sgemm_", "sgemm_64_", "cblas_sgemm"};
  if (std::none_of(any_blas_has.begin(), any_blas_has.end(), defined))
    abort_with(concat({"CLBLAST_HOST_BLAS=", name, " is not another BLAS"}));
  return hidden_definition(symbol);
}

unsigned long long libraries_loaded() {
  unsigned long long count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* result) {
        *static_cast<decltype(count)*>(result) = library->dlpi_adds;
        return 1;  // Every library reports the same count, so the first is enough.
      },
      &count);
  return count;
}

}  // namespace netlib
