// The files in tests/released, seen from the inside: the frozen programs there can tell that they
// load, but not that they take effect.

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"
#include "tooling/folder.hpp"

namespace test {
namespace {

const char* const kStoredByFirstRelease = RELEASED_FOLDER "/a12612a/stored/";

/// The plan for a problem of that class, on a device that runs that kernel.
Plan plan_of_class(TunedKernel kernel, Format type, ShapeClass shape, const Tuning& tuning) {
  Target target = kernel == TunedKernel::kGemmTensor ? nvidia_gpu(90) : large_gpu();
  if (kernel == TunedKernel::kGemmPacked) target = cpu(2);
  target.tuning = &tuning;
  if (kernel == TunedKernel::kMatvec) {
    MatvecProblem product{.alpha = {1.0}};
    product.x = product.y = column_major(2048, 1, type);
    product.a = column_major(2048, 2048, type);
    if (shape == ShapeClass::kTransposed) product.a = transpose(product.a);
    if (shape == ShapeClass::kSymmetric) {
      product.a = triangle_of("", product.a, clblast::Triangle::kLower, false);
      product.symmetry = Symmetry::kSymmetric;
    }
    return plan_of(plan_matvec, product, target);
  }
  // By ShapeClass, from large to deep.
  constexpr std::array<std::array<Index, 3>, 6> kSizes{{{2048, 2048, 2048},
                                                        {1024, 1024, 1024},
                                                        {448, 448, 4096},
                                                        {8192, 32, 4096},
                                                        {32, 8192, 4096},
                                                        {256, 256, 65536}}};
  const auto [m, n, k] = kSizes.at(static_cast<std::size_t>(shape));
  return gemm_plan(problem(m, n, k, type), target);
}

TEST_CASE("each line of the first release's profile still selects its kernel", "[released]") {
  const std::string text = text_in(std::string(kStoredByFirstRelease) + "tuned.profile");
  const Tuning tuning = ProfileParser::parse("tuned.profile", text).tuning;
  int applied = 0;
  for (std::size_t kernel = 0; kernel < kTunedKernelNames.size(); ++kernel) {
    for (std::size_t type = 0; type < kTypeNames.size(); ++type) {
      for (std::size_t shape = 0; shape < kShapeClassNames.size(); ++shape) {
        const std::string line =
            concat({"\n", kTunedKernelNames.at(kernel), " ", kTypeNames.at(type), " ",
                    kShapeClassNames.at(shape), ":"});
        if (text.find(line) == std::string::npos) continue;
        CAPTURE(line);
        const Plan plan = plan_of_class(static_cast<TunedKernel>(kernel), kElementFormats.at(type),
                                        static_cast<ShapeClass>(shape), tuning);
        CHECK(std::any_of(plan.launches.begin(), plan.launches.end(), [](const Launch& launch) {
          return launch.reason == std::string(kTunedReason);
        }));
        ++applied;
      }
    }
  }
  CHECK(applied == 113);
}

TEST_CASE("the first release's cache file still gives its binary for its key", "[released]") {
  const Folder folder;
  const std::string file = text_in(std::string(kStoredByFirstRelease) + "clblast-27.bin");
  write_text(folder / "clblast-27.bin", file);

  const std::size_t key_start = file.find('\n') + 1;
  const std::string key =
      file.substr(key_start, std::stoul(file.substr(file.rfind(' ', key_start - 1))));
  const std::string binary = file.substr(file.find('\n', key_start + key.size()) + 1);
  const DiskCache cache(folder.path(), kDefaultCacheBytes);
  REQUIRE(binary.size() > 1000);
  CHECK((cache.load(key) == binary));
  CHECK(cache.load(key + "// a later kernel").empty());
}

}  // namespace
}  // namespace test
