// Generates tokens with a Llama-style model from a GGUF file, always taking the likeliest. It has
// no OpenCL C of its own, and no tokeniser: it takes and prints token ids.

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "generator.hpp"

namespace language_model {
namespace {

constexpr const char* kUsage = R"(Usage: language_model MODEL.gguf float|half COUNT ID...

Prints COUNT token ids that follow the prompt's, with activations in float or Half.)";

std::int64_t integer_below(std::int64_t end, const std::string& word) {
  std::int64_t number = -1;
  const char* const last = word.data() + word.size();
  if (std::from_chars(word.data(), last, number).ptr != last || number < 0 || number >= end)
    throw std::invalid_argument("'" + word + "' is no number from 0 to " + std::to_string(end - 1));
  return number;
}

template <class T>
void generate(const Queue& q, const Model& model, std::span<const std::int64_t> prompt,
              std::int64_t count) {
  constexpr std::int64_t kMostTokensAtOnce = 256;
  const std::int64_t length = std::ssize(prompt);
  Generator<T> generator(q, model, std::min(length, kMostTokensAtOnce), length + count);
  const Buffer<std::int64_t> given(q, prompt);
  Buffer<std::int64_t> next(q, 1);
  for (std::int64_t first = 0; first < length; first += kMostTokensAtOnce) {
    const auto tokens = given.slice(first, std::min(length - first, kMostTokensAtOnce));
    imax(q, generator.feed(tokens), next.scalar(0));
  }

  // Two steps come before the clock starts, since the first of each kind builds its kernels.
  constexpr std::int64_t kUntimed = 2;
  PinnedArray<std::int64_t> id(q, 1);
  auto start = std::chrono::steady_clock::now();
  for (std::int64_t i = 1; i <= count; ++i) {
    // The next step takes its token on the device, so it is enqueued before this one is awaited.
    const Event arrival = next.read_async(q, id);
    if (i < count) imax(q, generator.feed(next), next.scalar(0));
    arrival.wait();
    std::cout << id[0] << (i < count ? ' ' : '\n') << std::flush;
    if (i == kUntimed) start = std::chrono::steady_clock::now();
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  if (count > kUntimed) {
    std::cerr << static_cast<double>(count - kUntimed) / seconds.count() << " tokens/s on "
              << q.device().name() << '\n';
  }
}

void run(const std::vector<std::string>& words) {
  constexpr std::int64_t kMostCount = 1'000'000;
  if (words.size() < 4 || (words[1] != "float" && words[1] != "half"))
    throw std::invalid_argument(kUsage);
  const std::int64_t count = integer_below(kMostCount + 1, words[2]);
  GgufFile file(words[0]);
  const Queue q{default_device()};
  const Model model(q, file);
  std::vector<std::int64_t> prompt;
  for (const std::string& word : std::span(words).subspan(3))
    prompt.push_back(integer_below(model.vocabulary, word));
  (words[1] == "half" ? generate<Half> : generate<float>)(q, model, prompt, count);
}

}  // namespace
}  // namespace language_model

int main(int count, char** words) try {
  language_model::run({words + 1, words + count});
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
