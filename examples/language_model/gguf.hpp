#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace language_model {

/// Reads a little-endian GGUF file of version 2 or 3. It trusts no size or offset in the file.
class GgufFile {
 public:
  /// A matrix, by rows. A vector is one row.
  struct Tensor {
    std::string name;
    std::int64_t rows = 1;
    std::int64_t cols = 1;
    std::uint32_t type = 0;
    std::uint64_t offset = 0;
    std::uint64_t bytes_read = 0;
  };

  explicit GgufFile(const std::filesystem::path& path)
      : path_(path.string()), size_(std::filesystem::file_size(path)) {
    stream_.exceptions(std::ios::failbit | std::ios::badbit);
    stream_.open(path, std::ios::binary);
    if (next<std::array<char, 4>>() != std::array{'G', 'G', 'U', 'F'}) fail("it is no GGUF file");
    if (const auto version = next<std::uint32_t>(); version != 2 && version != 3)
      fail("its version is " + std::to_string(version) + ", and not 2 or 3");
    const auto tensor_count = next<std::uint64_t>();
    for (auto left = next<std::uint64_t>(); left > 0; --left) read_setting();
    for (auto left = tensor_count; left > 0; --left) read_tensor();
    const auto alignment = static_cast<std::uint64_t>(count("general.alignment", 32));
    data_start_ = std::min((position_ + alignment - 1) / alignment * alignment, size_);
    for (const auto& [name, tensor] : tensors_) {
      if (tensor.offset % alignment != 0) fail("the offset of tensor " + name + " is not aligned");
    }
  }

  [[noreturn]] void fail(const std::string& reason) const {
    throw std::runtime_error(path_ + ": " + reason);
  }

  /// It is empty if the file has no such setting.
  [[nodiscard]] std::string text(const std::string& key) const {
    return texts_.contains(key) ? texts_.at(key) : "";
  }

  /// A positive number.
  [[nodiscard]] double number(const std::string& key, std::optional<double> usual = {}) const {
    if (numbers_.contains(key)) usual = numbers_.at(key);
    if (!usual) fail("it does not give " + key);
    if (!(*usual > 0 && *usual < kTooLarge)) fail(key + " is " + std::to_string(*usual));
    return *usual;
  }

  /// A positive integer.
  [[nodiscard]] std::int64_t count(const std::string& key, std::optional<double> usual = {}) const {
    const double value = number(key, usual);
    const auto whole = static_cast<std::int64_t>(value);
    if (static_cast<double>(whole) != value) fail(key + " is " + std::to_string(value));
    return whole;
  }

  [[nodiscard]] bool has_tensor(const std::string& name) const { return tensors_.contains(name); }

  [[nodiscard]] const Tensor& tensor(const std::string& name) const {
    if (!has_tensor(name)) fail("it has no tensor " + name);
    return tensors_.at(name);
  }

  /// A tensor's bytes, as `count` values of T.
  template <class T>
  std::vector<T> contents(const Tensor& tensor, std::int64_t count) {
    position_ = data_start_ + std::min(tensor.offset, size_ - data_start_);
    stream_.seekg(static_cast<std::streamoff>(position_));
    tensors_.at(tensor.name).bytes_read = static_cast<std::uint64_t>(count) * sizeof(T);
    return next_values<T>(static_cast<std::uint64_t>(count), "tensor " + tensor.name);
  }

  /// A model that left a tensor out, or read two from the same bytes, would give wrong tokens.
  void check_each_tensor_was_read() const {
    std::multimap<std::uint64_t, const Tensor*> by_offset;
    for (const auto& [name, tensor] : tensors_) by_offset.emplace(tensor.offset, &tensor);
    std::uint64_t end = 0;
    for (const auto& [offset, tensor] : by_offset) {
      if (tensor->bytes_read == 0) fail("this example has no use for tensor " + tensor->name);
      if (offset < end) fail("tensor " + tensor->name + " overlaps another");
      end = offset + tensor->bytes_read;
    }
  }

 private:
  static constexpr double kTooLarge = std::numeric_limits<std::int32_t>::max();

  enum class Type : std::uint32_t {
    kUint8,
    kInt8,
    kUint16,
    kInt16,
    kUint32,
    kInt32,
    kFloat,
    kBool,
    kText,
    kArray,
    kUint64,
    kInt64,
    kDouble
  };

  template <class T>
  std::vector<T> next_values(std::uint64_t count, const std::string& part = "its header") {
    if (count > (size_ - position_) / sizeof(T)) fail("it ends within " + part);
    std::vector<T> values(count);
    stream_.read(reinterpret_cast<char*>(values.data()),
                 static_cast<std::streamsize>(count * sizeof(T)));
    position_ += count * sizeof(T);
    return values;
  }

  template <class T>
  T next() {
    return next_values<T>(1).front();
  }

  std::string next_text() {
    const std::vector<char> letters = next_values<char>(next<std::uint64_t>());
    return {letters.begin(), letters.end()};
  }

  double next_number(Type type) {
    switch (type) {
      case Type::kUint8:
      case Type::kBool:
        return next<std::uint8_t>();
      case Type::kInt8:
        return next<std::int8_t>();
      case Type::kUint16:
        return next<std::uint16_t>();
      case Type::kInt16:
        return next<std::int16_t>();
      case Type::kUint32:
        return next<std::uint32_t>();
      case Type::kInt32:
        return next<std::int32_t>();
      case Type::kUint64:
        return static_cast<double>(next<std::uint64_t>());
      case Type::kInt64:
        return static_cast<double>(next<std::int64_t>());
      case Type::kFloat:
        return next<float>();
      case Type::kDouble:
        return next<double>();
      default:
        fail("a setting has the unknown type " + std::to_string(static_cast<std::uint32_t>(type)));
    }
  }

  /// Arrays only hold the tokeniser's tables, so they are passed over.
  void read_setting() {
    const std::string key = next_text();
    const auto type = next<Type>();
    if (type == Type::kText) {
      texts_[key] = next_text();
    } else if (type != Type::kArray) {
      numbers_[key] = next_number(type);
    } else {
      const auto element_type = next<Type>();
      for (auto left = next<std::uint64_t>(); left > 0; --left) {
        if (element_type == Type::kText)
          next_text();
        else
          next_number(element_type);
      }
    }
  }

  void read_tensor() {
    Tensor tensor{next_text()};
    const auto sides = next_values<std::uint64_t>(next<std::uint32_t>());
    for (std::size_t i = 0; i < sides.size(); ++i) {
      std::int64_t& side = i == 0 ? tensor.cols : tensor.rows;
      if (sides[i] == 0 || static_cast<double>(sides[i]) * static_cast<double>(side) >= kTooLarge)
        fail("tensor " + tensor.name + " has a side of " + std::to_string(sides[i]));
      side *= static_cast<std::int64_t>(sides[i]);
    }
    tensor.type = next<std::uint32_t>();
    tensor.offset = next<std::uint64_t>();
    tensors_[tensor.name] = tensor;
  }

  std::string path_;
  std::uint64_t size_;
  std::ifstream stream_;
  std::uint64_t position_ = 0;
  std::uint64_t data_start_ = 0;
  std::map<std::string, std::string> texts_;
  std::map<std::string, double> numbers_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace language_model
