#include <complex>
#include <cstdint>
#include <utility>
#include <vector>

#include <Eigen/Core>

#include <clblast/clblast.hpp>
#include <clblast/eigen.hpp>

#include "support/catch.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

using Eigen::MatrixXf;
using Eigen::VectorXf;
using RowMajorXf = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;

MatrixXf sample() { return MatrixXf{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}; }

Floats by_rows(const Queue& q, const MatrixView<float>& a) { return a.read(q, Layout::kRowMajor); }

Floats by_rows(const RowMajorXf& a) { return {a.data(), a.data() + a.size()}; }

template <class Host, class View>
concept GoesToDevice = requires(const Queue& q, Host&& host, View&& view) {
  to_device(q, std::forward<Host>(host), std::forward<View>(view));
};

template <class View, class Host>
concept GoesToEigen = requires(const Queue& q, View&& view, Host&& host) {
  to_eigen(q, std::forward<View>(view), std::forward<Host>(host));
};

static_assert(GoesToDevice<MatrixXf, MatrixView<float>> && GoesToDevice<VectorXf, Buffer<float>&>);
static_assert(!GoesToDevice<MatrixXf, MatrixView<double>>);
static_assert(!GoesToDevice<MatrixXf, MatrixView<const float>>);
static_assert(!GoesToDevice<VectorXf, const Buffer<float>&>);
static_assert(GoesToEigen<MatrixView<const float>, MatrixXf&>);
static_assert(!GoesToEigen<MatrixView<double>, MatrixXf&>);
static_assert(!GoesToEigen<MatrixView<float>, const MatrixXf&>);
static_assert(!GoesToEigen<MatrixView<float>, Eigen::Map<const MatrixXf>>);

TEST_CASE("an Eigen matrix keeps its order on the device", "[eigen]") {
  const Queue q = make_queue();
  const MatrixXf host{{1, 2, 3}, {4, 5, 6}};
  const MatrixView<float> by_col = to_device(q, host);
  const MatrixView<float> by_row = to_device(q, RowMajorXf(host));
  CHECK(Buffer<float>(by_col.native()).read(q) == Floats{1, 4, 2, 5, 3, 6});
  CHECK(Buffer<float>(by_row.native()).read(q) == Floats{1, 2, 3, 4, 5, 6});

  for (const MatrixView<float>& view : {by_col, by_row}) {
    const MatrixXf back = to_eigen(q, view);
    CHECK(back.rows() == 2);
    CHECK(by_rows(back) == Floats{1, 2, 3, 4, 5, 6});
    RowMajorXf existing(3, 2);
    to_eigen(q, transposed(view), existing);
    CHECK(by_rows(existing) == Floats{1, 4, 2, 5, 3, 6});
  }
}

TEST_CASE("Eigen's blocks, maps and expressions go to the device", "[eigen]") {
  const Queue q = make_queue();
  const MatrixXf a = sample();
  CHECK(by_rows(q, to_device(q, a.block(1, 1, 2, 2))) == Floats{5, 6, 8, 9});
  CHECK(by_rows(q, to_device(q, a.block(0, 1, 3, 2))) == Floats{2, 3, 5, 6, 8, 9});
  CHECK(by_rows(q, to_device(q, a.block(0, 0, 2, 3).transpose())) == Floats{1, 4, 2, 5, 3, 6});
  const Eigen::Map<const MatrixXf, 0, Strides> corners(a.data(), 2, 2, Strides(6, 2));
  CHECK(by_rows(q, to_device(q, corners)) == Floats{1, 3, 7, 9});
  CHECK(by_rows(q, to_device(q, corners.array() + 1)) == Floats{2, 4, 8, 10});
  CHECK(by_rows(q, to_device(q, a(Eigen::all, Eigen::seq(0, 2, 2)))) == Floats{1, 3, 4, 6, 7, 9});

  CHECK(to_device(q, a.col(1)).read(q) == Floats{2, 5, 8});
  CHECK(to_device(q, a.row(1)).read(q) == Floats{4, 5, 6});
  CHECK(to_device(q, a.diagonal()).read(q) == Floats{1, 5, 9});
}

TEST_CASE("a copy from Eigen into a view leaves the rest of the buffer", "[eigen]") {
  const Queue q = make_queue();
  const MatrixXf a = sample();
  Buffer<float> buffer(q, Floats(9));
  const auto device = buffer.matrix(3, 3, Layout::kRowMajor);
  to_device(q, a.block(0, 0, 2, 2), device.block(1, 1, 2, 2));
  CHECK(buffer.read(q) == Floats{0, 0, 0, 0, 1, 2, 0, 4, 5});
  to_device(q, a.row(2), device.col(0).reversed());
  CHECK(buffer.read(q) == Floats{9, 0, 0, 8, 1, 2, 7, 4, 5});
  to_device(q, a.reshaped(), buffer);
  CHECK(buffer.read(q) == Floats{1, 4, 7, 2, 5, 8, 3, 6, 9});
}

TEST_CASE("a copy into part of an Eigen matrix leaves the rest of it", "[eigen]") {
  const Queue q = make_queue();
  const Buffer<float> buffer(q, {-1, -2, -3, -4});
  const auto device = buffer.matrix(2, 2, Layout::kRowMajor);
  MatrixXf a = sample();

  SECTION("a block") {
    to_eigen(q, device, a.block(1, 0, 2, 2));
    CHECK(by_rows(a) == Floats{1, 2, 3, -1, -2, 6, -3, -4, 9});
  }
  SECTION("a map with strides") {
    to_eigen(q, device, Eigen::Map<Eigen::ArrayXXf, 0, Strides>(a.data(), 2, 2, Strides(6, 2)));
    CHECK(by_rows(a) == Floats{-1, 2, -2, 4, 5, 6, -3, 8, -4});
  }
  SECTION("a row and a column") {
    to_eigen(q, buffer.slice(0, 3), a.row(0));
    to_eigen(q, buffer.slice(3, 3, -1), a.col(2));
    CHECK(by_rows(a) == Floats{-1, -2, -4, 4, 5, -3, 7, 8, -2});
  }
}

TEST_CASE("complex, 16-bit and integer elements cross to Eigen and back", "[eigen]") {
  const Queue q = make_queue();
  using Complex = std::complex<float>;
  Eigen::VectorXcf z = to_eigen(q, conjugated(Buffer<Complex>(q, {{1, 2}, {3, 4}}).vector()));
  CHECK(to_device(q, z).read(q) == std::vector<Complex>{{1, -2}, {3, -4}});
  CHECK(to_device(q, z.real()).read(q) == Floats{1, 3});

  const Eigen::VectorX<Eigen::half> halves = to_eigen(q, Buffer<Half>(q, {1, 2.5}));
  CHECK(static_cast<float>(halves[1]) == 2.5F);
  CHECK(to_device(q, halves).read(q) == std::vector<Half>{1, 2.5});
  const Eigen::VectorX<Eigen::bfloat16> brains = to_eigen(q, Buffer<BFloat16>(q, {1, 2.5}));
  CHECK(static_cast<float>(brains[1]) == 2.5F);
  CHECK(to_device(q, brains).read(q) == std::vector<BFloat16>{1, 2.5});
  CHECK(to_eigen(q, Buffer<std::int64_t>(q, {7, 8}))[1] == 8);
}

TEST_CASE("empty Eigen matrices keep their shape", "[eigen]") {
  const Queue q = make_queue();
  const MatrixXf back = to_eigen(q, to_device(q, MatrixXf(0, 5)));
  CHECK(back.rows() == 0);
  CHECK(back.cols() == 5);
  CHECK(to_eigen(q, to_device(q, VectorXf())).size() == 0);
}

TEST_CASE("a copy between other shapes is refused, and changes nothing", "[eigen]") {
  const Queue q = make_queue();
  Buffer<float> buffer(q, Floats(6));
  const auto device = buffer.matrix(3, 2, Layout::kColMajor);
  MatrixXf host{{1, 2, 3}, {4, 5, 6}};
  constexpr StatusCode kCode = StatusCode::kInvalidDimension;

  check_error(kCode, "to_device: the device's matrix is 3x2 but Eigen's is 2x3",
              [&] { to_device(q, host, device); });
  check_error(kCode, "to_eigen: the device's matrix is 3x2 but Eigen's is 2x3",
              [&] { to_eigen(q, device, host); });
  check_error(kCode, "to_device: the device's vector has 6 elements but Eigen's matrix is 2x3",
              [&] { to_device(q, host, buffer); });
  check_error(kCode, "to_eigen: the device's vector has 6 elements but Eigen's matrix is 1x3",
              [&] { to_eigen(q, buffer, host.row(0)); });
  CHECK(buffer.read(q) == Floats(6));
  CHECK(by_rows(host) == Floats{1, 2, 3, 4, 5, 6});
}

}  // namespace
}  // namespace test
