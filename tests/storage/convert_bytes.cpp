// Converts standard input to standard output on the device, with `copy`.
//
//   convert_bytes decode FORMAT    From the format to floats.
//   convert_bytes encode FORMAT    From floats to the format.

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

using namespace clblast;

template <class T>
constexpr std::int64_t elements_in() {
  if constexpr (requires { T::kWeights; })
    return T::kWeights;
  else
    return 1;
}

template <class T>
auto as_row(Buffer<T>& buffer) {
  if constexpr (elements_in<T>() > 1)
    return quantized(buffer, 1, buffer.size() * elements_in<T>());
  else
    return buffer.matrix(1, buffer.size(), Layout::kRowMajor);
}

template <class From, class To>
void convert() {
  const Queue q{default_device()};
  const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
  std::vector<From> given(bytes.size() / sizeof(From));
  std::memcpy(static_cast<void*>(given.data()), bytes.data(), given.size() * sizeof(From));
  Buffer<From> from(q, given);
  Buffer<To> to(q, from.size() * elements_in<From>() / elements_in<To>());
  if constexpr (requires { copy(q, as_row(from), as_row(to)); })
    copy(q, as_row(from), as_row(to));
  else
    throw std::invalid_argument("copy cannot encode that format");
  const std::vector<To> converted = to.read(q);
  std::cout.write(reinterpret_cast<const char*>(converted.data()),
                  std::ssize(converted) * static_cast<std::int64_t>(sizeof(To)));
}

template <class... Formats>
bool convert_named(const std::string& name, bool decodes) {
  return ((name == detail::StorageTraits<Formats>::kFormat->name &&
           (decodes ? convert<Formats, float>() : convert<float, Formats>(), true)) ||
          ...);
}

}  // namespace

int main(int count, char** words) try {
  if (count != 3 ||
      !convert_named<std::int8_t, Float8E4M3, Float8E5M2, BlockQ8_0, BlockQ4_0, BlockMXFP4,
                     BlockQ4_K, BlockQ6_K>(words[2], std::string(words[1]) == "decode")) {
    throw std::invalid_argument("usage: convert_bytes decode|encode FORMAT");
  }
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
