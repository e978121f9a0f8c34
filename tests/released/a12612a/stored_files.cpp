// This file uses the profile and the cache file that the release wrote. It makes its copies of
// them in the current folder.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "check.hpp"
#include "typed_api.hpp"

namespace {

using namespace clblast;
using namespace released;
namespace fs = std::filesystem;

/// Makes the call that wrote the cache file, with nothing built in memory.
void scale(const Queue& q) {
  clear_cache();
  Buffer<float> x(q, {1, 2});
  scal(q, 2, x);
  check_values(x.read(q), {2, 4});
}

void use_cache_file(const Queue& q, const fs::path& stored) {
  const fs::path cache = "cache_of_a12612a";
  fs::remove_all(cache);
  fs::create_directory(cache);
  for (const fs::directory_entry& entry : fs::directory_iterator(stored)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".bin") fs::copy_file(file, cache / file.filename());
  }
  check(!fs::is_empty(cache));
  set_cache_directory(cache.string());
  scale(q);

  // On another device the file has another slot, so this puts it wherever the library may look.
  for (const fs::directory_entry& entry : fs::directory_iterator(stored)) {
    const fs::path& file = entry.path();
    if (file.extension() != ".bin") continue;
    for (int slot = 0; slot < 512; ++slot) {
      fs::copy_file(file, cache / ("clblast-" + std::to_string(slot) + ".bin"),
                    fs::copy_options::overwrite_existing);
    }
  }
  set_cache_directory(cache.string(), std::int64_t{64} << 20);
  scale(q);
  set_cache_directory("");
  fs::remove_all(cache);
}

Buffer<float> filled(const Queue& q, std::int64_t size, float value) {
  return {q, std::vector<float>(static_cast<std::size_t>(size), value)};
}

void check_all(const std::vector<float>& values, std::int64_t expected,
               int line = __builtin_LINE()) {
  check(values == std::vector<float>(values.size(), static_cast<float>(expected)), line);
}

void multiply(const Queue& q, std::int64_t m, std::int64_t n, std::int64_t k) {
  Buffer<float> c = filled(q, m * n, 1);
  gemm(q, 1, filled(q, m * k, 2).matrix(m, k, Layout::kColMajor),
       filled(q, k * n, 3).matrix(k, n, Layout::kColMajor), 1, c.matrix(m, n, Layout::kColMajor));
  check_all(c.read(q), 6 * k + 1);
}

/// Computes one product of each of a profile's classes.
void multiply_in_each_class(const Queue& q) {
  multiply(q, 1536, 1536, 128);
  multiply(q, 512, 512, 128);
  multiply(q, 128, 128, 128);
  multiply(q, 1024, 32, 128);
  multiply(q, 32, 1024, 128);
  multiply(q, 64, 64, 8192);

  constexpr std::int64_t kOrder = 512;
  const auto a = filled(q, kOrder * kOrder, 2).matrix(kOrder, kOrder, Layout::kColMajor);
  const Buffer<float> x = filled(q, kOrder, 3);
  Buffer<float> y(q, kOrder);
  gemv(q, 1, a, x, 0, y);
  check_all(y.read(q), 6 * kOrder);
  gemv(q, 2, transposed(a), x, 0, y);
  check_all(y.read(q), 12 * kOrder);
  symv(q, 3, lower(a), x, 0, y);
  check_all(y.read(q), 18 * kOrder);
}

void use_profile(const Queue& q, const fs::path& profile) {
  // Whether it applies as it is depends on the machine, but it must not throw.
  static_cast<void>(load_profile(profile.string()));

  const std::string renamed = "a12612a.profile";
  std::ifstream in(profile);
  std::ofstream out(renamed);
  for (std::string line; std::getline(in, line);) {
    out << (line.starts_with("device = ") ? "device = " + q.device().name() : line) << '\n';
  }
  out.close();
  check(load_profile(renamed));
  fs::remove(renamed);
  multiply_in_each_class(q);
}

}  // namespace

void released::use_stored_files(const std::filesystem::path& stored) {
  const Queue q{default_device()};
  use_cache_file(q, stored);
  use_profile(q, stored / "tuned.profile");
}
