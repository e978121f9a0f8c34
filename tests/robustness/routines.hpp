#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

// One call of each public routine, on small integers, so that every plan gives the same bits.

namespace test {

/// Where operands lie in their one buffer.
struct Placement {
  std::int64_t origin = 0;
  /// If set, they are interleaved, and the last column of each is about this far from its first.
  std::int64_t reach = 0;
};

class Operands {
 public:
  static constexpr std::int64_t kOrder = 520;  // A solve has several leaves on every device.
  static constexpr std::int64_t kWidth = 8;
  static constexpr std::int64_t kSystemOrder = 100;  // A factorisation has several panels.

  /// Those that are made with the same `seed` have the same values.
  explicit Operands(const clblast::Queue& queue, int seed = 0, Placement placement = {});

  /// Gives all elements their first values again.
  void reset(const clblast::Queue& queue) const;

  using Values = std::vector<std::vector<float>>;
  [[nodiscard]] Values inputs(const clblast::Queue& queue) const;
  [[nodiscard]] Values outputs(const clblast::Queue& queue) const;

  clblast::Buffer<float> memory;
  // Inputs. The inverse of a triangle of `a` has small integers too.
  clblast::MatrixView<float> a, b;
  clblast::VectorView<float> x, z, line;
  clblast::VectorView<std::int64_t> pivots, bounds;
  // Outputs.
  clblast::MatrixView<float> square, c;
  clblast::VectorView<float> y, w, out_line;
  clblast::VectorView<std::int64_t> position, found_pivots;
  clblast::MatrixView<float> positive;  ///< Its Cholesky and LU factors are exact.
  clblast::MatrixView<float> sunken;    ///< A triangle under zeros, whose QR factors are exact.

 private:
  struct Block {
    clblast::MatrixView<float> view;
    std::vector<float> values;
    bool is_input;
  };

  [[nodiscard]] Values read(const clblast::Queue& queue, bool is_input) const;

  std::vector<Block> blocks_;
};

struct Routine {
  std::string name;  ///< The function's, and after a space what sets this call apart.
  std::function<clblast::Event(const clblast::Queue&, Operands&)> call;

  [[nodiscard]] std::string function() const { return name.substr(0, name.find(' ')); }

  /// The outputs of a call that nothing disturbs. Other tests compare those with the reference.
  [[nodiscard]] Operands::Values expected(const clblast::Queue& queue, int seed = 0) const;
};

const std::vector<Routine>& all_routines();
const Routine& routine_named(const std::string& name);

}  // namespace test
