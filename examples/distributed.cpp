// Forms C = L L^T by a distributed gemm, and gets L back from C by a distributed Cholesky
// factorisation, on any number of MPI ranks. Each rank checks the tiles that it owns.

#include <clblast/starpu_mpi.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <vector>

namespace {

using namespace clblast;
using starpu::insert_task;
using starpu::read;
using starpu::read_write;

using Input = MatrixView<const double>;
using Output = MatrixView<double>;

constexpr int kOrder = 600;
constexpr int kTileOrder = 128;
constexpr int kTiles = (kOrder + kTileOrder - 1) / kTileOrder;  // In each direction.

int own_rank() {
  int rank = 0;
  starpu_mpi_comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

/// A square matrix whose tiles are dealt to a grid of ranks, block-cyclically.
class DistributedMatrix {
 public:
  /// Its tiles have MPI tags from `first_tag` on.
  template <class Formula>
  DistributedMatrix(starpu_mpi_tag_t first_tag, Formula element) {
    int ranks = 0;
    starpu_mpi_comm_size(MPI_COMM_WORLD, &ranks);
    std::array<int, 2> grid{};
    MPI_Dims_create(ranks, 2, grid.data());

    for (int j = 0; j < kTiles; ++j) {
      for (int i = 0; i < kTiles; ++i) {
        Tile& tile = tiles_.emplace_back(Tile{i * kTileOrder, j * kTileOrder});
        const int owner = i % grid[0] + j % grid[1] * grid[0];
        const bool is_here = owner == own_rank();
        if (is_here)
          tile.for_each([&](int row, int col) { tile.elements.push_back(element(row, col)); });
        const auto rows = static_cast<std::uint32_t>(size_from(tile.row));
        const auto cols = static_cast<std::uint32_t>(size_from(tile.col));
        starpu_matrix_data_register(&tile.handle, is_here ? STARPU_MAIN_RAM : -1,
                                    reinterpret_cast<std::uintptr_t>(tile.elements.data()), rows,
                                    rows, cols, sizeof(double));
        starpu_mpi_data_register(tile.handle, first_tag++, owner);
      }
    }
  }

  DistributedMatrix(const DistributedMatrix&) = delete;
  DistributedMatrix& operator=(const DistributedMatrix&) = delete;

  ~DistributedMatrix() {
    for (const Tile& tile : tiles_) starpu_data_unregister(tile.handle);
  }

  starpu_data_handle_t operator()(int i, int j) const {
    const int place = i + j * kTiles;
    return tiles_[static_cast<std::size_t>(place)].handle;
  }

  /// Waits for the tiles' tasks, and says whether `is_right(row, col, element)` holds on all ranks.
  template <class Check>
  bool all_of(Check is_right) const {
    int wrong = 0;
    for (const Tile& tile : tiles_) {
      if (tile.elements.empty()) continue;
      starpu_data_acquire(tile.handle, STARPU_R);
      auto element = tile.elements.begin();
      tile.for_each([&](int row, int col) { wrong += is_right(row, col, *element++) ? 0 : 1; });
      starpu_data_release(tile.handle);
    }
    starpu_mpi_wait_for_all(MPI_COMM_WORLD);  // StarPU's thread is then done with MPI.
    MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return wrong == 0;
  }

 private:
  static int size_from(int first) { return std::min(kTileOrder, kOrder - first); }

  struct Tile {
    int row;
    int col;
    std::vector<double> elements{};  ///< Empty on all ranks but its owner.
    starpu_data_handle_t handle = nullptr;

    template <class Visit>
    void for_each(Visit visit) const {
      for (int j = col; j < col + size_from(col); ++j)
        for (int i = row; i < row + size_from(row); ++i) visit(i, j);
    }
  };

  std::vector<Tile> tiles_;
};

/// C = alpha A B^T + C, for three tiles.
void add_product(double alpha, starpu_data_handle_t a, starpu_data_handle_t b,
                 starpu_data_handle_t c) {
  const auto work = [=](const Queue& q, const Input& left, const Input& right, const Output& sum) {
    gemm(q, alpha, left, transposed(right), 1, sum);
  };
  insert_task(MPI_COMM_WORLD, work, read<double>(a), read<double>(b), read_write<double>(c));
}

/// C = A B^T + C
void multiply(const DistributedMatrix& a, const DistributedMatrix& b, const DistributedMatrix& c) {
  for (int k = 0; k < kTiles; ++k)
    for (int j = 0; j < kTiles; ++j)
      for (int i = 0; i < kTiles; ++i) add_product(1, a(i, k), b(j, k), c(i, j));
}

/// Factors a tile on the diagonal. It is an ordinary task of StarPU's, for a CPU worker.
void factor_tile(void** interfaces, void* /*arguments*/) {
  const auto& tile = *static_cast<const starpu_matrix_interface*>(interfaces[0]);
  auto* data = reinterpret_cast<double*>(tile.ptr);  // NOLINT(performance-no-int-to-ptr)
  const auto at = [&](std::size_t i, std::size_t j) -> double& { return data[i + j * tile.ld]; };
  for (std::size_t j = 0; j < tile.nx; ++j) {
    for (std::size_t i = j; i < tile.nx; ++i) {
      for (std::size_t k = 0; k < j; ++k) at(i, j) -= at(i, k) * at(j, k);
      at(i, j) = i == j ? std::sqrt(at(i, j)) : at(i, j) / at(j, j);
    }
  }
}

/// Replaces the lower triangle of A with L. StarPU finds what may overlap from the tiles' modes.
void cholesky(const DistributedMatrix& a) {
  static starpu_codelet factor;
  factor.cpu_funcs[0] = factor_tile;
  factor.nbuffers = 1;
  factor.modes[0] = STARPU_RW;
  const auto solve = [](const Queue& q, const Input& corner, const Output& below) {
    trsm(q, Side::kRight, 1, transposed(lower(corner)), below);
  };
  const auto update = [](const Queue& q, const Input& panel, const Output& corner) {
    syrk(q, -1, panel, 1, lower(corner));
  };

  for (int k = 0; k < kTiles; ++k) {
    starpu_mpi_task_insert(MPI_COMM_WORLD, &factor, STARPU_RW, a(k, k), 0);
    for (int i = k + 1; i < kTiles; ++i) {
      insert_task(MPI_COMM_WORLD, solve, read<double>(a(k, k)), read_write<double>(a(i, k)));
      insert_task(MPI_COMM_WORLD, update, read<double>(a(i, k)), read_write<double>(a(i, i)));
      for (int j = k + 1; j < i; ++j) add_product(-1, a(i, k), a(j, k), a(i, j));
    }
  }
}

/// An element of L, whose diagonal dominates.
double known_factor(int row, int col) {
  if (row < col) return 0;
  return row == col ? 2 : std::sin(row * (col + 1)) / kOrder;
}

bool report(const char* name, bool is_right) {
  if (own_rank() == 0) std::cout << name << ": " << (is_right ? "correct" : "WRONG") << '\n';
  return is_right;
}

bool multiplies_and_factors() {
  constexpr double kTolerance = 1e-13;
  const DistributedMatrix l(0, known_factor);
  const DistributedMatrix c(starpu_mpi_tag_t{kTiles} * kTiles, [](int, int) { return 0.0; });

  multiply(l, l, c);
  const bool multiplies = c.all_of([](int row, int col, double element) {
    for (int k = 0; k <= std::min(row, col); ++k)
      element -= known_factor(row, k) * known_factor(col, k);
    return std::abs(element) < kTolerance;
  });
  if (!report("gemm", multiplies)) return false;

  cholesky(c);
  return report("Cholesky", c.all_of([](int row, int col, double element) {
    return row < col || std::abs(element - known_factor(row, col)) < kTolerance;
  }));
}

}  // namespace

int main(int argc, char** argv) {
  if (starpu_mpi_init_conf(&argc, &argv, 1, MPI_COMM_WORLD, nullptr) != 0) return EXIT_FAILURE;
  if (starpu_opencl_worker_get_count() == 0 || starpu_cpu_worker_get_count() == 0) {
    std::cerr << "Each rank needs an OpenCL worker and a CPU worker: see docs/clusters.md.\n";
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
  try {
    const bool is_right = multiplies_and_factors();
    starpu_mpi_shutdown();
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
}
