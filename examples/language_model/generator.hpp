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
        gates_(matrix<T>(most_tokens, model.hidden_width)),
        hidden_(matrix<T>(most_tokens, model.hidden_width)),
        scores_(matrix<float>(model.heads * most_tokens, padded(most_positions))),
        attention_(matrix<T>(scores_.rows(), scores_.cols())),
        logits_(matrix<float>(1, model.vocabulary)),
        cosines_(matrix<float>(most_positions, model.head_width / 2)),
        sines_(matrix<float>(most_positions, model.head_width / 2)) {
    for (std::size_t i = 0; i < model.layers.size(); ++i) {
      caches_.emplace_back(q_, padded(most_positions) * cache_width());
      fill(q_, 0, caches_.back());
    }
    // The rotary embedding turns pair i of each head by the angle position base^(-i / pairs).
    const auto turn = [pairs = sines_.cols(), base = model.rotary_base](auto any) {
      const auto angle = row_index(any) * pow(base, -1.0F * col_index(any) / pairs);
      return std::tuple{cos(angle), sin(angle)};
    };
    transform(q_, turn, sines_, cosines_, sines_);
  }

  /// Takes the next tokens of the sequence, and gives the logits of the token after them.
  VectorView<const float> feed(const VectorView<const std::int64_t>& tokens) {
    tokens_ = tokens.size();
    std::visit([&](const auto& table) { gather(q_, table, tokens, used(residual_)); },
               model_.embeddings);
    for (std::size_t i = 0; i < model_.layers.size(); ++i) {
      attend(model_.layers[i], caches_[i]);
      feed_forward(model_.layers[i]);
    }
    position_ += tokens_;
    normalise(model_.final_norm);
    project(normed_.block(tokens_ - 1, 0, 1, model_.width), model_.unembedding, 0, logits_);
    return logits_.row(0);
  }

 private:
  /// Attention runs over whole blocks of positions, and masks those that are still to come. Rows of
  /// scores are then aligned for the widest loads, and the next tokens make the very same calls.
  static std::int64_t padded(std::int64_t positions) { return (positions + 31) / 32 * 32; }

  /// A row of a layer's cache has a token's queries, keys and values. The queries are not needed
  /// again, but with them there, one launch projects all three and one rotates the first two.
  [[nodiscard]] std::int64_t cache_width() const { return model_.width + 2 * model_.key_width(); }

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

  /// Applies the rotary embedding to the queries and keys of this call's tokens. Each operand has
  /// an item for each token, with a row for each head.
  void rotate(Buffer<T>& cache) const {
    const std::int64_t pairs = sines_.cols();
    const auto half_heads = [&](std::int64_t first_col) {
      return batch(cache.matrix(model_.heads + model_.key_heads, pairs, Layout::kRowMajor,
                                model_.head_width, position_ * cache_width() + first_col),
                   tokens_, cache_width());
    };
    const auto for_each_head = [&](const MatrixView<float>& table) {
      return per_col(batch(table.row(position_), tokens_, pairs));
    };
    const auto turn = [](auto u, auto v, auto cosine, auto sine) {
      return std::tuple{u * cosine - v * sine, u * sine + v * cosine};
    };
    const auto first = half_heads(0);
    const auto second = half_heads(pairs);
    transform(q_, turn, first, second, for_each_head(cosines_), for_each_head(sines_), first,
              second);
  }

  void attend(const Layer& layer, Buffer<T>& layer_cache) const {
    const std::int64_t depth = model_.head_width;
    const std::int64_t length = padded(position_ + tokens_);
    const MatrixView<T> cache = layer_cache.matrix(length, cache_width(), Layout::kRowMajor);
    const auto new_rows = [&](std::int64_t first_col, std::int64_t cols) {
      return cache.block(position_, first_col, tokens_, cols);
    };
    normalise(layer.attention_norm);
    std::int64_t projected = 0;
    for (const Weights& weights : layer.projections) {
      const std::int64_t outputs = std::visit([](const auto& w) { return w.rows(); }, weights);
      project(used(normed_), weights, 0, new_rows(projected, outputs));
      projected += outputs;
    }
    rotate(layer_cache);

    // Each of these is a batch with an item for each head.
    const auto of_tokens = [&](const MatrixView<T>& all) {
      return batch(all.block(0, 0, tokens_, depth), model_.heads, depth);
    };
    const auto of_cache = [&](std::int64_t first_col) {
      const auto sharers =
          batch(cache.block(0, first_col, length, depth), model_.heads / model_.key_heads, 0);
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
      return e * (1 / row_sum(e));  // This divides only once for each row.
    };
    gemm(q_, 1 / std::sqrt(static_cast<float>(depth)), of_tokens(new_rows(0, depth)),
         transposed(of_cache(model_.width)), 0, of_pairs(scores_));
    transform(q_, softmax, of_pairs(scores_), of_pairs(attention_));
    gemm(q_, 1, of_pairs(attention_), of_cache(model_.width + model_.key_width()), 0,
         of_tokens(normed_));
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
  MatrixView<T> normed_, gates_, hidden_;
  MatrixView<float> scores_;
  MatrixView<T> attention_;
  MatrixView<float> logits_, cosines_, sines_;
  std::vector<Buffer<T>> caches_;
  std::int64_t position_ = 0;  // How many tokens came before this call's.
  std::int64_t tokens_ = 0;
};

}  // namespace language_model
