// This file copies between Eigen and the device in each way.

#include <complex>

#include <clblast/eigen.hpp>

#include "check.hpp"
#include "typed_api.hpp"

namespace {

using namespace clblast;
using namespace released;

void matrices_and_vectors(const Queue& q) {
  Eigen::MatrixXf host(2, 2);
  host << 1, 2, 3, 4;
  const MatrixView<float> a = to_device(q, host);
  check_values(a.read(q, Layout::kColMajor), {1, 3, 2, 4});
  const VectorView<float> x = to_device(q, 2 * host.col(0));
  const Eigen::VectorXf doubled = to_eigen(q, x);
  check(doubled(0) == 2 && doubled(1) == 6);

  to_device(q, host.array() + 1, a);
  Eigen::MatrixXf result = to_eigen(q, a);
  check(result(0, 1) == 3);
  to_eigen(q, x, result.row(0));
  check(result(0, 1) == 6);
  to_eigen(q, a.as_const(), Eigen::Map<Eigen::MatrixXf>(result.data(), 2, 2));
  check(result(0, 1) == 3);

  Buffer<float> buffer(q, 2);
  to_device(q, doubled, buffer);
  check(to_eigen(q, buffer)(1) == 6);
  to_device(q, host.row(1), x);
  check_values(x.read(q), {3, 4});
}

template <class Ours, class Theirs>
void round_trip(const Queue& q, Theirs value) {
  Eigen::VectorX<Theirs> host(1);
  host(0) = value;
  const VectorView<Ours> x = to_device(q, host);
  const Eigen::VectorX<Theirs> back = to_eigen(q, x);
  check(back(0) == value);
}

}  // namespace

void released::use_eigen() {
  const Queue q{default_device()};
  matrices_and_vectors(q);
  round_trip<Half>(q, Eigen::half(1.5F));
  round_trip<BFloat16>(q, Eigen::bfloat16(1.5F));
  round_trip<std::complex<double>>(q, std::complex<double>(1, 2));
}
