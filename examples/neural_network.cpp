// The forward pass of a small network in Half. Each layer is one gemm, with its bias and activation
// fused in, and the last gives float.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

using namespace clblast;

constexpr std::int64_t kSamples = 64;

/// Samples are rows: output = activation(input weights + bias).
struct Layer {
  std::int64_t inputs;
  std::int64_t outputs;
  Activation activation;
  std::vector<Half> weights;
  std::vector<Half> bias;
};

std::vector<Half> random_values(std::int64_t count, float spread, std::mt19937& random) {
  std::normal_distribution<float> normal(0, spread);
  std::vector<Half> values(static_cast<std::size_t>(count));
  for (Half& value : values) value = normal(random);
  return values;
}

Layer random_layer(std::int64_t inputs, std::int64_t outputs, Activation activation,
                   std::mt19937& random) {
  const float spread = std::sqrt(2 / static_cast<float>(inputs));
  return {inputs, outputs, activation, random_values(inputs * outputs, spread, random),
          random_values(outputs, 0.5, random)};
}

template <Element Output>
MatrixView<Output> apply(const Queue& q, const Layer& layer, const MatrixView<Half>& input) {
  const Buffer<Half> weights(q, layer.weights);
  const Buffer<Half> bias(q, layer.bias);
  auto output = Buffer<Output>(q, kSamples * layer.outputs)
                    .matrix(kSamples, layer.outputs, Layout::kRowMajor);
  gemm(q, 1, input, weights.matrix(layer.inputs, layer.outputs, Layout::kRowMajor), 0,
       fused(output, col_bias(bias), layer.activation));
  return output;
}

/// The same in double, with no rounding between layers.
std::vector<double> apply_on_host(const Layer& layer, const std::vector<double>& input) {
  const auto inputs = static_cast<std::size_t>(layer.inputs);
  const auto outputs = static_cast<std::size_t>(layer.outputs);
  std::vector<double> output(kSamples * outputs);
  for (std::size_t at = 0; at < output.size(); ++at) {
    double sum = layer.bias[at % outputs];
    for (std::size_t k = 0; k < inputs; ++k)
      sum += input[at / outputs * inputs + k] * layer.weights[k * outputs + at % outputs];
    if (layer.activation == Activation::kRelu) sum = std::max(sum, 0.0);
    if (layer.activation == Activation::kGelu) sum *= (1 + std::erf(sum / std::sqrt(2.0))) / 2;
    output[at] = sum;
  }
  return output;
}

bool classifies() {
  std::mt19937 random;
  const std::vector<Half> pixels = random_values(kSamples * 784, 1, random);
  const Layer first = random_layer(784, 256, Activation::kRelu, random);
  const Layer second = random_layer(256, 128, Activation::kGelu, random);
  const Layer last = random_layer(128, 10, Activation::kNone, random);

  const Queue q{default_device()};
  const auto input = Buffer<Half>(q, pixels).matrix(kSamples, first.inputs, Layout::kRowMajor);
  const auto hidden = apply<Half>(q, second, apply<Half>(q, first, input));
  const std::vector<float> scores = apply<float>(q, last, hidden).read(q, Layout::kRowMajor);

  const std::vector<double> expected = apply_on_host(
      last, apply_on_host(second, apply_on_host(first, {pixels.begin(), pixels.end()})));
  // Scores are about 1, and each hidden value was rounded to 11 bits.
  const bool is_right =
      std::equal(scores.begin(), scores.end(), expected.begin(),
                 [](double one, double other) { return std::abs(one - other) <= 0.005; });
  std::cout << scores.size() << " scores: " << (is_right ? "correct" : "WRONG") << '\n';
  return is_right;
}

}  // namespace

int main() {
  try {
    return classifies() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
