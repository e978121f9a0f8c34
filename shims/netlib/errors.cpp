#include "errors.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

char upper_case(char letter) {
  return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
}

/// The definition that ours hides, if any. The program's own handler may be in a shared library,
/// and a preloaded library comes before all of those.
template <class Function>
Function* next_definition(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

}  // namespace

// The default handlers. A program's own take their place.
// NOLINTBEGIN(readability-identifier-naming): the names of BLAS.
extern "C" {

/// Reference CBLAS sets this to have its handler renumber the arguments of a row-major call.
std::atomic<int> RowMajorStrg = 0;
static_assert(sizeof(RowMajorStrg) == sizeof(int));

void xerbla_(const char* name, const int* position, std::size_t name_length) {
  if (auto* next = next_definition<decltype(xerbla_)>("xerbla_"))
    return next(name, position, name_length);
  std::fprintf(stderr, "clblast: argument %d of %.*s is not valid\n", *position,
               static_cast<int>(name_length), name);
}

void xerbla_array_(const char* name, const int* name_length, const int* position) {
  xerbla_(name, position, static_cast<std::size_t>(std::max(*name_length, 0)));
}

void cblas_xerbla(int position, const char* name, const char* format, ...) {
  std::array<char, 256> detail{};
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(detail.data(), detail.size(), format, arguments);
  va_end(arguments);
  if (auto* next = next_definition<decltype(cblas_xerbla)>("cblas_xerbla"))
    return next(position, name, "%s", detail.data());
  std::fprintf(stderr, "clblast: argument %d of %s is not valid\n%s", position, name,
               detail.data());
}

/// Whether two letters are the same but for their case.
int lsame_(const char* a, const char* b) { return upper_case(*a) == upper_case(*b) ? 1 : 0; }

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace netlib {
namespace {

void report_to_fortran(std::string name, int position) {
  constexpr std::size_t kNameLength = 6;
  name.resize(kNameLength, ' ');
  std::transform(name.begin(), name.end(), name.begin(), upper_case);
  xerbla_(name.c_str(), &position, name.size());
}

void report_to_cblas(const std::string& name, int position) {
  RowMajorStrg = 0;  // The position is already the caller's.
  cblas_xerbla(position, ("cblas_" + name).c_str(), "");
}

}  // namespace

bool accepts(const Entry& entry, std::initializer_list<Requirement> requirements) {
  using clblast::Layout;
  if (entry.layout != Layout::kRowMajor && entry.layout != Layout::kColMajor) {
    report_to_cblas(entry.name, 1);
    return false;
  }
  const auto* unmet = std::find_if(requirements.begin(), requirements.end(),
                                   [](const Requirement& one) { return !one.is_met; });
  if (unmet == requirements.end()) return true;
  if (entry.is_cblas) {
    report_to_cblas(entry.name, unmet->position + 1);  // The layout comes first.
  } else {
    report_to_fortran(entry.name, unmet->position);
  }
  return false;
}

void abort_with(const char* message) {
  std::fprintf(stderr, "clblast: a BLAS call failed: %s\n", message);
  std::abort();
}

}  // namespace netlib
