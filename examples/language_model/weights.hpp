#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <clblast/clblast.hpp>

#include "gguf.hpp"

namespace language_model {

using namespace clblast;

/// A matrix on the device, in whichever format the file has it.
using Weights =
    std::variant<MatrixView<float>, MatrixView<Half>, MatrixView<BFloat16>,
                 QuantizedView<BlockQ8_0>, QuantizedView<BlockQ4_0>, QuantizedView<BlockQ4_K>,
                 QuantizedView<BlockQ6_K>, QuantizedView<BlockMXFP4>>;

/// Copies a file's tensors to the device, and checks their shapes.
class WeightLoader {
 public:
  WeightLoader(const Queue& q, GgufFile& file) : q_(q), file_(file) {}

  struct Part {
    std::string name;
    std::int64_t rows;
    std::int64_t rotated_width = 0;  ///< The rows of a head, if the rotary embedding turns them.
  };

  Weights matrix(const std::string& name, std::int64_t rows, std::int64_t cols) {
    return stacked({{name, rows}}, cols);
  }

  /// Matrices that multiply the same input, one below the other. Those that have one format become
  /// one matrix, since a launch takes longer than a small product.
  std::vector<Weights> matrices(const std::vector<Part>& parts, std::int64_t cols) {
    std::vector<Weights> all;
    for (auto first = parts.begin(); first != parts.end();) {
      const auto end = std::find_if(first, parts.end(), [&](const Part& part) {
        return file_.tensor(part.name).type != file_.tensor(first->name).type;
      });
      all.push_back(stacked({first, end}, cols));
      first = end;
    }
    return all;
  }

  VectorView<float> vector(const std::string& name, std::int64_t size) {
    const Weights stored = matrix(name, 1, size);
    const auto decoded = Buffer<float>(q_, size).matrix(1, size, Layout::kRowMajor);
    // A later tensor may end the program with an error, and PoCL crashes if it is compiling then.
    std::visit([&](const auto& from) { copy(q_, from, decoded).wait(); }, stored);
    return decoded.row(0);
  }

 private:
  Weights stacked(const std::vector<Part>& parts, std::int64_t cols) {
    const auto type = file_.tensor(parts[0].name).type;
    switch (type) {  // These are GGUF's numbers for the formats.
      case 0:
        return load<float>(parts, cols);
      case 1:
        return load<Half>(parts, cols);
      case 2:
        return load<BlockQ4_0>(parts, cols);
      case 8:
        return load<BlockQ8_0>(parts, cols);
      case 12:
        return load<BlockQ4_K>(parts, cols);
      case 14:
        return load<BlockQ6_K>(parts, cols);
      case 30:
        return load<BFloat16>(parts, cols);
      case 39:
        return load<BlockMXFP4>(parts, cols);
      default:
        file_.fail("tensor " + parts[0].name + " has the unknown format " + std::to_string(type));
    }
  }

  /// The rotary embedding turns pairs of a head's rows, which the file has as neighbours. Here the
  /// head's first half has the first of each pair, so that both halves are contiguous. The queries
  /// and the keys share that order, so no score changes.
  static std::int64_t row_in_file(std::int64_t row, std::int64_t rotated_width) {
    if (rotated_width == 0) return row;
    const std::int64_t in_head = row % rotated_width;
    const std::int64_t pairs = rotated_width / 2;
    return row - in_head + 2 * (in_head % pairs) + in_head / pairs;
  }

  template <class T>
  Weights load(const std::vector<Part>& parts, std::int64_t cols) {
    std::int64_t block = 1;
    if constexpr (StorageFormat<T>) block = T::kWeights;
    std::vector<T> stored;
    std::int64_t all_rows = 0;
    for (const auto& [name, rows, rotated_width] : parts) {
      const GgufFile::Tensor& tensor = file_.tensor(name);
      if (tensor.rows != rows || tensor.cols != cols) {
        file_.fail("tensor " + name + " is " + std::to_string(tensor.rows) + "x" +
                   std::to_string(tensor.cols) + ", and not " + std::to_string(rows) + "x" +
                   std::to_string(cols));
      }
      if (cols % block != 0) file_.fail("the rows of tensor " + name + " are no whole blocks");
      const std::vector<T> contents = file_.contents<T>(tensor, rows * cols / block);
      for (std::int64_t row = 0; row < rows; ++row) {
        const auto first = contents.begin() + row_in_file(row, rotated_width) * (cols / block);
        stored.insert(stored.end(), first, first + cols / block);
      }
      all_rows += rows;
    }
    Buffer<T> buffer(q_, stored);
    if constexpr (StorageFormat<T>) {
      return quantized(buffer, all_rows, cols);
    } else {
      return buffer.matrix(all_rows, cols, Layout::kRowMajor);
    }
  }

  const Queue& q_;
  GgufFile& file_;
};

struct Layer {
  VectorView<float> attention_norm;
  std::vector<Weights> projections;  ///< For the queries, the keys and the values.
  Weights output;
  VectorView<float> feed_forward_norm;
  Weights gate, up, down;
};

/// A transformer of Llama's kind.
struct Model {
  Model(const Queue& q, GgufFile& file) {
    if (file.text("general.architecture") != "llama") file.fail("its architecture is not llama");
    width = file.count("llama.embedding_length");
    hidden_width = file.count("llama.feed_forward_length");
    heads = file.count("llama.attention.head_count");
    key_heads = file.count("llama.attention.head_count_kv", static_cast<double>(heads));
    head_width = width / heads;
    if (width % (2 * heads) != 0 || heads % key_heads != 0)
      file.fail("its width and its numbers of heads do not divide each other");
    const std::int64_t rotated =
        file.count("llama.rope.dimension_count", static_cast<double>(head_width));
    const std::string scaling = file.text("llama.rope.scaling.type");
    if (rotated != head_width || !(scaling.empty() || scaling == "none") ||
        file.number("llama.rope.scale_linear", 1) != 1) {
      file.fail("this example has no partial or rescaled rotary embedding");
    }
    epsilon = static_cast<float>(file.number("llama.attention.layer_norm_rms_epsilon"));
    rotary_base = static_cast<float>(file.number("llama.rope.freq_base", 10'000));
    vocabulary = file.tensor("token_embd.weight").rows;

    WeightLoader load(q, file);
    embeddings = load.matrix("token_embd.weight", vocabulary, width);
    final_norm = load.vector("output_norm.weight", width);
    unembedding = file.has_tensor("output.weight") ? load.matrix("output.weight", vocabulary, width)
                                                   : embeddings;
    for (std::int64_t i = 0; i < file.count("llama.block_count"); ++i) {
      const auto name = [&](const char* part) {
        return "blk." + std::to_string(i) + "." + part + ".weight";
      };
      layers.push_back({load.vector(name("attn_norm"), width),
                        load.matrices({{name("attn_q"), width, head_width},
                                       {name("attn_k"), key_width(), head_width},
                                       {name("attn_v"), key_width()}},
                                      width),
                        load.matrix(name("attn_output"), width, width),
                        load.vector(name("ffn_norm"), width),
                        load.matrix(name("ffn_gate"), hidden_width, width),
                        load.matrix(name("ffn_up"), hidden_width, width),
                        load.matrix(name("ffn_down"), width, hidden_width)});
    }
    file.check_each_tensor_was_read();
  }

  [[nodiscard]] std::int64_t key_width() const { return key_heads * head_width; }

  std::int64_t width;
  std::int64_t hidden_width;
  std::int64_t heads;
  std::int64_t key_heads;  ///< Consecutive heads share their keys and values.
  std::int64_t head_width;
  std::int64_t vocabulary;
  float epsilon;
  float rotary_base;
  Weights embeddings;
  std::vector<Layer> layers;
  VectorView<float> final_norm;
  Weights unembedding;
};

}  // namespace language_model
