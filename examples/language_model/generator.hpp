#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>
#include <variant>
#include <vector>

#include <clblast/clblast.hpp>

#include "weights.hpp"

namespace language_model {

/// Runs a model over a sequence of tokens. Activations are of the type T, with a row for each
/// token. The residual stream, which may grow large, and the attention scores are floats.
template <class T>
class Generator {
 public:
  /// One call takes at most `most_tokens`, and all of them together `most_positions`.
  Generator(const Queue& q, const Model& model, std::int64_t most_tokens,
            std::int64_t most_positions)
      : q_(q),
        model_(model),
        residual_(matrix<float>(most_tokens, model.width)),
        normed_(matrix<T>(most_tokens, model.width)),
        queries_(matrix<T>(most_tokens, model.width)),
        gates_(matrix<T>(most_tokens, model.hidden_width)),
        hidden_(matrix<T>(most_tokens, model.hidden_width)),
        // Rows that start at a multiple of 8 elements can be read in the widest loads.
        scores_(matrix<float>(model.heads * most_tokens, (most_positions + 7) / 8 * 8)),
        attention_(matrix<T>(scores_.rows(), scores_.cols())),
        logits_(matrix<float>(1, model.vocabulary)) {
    for (std::size_t i = 0; i < model.layers.size(); ++i) {
      keys_.push_back(matrix<T>(most_positions, model.key_heads * model.head_width));
      values_.push_back(matrix<T>(most_positions, model.key_heads * model.head_width));
    }
  }

  /// Takes the next tokens of the sequence, and gives the logits of the token after them.
  VectorView<const float> feed(const VectorView<const std::int64_t>& tokens) {
    tokens_ = tokens.size();
    std::visit([&](const auto& table) { gather(q_, table, tokens, used(residual_)); },
               model_.embeddings);
    for (std::size_t i = 0; i < model_.layers.size(); ++i) {
      attend(model_.layers[i], keys_[i], values_[i]);
      feed_forward(model_.layers[i]);
    }
    position_ += tokens_;
    normalise(model_.final_norm);
    project(normed_.block(tokens_ - 1, 0, 1, model_.width), model_.unembedding, 0, logits_);
    return logits_.row(0);
  }

 private:
  template <class Element>
  [[nodiscard]] MatrixView<Element> matrix(std::int64_t rows, std::int64_t cols) const {
    return Buffer<Element>(q_, rows * cols).matrix(rows, cols, Layout::kRowMajor);
  }

  /// The rows of this call's tokens.
  [[nodiscard]] auto used(const auto& all) const { return all.block(0, 0, tokens_, all.cols()); }

  /// y = x W^T + beta y
  void project(const MatrixView<T>& x, const Weights& weights, float beta, const auto& y) const {
    std::visit([&](const auto& w) { gemm(q_, 1, x, transposed(w), beta, y); }, weights);
  }

  /// RMSNorm
  void normalise(const VectorView<float>& gains) const {
    const auto norm = [width = model_.width, epsilon = model_.epsilon](auto x, auto gain) {
      return x * rsqrt(row_sum(x * x) / width + epsilon) * gain;
    };
    transform(q_, norm, used(residual_), per_col(gains), used(normed_));
  }

  /// The rotary embedding turns pair i of each head by the angle position base^(-2 i / head_width).
  void rotate(const MatrixView<T>& x) const {
    const auto halves = [&](std::int64_t first) {
      return batch(x.row(0).slice(first, x.cols() / 2, 2), x.rows(), x.row_stride());
    };
    const auto turn = [first = position_, pairs = model_.head_width / 2, base = model_.rotary_base](
                          auto u, auto v) {
      const auto angle =
          (first + item_index(u)) * pow(base, -1.0F * (row_index(u) % pairs) / pairs);
      return std::tuple{u * cos(angle) - v * sin(angle), u * sin(angle) + v * cos(angle)};
    };
    transform(q_, turn, halves(0), halves(1), halves(0), halves(1));
  }

  void attend(const Layer& layer, const MatrixView<T>& keys, const MatrixView<T>& values) const {
    const std::int64_t depth = model_.head_width;
    const std::int64_t length = position_ + tokens_;
    const auto new_keys = keys.block(position_, 0, tokens_, keys.cols());
    normalise(layer.attention_norm);
    project(used(normed_), layer.query, 0, used(queries_));
    project(used(normed_), layer.key, 0, new_keys);
    project(used(normed_), layer.value, 0, values.block(position_, 0, tokens_, values.cols()));
    rotate(used(queries_));
    rotate(new_keys);

    // Each of these is a batch with an item for each head.
    const auto of_tokens = [&](const MatrixView<T>& all) {
      return batch(all.block(0, 0, tokens_, depth), model_.heads, depth);
    };
    const auto of_cache = [&](const MatrixView<T>& all) {
      const auto sharers =
          batch(all.block(0, 0, length, depth), model_.heads / model_.key_heads, 0);
      return batch(sharers, model_.key_heads, depth);
    };
    const auto of_pairs = [&](const auto& all) {
      return batch(all.block(0, 0, tokens_, length), model_.heads, tokens_ * all.cols());
    };
    // A token attends to itself and to those before it.
    const auto softmax = [first = position_](auto score) {
      const auto seen = select(col_index(score) <= first + row_index(score), score,
                               std::numeric_limits<float>::lowest());
      const auto e = exp(seen - row_max(seen));
      return e / row_sum(e);
    };
    gemm(q_, 1 / std::sqrt(static_cast<float>(depth)), of_tokens(queries_),
         transposed(of_cache(keys)), 0, of_pairs(scores_));
    transform(q_, softmax, of_pairs(scores_), of_pairs(attention_));
    gemm(q_, 1, of_pairs(attention_), of_cache(values), 0, of_tokens(normed_));
    project(used(normed_), layer.output, 1, used(residual_));
  }

  /// SwiGLU
  void feed_forward(const Layer& layer) const {
    const auto gated = [](auto up, auto gate) { return up * silu(gate); };
    normalise(layer.feed_forward_norm);
    project(used(normed_), layer.gate, 0, used(gates_));
    project(used(normed_), layer.up, 0, fused(used(hidden_), gated, used(gates_)));
    project(used(hidden_), layer.down, 1, used(residual_));
  }

  Queue q_;
  const Model& model_;
  MatrixView<float> residual_;
  MatrixView<T> normed_, queries_, gates_, hidden_;
  MatrixView<float> scores_;
  MatrixView<T> attention_;
  MatrixView<float> logits_;
  std::vector<MatrixView<T>> keys_, values_;
  std::int64_t position_ = 0;  // How many tokens came before this call's.
  std::int64_t tokens_ = 0;
};

}  // namespace language_model
