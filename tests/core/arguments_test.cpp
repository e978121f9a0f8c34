#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/catch.hpp"
#include "support/internals.hpp"
#include "support/queues.hpp"

// How a kernel's one declaration of its arguments keeps it and its planner from disagreeing.

namespace test::arguments {
namespace {

using namespace clblast;
using namespace clblast::detail;
using kernels::Piece;
using kernels::VectorPlace;

CLBLAST_DETAIL_ENUM(Colour, kRed, kDarkBlue);

CLBLAST_DETAIL_STRUCT(Corner, Long row, col;);

CLBLAST_DETAIL_STRUCT(Example,
    Constant colour;
    Long size;
    Corner corner;
    Global<"int*", VectorPlace> out, unused;
);

template <class T>
concept TakesAll = requires { T{.row = 1, .col = 2}; };
template <class T>
concept TakesSwappedMembers = requires { T{.col = 2, .row = 1}; };
template <class T>
concept TakesUnnamedMembers = requires { T{2, 1}; };
template <class T>
concept TakesTooFew = requires { T{.row = 1}; };
template <class T>
concept TakesMatrixForNumber = requires { T{.row = Matrix{}, .col = 2}; };
template <class T>
concept TakesNoMacro =
    requires(Corner corner, Matrix m) { T{.size = 1, .corner = corner, .out = m, .unused = m}; };

TEST_CASE("a planner that swaps or omits an argument or a macro does not compile", "[arguments]") {
  STATIC_REQUIRE(TakesAll<Corner>);
  STATIC_REQUIRE(!TakesSwappedMembers<Corner>);
  STATIC_REQUIRE(!TakesUnnamedMembers<Corner>);
  STATIC_REQUIRE(!TakesTooFew<Corner>);
  STATIC_REQUIRE(!TakesMatrixForNumber<Corner>);
  STATIC_REQUIRE(!TakesNoMacro<Example>);
  STATIC_REQUIRE(std::is_constructible_v<Launch, kernels::KernelOf<Example>, Grid, Example>);
  STATIC_REQUIRE(!std::is_constructible_v<Launch, kernels::KernelOf<Example>, Grid, Corner>);
}

/// Runs the kernel `example`, whose text is `piece`, in one work-group as large as the device
/// allows.
std::vector<int> run_example(const Queue& queue, const Piece& piece) {
  struct Problem {
    kernels::KernelOf<Example> kernel;
    Matrix out;
  };
  const Planner<Problem> planner = [](PlanBuilder plan, const Problem& problem) {
    plan.add({problem.kernel,
              {.group_size = plan.device().max_group_size},
              {.colour = Colour::kDarkBlue,
               .size = 5,
               .corner = {.row = 6, .col = 7},
               .out = problem.out,
               .unused = {problem.out, false}}});
  };
  clear_cache();  // The examples have one name.
  const Buffer<int> out(queue, {0, 0, 0, 0, 0, 0, 0});
  run<Problem>({"test", formats::kFloat}, Internals::of(queue), planner,
               {{{"example", {&piece}}}, describe(out.vector().slice(1, 6))});
  return out.read(queue);
}

std::string build_log_of(const Piece& piece) {
  try {
    run_example(make_queue(), piece);
  } catch (const BuildError& error) {
    CHECK(error.code() == StatusCode::kOpenCLBuildProgramFailure);
    CHECK(std::string(error.what()).starts_with("test: the driver could not build kernel example"));
    return error.log();
  }
  return "it was built";
}

TEST_CASE("a kernel gets each argument, macro and enumerator by its name", "[arguments]") {
  static constexpr Piece kBody{"body", {&kColourEnum}, R"cl(
kernel void example(PARAMETERS) {
  if (get_global_id(0) != 0) return;
  global int* out = out_buffer + given.out.offset;
  out[0] = given.size;
  out[1] = given.corner.row;
  out[2] = given.corner.col;
  out[3] = COLOUR == COLOUR_DARK_BLUE ? 8 : COLOUR_RED;
  out[4] = unused_buffer == 0 ? 9 : 0;
  out[5] = given.unused.stride;
}
)cl"};
  CHECK(run_example(make_queue(), kBody) == std::vector{0, 5, 6, 7, 8, 9, 1});
}

TEST_CASE("a kernel that needs an undeclared argument or macro does not build",
          "[arguments][errors]") {
  static constexpr Piece kLacksArgument{
      "faulty_piece", {}, "kernel void example(PARAMETERS) { *out_buffer = given.depth; }"};
  static constexpr Piece kLacksMacro{
      "faulty_piece", {}, "#if MISSING_MACRO\n#endif\nkernel void example(PARAMETERS) {}"};
  CHECK(build_log_of(kLacksArgument).find("depth") != std::string::npos);
  const std::string log = build_log_of(kLacksMacro);
  CHECK(log.find("MISSING_MACRO") != std::string::npos);
  CHECK(log.find("faulty_piece") != std::string::npos);
}

TEST_CASE("a program has each piece once, after those that it needs", "[arguments]") {
  static constexpr Piece kShared{"shared", {}, "s\n"};
  static constexpr Piece kLeft{"left", {&kShared}, "l\n"};
  static constexpr Piece kRight{"right", {&kShared}, "r\n"};
  static constexpr Piece kBody{"body", {&kRight, &kLeft, &kShared}, "b\n"};
  const kernels::KernelOf<Corner> kernel({"whole", {&kBody}});
  CHECK(source_of({kernel, {}, {.row = 0, .col = 0}})
            .find("given\n\n#line 1 \"shared\"\ns\n\n#line 1 \"right\"\nr\n\n"
                  "#line 1 \"left\"\nl\n\n#line 1 \"body\"\nb\n\n#pragma") != std::string::npos);
}

// NOLINTNEXTLINE(misc-no-recursion): pieces need other pieces.
void check_lengths(const kernels::PieceList& pieces) {
  for (const Piece* piece : pieces) {
    if (piece == nullptr) continue;
    CHECK(std::string_view(piece->text).size() < 16000);
    check_lengths(piece->needs);
  }
}

TEST_CASE("kernel text fits MSVC's limit on a string", "[arguments]") {
  using namespace kernels;
  for (const KernelText& text : std::vector<KernelText>{
           kGemmTiled,    kGemmPacked, kGemmDirect,   kGemmCombine,   kMoveElements, kMap,
           kReduceSum,    kReduceNorm, kReduceSearch, kRotg,          kRotmg,        kSwapRows,
           kMatvecAcross, kMatvecDown, kMatvecDirect, kMatvecCombine, kRankUpdate,   kTrsvSerial,
           kTrsvBlocked,  kTrsmRuns,   kTrsmLanes,    kTranspose,     kIm2col,       kCol2im,
           kGemmMma,      kGemmWgmma,  kTensorPack,   kCopyBits}) {
    check_lengths(text.pieces);
  }
}

TEST_CASE("a kernel that allows less than its device is planned again", "[arguments]") {
  static constexpr Piece kCount{
      "count", {}, "kernel void example(PARAMETERS) { atomic_inc(out_buffer); }"};
  const Queue q = make_queue();
  DeviceFacts boastful = context_of(q).facts;
  boastful.max_group_size = 1 << 24;
  const int items = run_example(simulating(q, boastful), kCount)[0];
  CHECK(items > 0);
  CHECK(items <= q.device().max_work_group_size());
}

}  // namespace
}  // namespace test::arguments
