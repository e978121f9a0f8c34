#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/placed_matrix.hpp"
#include "support/plans.hpp"
#include "support/queues.hpp"
#include "tooling/folder.hpp"
#include "tune/profile_file.hpp"
#include "tune/space.hpp"

namespace test {
namespace {

using namespace clblast;

/// Every kind of line, as version 1 writes them.
constexpr const char* kVersion1 = R"(# A comment
version = 1
device = Some GPU (R) 9000

gemm_tiled float large: tile_m=64 tile_n=128 tile_k=8 item_m=4 item_n=8
gemm_packed complex_double deep: vector_bytes=32 panel_cols=5 pack_rows=24 step_depth=100 largest_block=700
gemm_tensor half medium: tile_m=128 tile_n=64 wgmma=0
matvec bfloat16 symmetric: group_size=128 item_cols=2 groups_per_unit=3
)";

void check_is_version_1(const std::string& text) {
  INFO(text);
  Profile profile = ProfileParser::parse("p", text);
  CHECK(profile.device == "some gpu (r) 9000 ");
  Tuning& tuning = profile.tuning;
  CHECK(tuning.at(TunedKernel::kGemmTiled, formats::kFloat, ShapeClass::kLarge) ==
        Parameters{64, 128, 8, 4, 8});
  CHECK(tuning.at(TunedKernel::kGemmPacked, formats::kComplexDouble, ShapeClass::kDeep) ==
        Parameters{32, 5, 24, 100, 700});
  CHECK(tuning.at(TunedKernel::kGemmTensor, formats::kHalf, ShapeClass::kMedium) ==
        Parameters{128, 64, 0});
  CHECK(tuning.at(TunedKernel::kMatvec, formats::kBFloat16, ShapeClass::kSymmetric) ==
        Parameters{128, 2, 3});
}

std::string edited(const std::string& from, const std::string& to) {
  std::string text = kVersion1;
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

TEST_CASE("a profile loads the same however people edit it", "[profile]") {
  check_is_version_1(kVersion1);
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"\n", "\r\n"},
           {"\n", "\r"},
           {"\n", " \n\n\t"},
           {"\n", "  # why\n"},
           {"=", " = "},
           {" ", "\t"},
           {"# A comment\n", "\xEF\xBB\xBF"},
           {"e", "E"},
           {"unit=3\n", "unit=3"},
           {"tile_m=64 tile_n=128", "tile_n=128, tile_m=64,"}}) {
    check_is_version_1(edited(from, to));
  }
}

TEST_CASE("a bad profile is refused with its line", "[profile]") {
  struct Case {
    const char* from;
    std::string to;
    const char* message;
  };
  for (const Case& bad : std::vector<Case>{
           {"version = 1", "version = 2",
            "p:2: this release reads profiles that start with 'version = 1'"},
           {"A comment", std::string("#\0", 2), "p:1: this is not UTF-8 text"},
           {"device = Some GPU (R) 9000\n", "\r\n", "p:5: expected 'device = <its name>'"},
           {"gemm_tiled", "gemm",
            "p:5: expected one of gemm_tiled, gemm_packed, gemm_tensor, matvec, gemm_registers, "
            "gemm_matrix_unit but found 'gemm'"},
           {"half", "single", "p:7: expected one of float, double, ..."},
           {"half", "float", "p:7: gemm_tensor has parameters only in..."},
           {"symmetric", "large",
            "p:8: expected one of plain, transposed, symmetric but found 'large'"},
           {"tile_k=8", "tile_k=12", "p:5: tile_k must be a power of two from 4 to 64, not '12'"},
           {"tile_k=8", "tile_k=8)*(evil",
            "p:5: tile_k must be a power of two from 4 to 64, not '8)*(evil'"},
           {"tile_k=8", "tile_k=4294967304", "p:5: tile_k must be..."},
           {"step_depth=100", "step_depth=-100",
            "p:6: step_depth must be a whole number from 16 to 2048, not '-100'"},
           {"step_depth=100", "step_depth=1,000", "p:6: step_depth must be..."},
           {" wgmma=0", "", "p:7: wgmma is missing"},
           {"wgmma=0", "wgmma=0 tile_n=64", "p:7: tile_n is given twice"},
           {"wgmma=0", "wgmma=0 stages=4",
            "p:7: expected one of tile_m, tile_n, wgmma but found 'stages'"},
           {"unit=3\n", "unit=3\nmatvec bfloat16 symmetric",
            "p:9: an earlier line has this kernel, type and class"},
           {"item_m=4", "item_m=2",
            "p:5: item_m and item_n must each be at least 16 bytes of scalars"},
           {"tile_m=64 tile_n=128", "tile_m=8 tile_n=8",
            "p:5: a tile must have at least 16 items..."},
           {"pack_rows=24", "pack_rows=25",
            "p:6: pack_rows must be a multiple of the scalars in two vectors"},
           {kVersion1, "", "p:1: the profile ends before it names a device"}}) {
    check_error(StatusCode::kInvalidValue, bad.message,
                [&] { return ProfileParser::parse("p", edited(bad.from, bad.to)); });
  }
  const Folder folder;
  for (const std::string& path : {folder.path(), folder / "missing"})
    check_error(StatusCode::kInvalidValue, "load_profile: " + path + " cannot be read",
                [&] { return load_profile(path); });
}

TEST_CASE("a line applies to its class alone, and only within the device's limits", "[profile]") {
  const Tuning tuning = ProfileParser::parse("p", kVersion1).tuning;
  Target target = nvidia_gpu(90);
  target.tuning = &tuning;
  const auto reason = [&](const GemmProblem& product) -> std::string {
    return gemm_plan(product, target).launches.front().reason;
  };
  CHECK(defined(gemm_plan(problem(4096, 4096, 4096), target), "TILE_K") == 8);
  CHECK(reason(problem(1024, 1024, 1024)) != kTunedReason);
  CHECK(reason(problem(4096, 4096, 4096, formats::kComplexFloat)) != kTunedReason);
  CHECK(reason(problem(1024, 1024, 1024, formats::kHalf)) == kTunedReason);
  CHECK(kernel_name(gemm_plan(problem(1024, 1024, 1024, formats::kHalf), target)) == "gemm_mma");
  target.device.max_group_size = 128;
  CHECK(reason(problem(4096, 4096, 4096)) != kTunedReason);
}

TEST_CASE("a line for matvec that needs too much local memory leaves the default", "[profile]") {
  const MatvecSums sums{problem(4096, 4096, 4096).a, true, true};
  Tuning tuning;
  Target target = large_gpu();
  target.tuning = &tuning;
  for (const int group_size : {128, 1024}) {
    tuning.at(TunedKernel::kMatvec, formats::kFloat, ShapeClass::kSymmetric) = {group_size, 16, 5};
    const MatvecVariant variant = choose_matvec(sums, target, 1000);
    CHECK(variant.is_tuned == (group_size == 128));
    CHECK(variant.group_size == (variant.is_tuned ? 128 : 64));
  }
}

TEST_CASE("a profile is applied to its own device alone", "[profile]") {
  const Folder folder;
  const Queue earlier = make_queue();
  const auto is_tuned = [](const Queue& queue) {
    const auto square = [&] { return filled(queue, 256, 256, 1.0F); };
    const auto product = [&](const Queue& q) {
      return gemm(q, 1, square(), square(), 0, square());
    };
    return explain(queue, product).at(0).reason == kTunedReason;
  };
  const auto load = [&](const std::string& device, const char* lines) {
    return load_profile(
        write_text(folder / "p", concat({"version 1\ndevice ", device, "\n", lines})));
  };
  const char* lines =
      "gemm_tiled float small tile_m 32 tile_n 32 tile_k 16 item_m 4 item_n 4\n"
      "gemm_packed float small vector_bytes 32 panel_cols 6 pack_rows 192 step_depth 64 "
      "largest_block 512";
  const std::string name = earlier.device().name();
  CHECK(!load(name + " Ti", lines));
  CHECK(!is_tuned(earlier));
  CHECK(load(name, lines));
  CHECK_THROWS_AS(load(name, "nonsense"), Error);
  CHECK(is_tuned(earlier));
  CHECK(is_tuned(foreign_queue()));
  CHECK(load(name, ""));
  CHECK(!is_tuned(earlier));
}

Parameters any_parameters(const tune::Space& space, TunedKernel kernel, std::mt19937& random) {
  for (;;) {
    Parameters drawn{};
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      const ParameterFormat& format = kParameterFormats.at(static_cast<std::size_t>(kernel)).at(i);
      do {  // Each order of magnitude is as likely.
        drawn.at(i) = static_cast<int>(random() % (1U << random() % 15));
      } while (!format.allows(drawn.at(i)));
    }
    if (space.contains(drawn)) return drawn;
  }
}

/// On signs, any right kernel gives the same bits as the default.
template <class T>
void check_any_parameters(TunedKernel kernel, DeviceType type, std::mt19937& random) {
  const Queue plain = make_queue().with(VendorKernels::kNone);
  Queue tuned = in_both_shapes(plain).at(type == DeviceType::kCpu ? 0 : 1);
  DeviceFacts device = target_of(Internals::of(tuned)).device;
  device.max_group_size = std::min<Index>(device.max_group_size, 256);
  const Parameters parameters = any_parameters({kernel, kFormatOf<T>, device}, kernel, random);
  Tuning tuning;
  for (const ShapeClass shape : tune::kClassOrder)
    tuning.at(kernel, kFormatOf<T>, shape) = parameters;
  tuned = adjusting(tuned, [&](Target& target) { target.tuning = &tuning; });

  const bool is_matvec = kernel == TunedKernel::kMatvec;
  const auto order =
      static_cast<Index>((is_matvec ? 520 : 136) + random() % 40 * (random() % 2 == 0 ? 8 : 1));
  const Layout layout = random() % 2 == 0 ? Layout::kColMajor : Layout::kRowMajor;
  const auto routine = random() % 4;
  INFO(name_of(kFormatOf<T>) << ' ' << tune::text_of(kernel, parameters) << "; order " << order
                             << "; routine " << routine << "; layout " << static_cast<int>(layout));
  std::vector<T> signs;
  for (const Exact& sign : make_matrix<T>(order, order, Data::kSigns, random).elements)
    signs.push_back(narrowed<T>(sign));
  const auto result = [&](const Queue& q) {
    const Buffer<T> input(q, signs);
    Buffer<T> output(q, signs);
    const auto a = input.matrix(order, order, layout);
    const auto c = output.matrix(order, order, Layout::kColMajor);
    if (is_matvec) {
      if (routine == 0) gemv(q, 1, a, a.row(1), 1, c.col(0));
      if (routine == 1) hemv(q, 1, lower(a), a.row(1), 1, c.col(0));
      if (routine == 2) trmv(q, input.packed_matrix(order, Triangle::kUpper, layout), c.col(0));
      if (routine == 3)
        gemv(q, 1, input.band_matrix(order, order, 300, 215, layout), a.row(1), 1, c.col(0));
    } else {
      if (routine == 0) gemm(q, 1, a, a, 1, c);
      if (routine == 1) hemm(q, Side::kRight, 1, lower(a), a, 1, c);
      if (routine == 2) trmm(q, Side::kLeft, 1, upper(a), c);
      if (routine == 3) syrk(q, 1, a, 1, lower(c));
    }
    return output.read(q);
  };
  CHECK((result(tuned) == result(plain)));
}

TEST_CASE("whatever parameters a profile may have give the right answer", "[profile]") {
  const char* seed = std::getenv("CLBLAST_TEST_SEED");
  std::mt19937 random(seed != nullptr ? static_cast<unsigned>(std::stoul(seed)) : 1);
  for (int round = 0; round < (is_full_run() ? 4 : 1); ++round) {
    for (const auto& [kernel, type] : {std::pair{TunedKernel::kGemmTiled, DeviceType::kGpu},
                                       {TunedKernel::kGemmPacked, DeviceType::kCpu},
                                       {TunedKernel::kMatvec, DeviceType::kGpu},
                                       {TunedKernel::kMatvec, DeviceType::kCpu}}) {
      if (round == 0) check_any_parameters<float>(kernel, type, random);
      if (round == 1) check_any_parameters<Half>(kernel, type, random);
      if (round == 2) check_any_parameters<ComplexFloat>(kernel, type, random);
      if (round == 3) check_any_parameters<ComplexDouble>(kernel, type, random);
    }
  }
}

}  // namespace
}  // namespace test
