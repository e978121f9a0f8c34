#include "errors.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cinttypes>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <clblast/detail/base/text.hpp>

#include "offload/other_blas.hpp"

namespace {

using clblast::detail::to_upper;

// Our handlers hand an error on to the one that they hide, if any. The program's own may be in a
// shared library, and a preloaded library comes before all of those.

template <class Integer>
void handle_in_fortran(const char* symbol, const char* name, const Integer* position,
                       std::size_t name_length) {
  using Handler = void(const char*, const Integer*, std::size_t);
  if (auto* hidden = reinterpret_cast<Handler*>(netlib::hidden_definition(symbol)))
    return hidden(name, position, name_length);
  std::fprintf(stderr, "clblast: argument %" PRId64 " of %.*s is not valid\n",
               std::int64_t{*position}, static_cast<int>(name_length), name);
}

template <class Integer>
void handle_in_cblas(const char* symbol, Integer position, const char* name, const char* format,
                     std::va_list arguments) {
  std::array<char, 256> detail{};
  std::vsnprintf(detail.data(), detail.size(), format, arguments);
  using Handler = void(Integer, const char*, const char*, ...);
  if (auto* hidden = reinterpret_cast<Handler*>(netlib::hidden_definition(symbol)))
    return hidden(position, name, "%s", detail.data());
  std::fprintf(stderr, "clblast: argument %" PRId64 " of %s is not valid\n%s",
               std::int64_t{position}, name, detail.data());
}

}  // namespace

// The default handlers. A program's own take their place.
// NOLINTBEGIN(readability-identifier-naming): the names of BLAS.
extern "C" {

/// Reference CBLAS sets this to have its handler renumber the arguments of a row-major call.
std::atomic<int> RowMajorStrg = 0;
static_assert(sizeof(RowMajorStrg) == sizeof(int));

/// Reference CBLAS sets this while it calls Fortran.
int CBLAS_CallFromC = 0;

void xerbla_(const char* name, const int* position, std::size_t name_length) {
  handle_in_fortran("xerbla_", name, position, name_length);
}

void xerbla_64_(const char* name, const std::int64_t* position, std::size_t name_length) {
  handle_in_fortran("xerbla_64_", name, position, name_length);
}

void xerbla_array_(const char* name, const int* name_length, const int* position) {
  xerbla_(name, position, static_cast<std::size_t>(std::max(*name_length, 0)));
}

void xerbla_array_64_(const char* name, const std::int64_t* name_length,
                      const std::int64_t* position) {
  xerbla_64_(name, position, static_cast<std::size_t>(std::max<std::int64_t>(*name_length, 0)));
}

void cblas_xerbla(int position, const char* name, const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  handle_in_cblas("cblas_xerbla", position, name, format, arguments);
  va_end(arguments);
}

void cblas_xerbla_64(std::int64_t position, const char* name, const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  handle_in_cblas("cblas_xerbla_64", position, name, format, arguments);
  va_end(arguments);
}

// Whether two letters are the same but for their case.

int lsame_(const char* a, const char* b) { return to_upper(*a) == to_upper(*b) ? 1 : 0; }
std::int64_t lsame_64_(const char* a, const char* b) { return lsame_(a, b); }

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace netlib {
namespace {

void report_to_fortran(const Entry& entry, int position) {
  constexpr std::size_t kLeastNameLength = 6;
  std::string name = entry.name;
  name.resize(std::max(name.size(), kLeastNameLength), ' ');
  std::transform(name.begin(), name.end(), name.begin(), to_upper);
  const std::int64_t wide_position = position;
  if (entry.has_64_bit_integers) return xerbla_64_(name.c_str(), &wide_position, name.size());
  xerbla_(name.c_str(), &position, name.size());
}

void report_to_cblas(const Entry& entry, int position) {
  RowMajorStrg = 0;  // The position is already the caller's.
  const std::string name = clblast::detail::concat({"cblas_", entry.name});
  if (entry.has_64_bit_integers) return cblas_xerbla_64(position, name.c_str(), "");
  cblas_xerbla(position, name.c_str(), "");
}

}  // namespace

int first_unmet(std::initializer_list<Requirement> requirements) {
  const auto* unmet = std::find_if(requirements.begin(), requirements.end(),
                                   [](const Requirement& one) { return !one.is_met; });
  return unmet == requirements.end() ? 0 : unmet->position;
}

bool accepts(const Entry& entry, std::initializer_list<Requirement> requirements) {
  using clblast::Layout;
  if (entry.layout != Layout::kRowMajor && entry.layout != Layout::kColMajor) {
    report_to_cblas(entry, 1);
    return false;
  }
  const int position = first_unmet(requirements);
  if (position == 0) return true;
  if (entry.is_cblas) {
    report_to_cblas(entry, position + 1);  // The layout comes first.
  } else {
    report_to_fortran(entry, position);
  }
  return false;
}

void abort_with(const std::string& message) {
  std::fprintf(stderr, "clblast: a BLAS call failed: %s\n", message.c_str());
  std::abort();
}

}  // namespace netlib
