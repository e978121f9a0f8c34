#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/band_view.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/slicing.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/layout.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/queue.hpp>
#include <clblast/scalar_view.hpp>
#include <clblast/triangle.hpp>
#include <clblast/triangle_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

/// An array on a device. It is move-only; its views share the memory and keep it alive. Views of a
/// const Buffer cannot be written.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                "a Buffer holds a trivially copyable type that is not const");

 public:
  using value_type = T;

  /// An empty buffer, as one that was moved from is too.
  Buffer() = default;

  /// `size` elements, not initialised, in the queue's context.
  template <std::integral Size>
  Buffer(const Queue& queue, Size size)
      : memory_(allocate(queue, detail::saturated_index(size), nullptr)) {}

  /// A copy of any contiguous range.
  Buffer(const Queue& queue, std::span<const T> contents)
      : memory_(allocate(queue, std::ssize(contents), contents.data())) {}

  Buffer(const Queue& queue, std::initializer_list<T> contents)
      : Buffer(queue, std::span<const T>(contents.begin(), contents.size())) {}

  /// A 16-bit buffer also takes floats, here and in `write`, and rounds them to nearest.
  template <detail::FloatsFor<T> Floats>
  Buffer(const Queue& queue, const Floats& contents)
      : Buffer(queue, detail::rounded_to<T>(contents)) {}

  /// Uses the program's own buffer, and shares its ownership.
  explicit Buffer(const cl::Buffer& native)
      : memory_(detail::adopt(native, Element<T> ? kBytes : 1)) {}

  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(Buffer&&) noexcept = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() = default;

  [[nodiscard]] std::int64_t size() const { return facts()->bytes / kBytes; }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// Null for an empty buffer, which OpenCL does not have.
  [[nodiscard]] cl::Buffer native() const { return detail::native_of(memory_); }

  /// All elements.
  [[nodiscard]] VectorView<T> vector() { return view<VectorView<T>>(whole()); }
  [[nodiscard]] VectorView<const T> vector() const { return view<VectorView<const T>>(whole()); }
  [[nodiscard]] VectorView<const T> as_const() const { return vector(); }
  operator VectorView<T>() { return vector(); }
  operator VectorView<const T>() const { return vector(); }

  /// A `rows` x `cols` matrix from element `offset`. Its rows (kRowMajor) or columns (kColMajor)
  /// are contiguous and `leading_dimension` apart, by default with no gap.
  [[nodiscard]] MatrixView<T> matrix(std::int64_t rows, std::int64_t cols, Layout layout,
                                     std::optional<std::int64_t> leading_dimension = std::nullopt,
                                     std::int64_t offset = 0) {
    return view<MatrixView<T>>(
        detail::dense_matrix(facts(), size(), rows, cols, layout, leading_dimension, offset));
  }

  [[nodiscard]] MatrixView<const T> matrix(
      std::int64_t rows, std::int64_t cols, Layout layout,
      std::optional<std::int64_t> leading_dimension = std::nullopt, std::int64_t offset = 0) const {
    return view<MatrixView<const T>>(
        detail::dense_matrix(facts(), size(), rows, cols, layout, leading_dimension, offset));
  }

  /// A matrix with element (i, j) at `offset + i * row_stride + j * col_stride`. A stride may be
  /// negative, or zero for an input.
  [[nodiscard]] MatrixView<T> strided_matrix(std::int64_t rows, std::int64_t cols,
                                             std::int64_t row_stride, std::int64_t col_stride,
                                             std::int64_t offset = 0) {
    return view<MatrixView<T>>(
        detail::checked_matrix({facts(), offset, rows, cols, row_stride, col_stride}, size()));
  }

  [[nodiscard]] MatrixView<const T> strided_matrix(std::int64_t rows, std::int64_t cols,
                                                   std::int64_t row_stride, std::int64_t col_stride,
                                                   std::int64_t offset = 0) const {
    return view<MatrixView<const T>>(
        detail::checked_matrix({facts(), offset, rows, cols, row_stride, col_stride}, size()));
  }

  /// A `rows` x `cols` matrix with `below` diagonals under the main one and `above` over it, in
  /// BLAS's band array from element `offset`. The array has `below + above + 1` elements for each
  /// column (kColMajor) or row (kRowMajor), and those lines are `leading_dimension` apart.
  [[nodiscard]] BandView<T> band_matrix(
      std::int64_t rows, std::int64_t cols, std::int64_t below, std::int64_t above, Layout layout,
      std::optional<std::int64_t> leading_dimension = std::nullopt, std::int64_t offset = 0) {
    return view<BandView<T>>(detail::band_matrix(facts(), size(), rows, cols, below, above, layout,
                                                 leading_dimension, offset));
  }

  [[nodiscard]] BandView<const T> band_matrix(
      std::int64_t rows, std::int64_t cols, std::int64_t below, std::int64_t above, Layout layout,
      std::optional<std::int64_t> leading_dimension = std::nullopt, std::int64_t offset = 0) const {
    return view<BandView<const T>>(detail::band_matrix(facts(), size(), rows, cols, below, above,
                                                       layout, leading_dimension, offset));
  }

  /// One triangle of an `order` x `order` matrix in BLAS's packed array from element `offset`: its
  /// columns (kColMajor) or rows (kRowMajor), one after another with no gaps.
  [[nodiscard]] TriangleView<T> packed_matrix(std::int64_t order, Triangle triangle, Layout layout,
                                              std::int64_t offset = 0) {
    return view<TriangleView<T>>(
        detail::packed_matrix(facts(), size(), order, triangle, layout, offset));
  }

  [[nodiscard]] TriangleView<const T> packed_matrix(std::int64_t order, Triangle triangle,
                                                    Layout layout, std::int64_t offset = 0) const {
    return view<TriangleView<const T>>(
        detail::packed_matrix(facts(), size(), order, triangle, layout, offset));
  }

  // The rest is as in VectorView.

  [[nodiscard]] VectorView<T> slice(std::int64_t start, std::int64_t count, std::int64_t step = 1) {
    return vector().slice(start, count, step);
  }
  [[nodiscard]] VectorView<const T> slice(std::int64_t start, std::int64_t count,
                                          std::int64_t step = 1) const {
    return vector().slice(start, count, step);
  }
  [[nodiscard]] VectorView<T> reversed() { return vector().reversed(); }
  [[nodiscard]] VectorView<const T> reversed() const { return vector().reversed(); }
  [[nodiscard]] ScalarView<T> scalar(std::int64_t index) { return vector().scalar(index); }
  [[nodiscard]] ScalarView<const T> scalar(std::int64_t index) const {
    return vector().scalar(index);
  }

  [[nodiscard]] std::vector<T> read(const Queue& queue) const {
    std::vector<T> host(static_cast<std::size_t>(size()));
    read(queue, host);
    return host;
  }
  void read(const Queue& queue, std::span<T> host) const {
    transfer(queue, detail::Direction::kToHost, host, true).wait("read");
  }
  Event read_async(const Queue& queue, std::span<T> host) const {
    return Event(transfer(queue, detail::Direction::kToHost, host));
  }
  void write(const Queue& queue, std::span<const T> host) {
    transfer(queue, detail::Direction::kToDevice, host, true).wait("write");
  }
  void write(const Queue& queue, std::initializer_list<T> host) {
    write(queue, std::span<const T>(host.begin(), host.size()));
  }
  void write(const Queue& queue, const detail::FloatsFor<T> auto& host) {
    write(queue, detail::rounded_to<T>(host));
  }
  Event write_async(const Queue& queue, std::span<const T> host) {
    return Event(transfer(queue, detail::Direction::kToDevice, host));
  }
  Event write_async(const Queue&, detail::TemporaryArray auto&&) = delete;

 private:
  friend detail::Internals;

  static constexpr std::int64_t kBytes = sizeof(T);

  static std::shared_ptr<const detail::Memory> allocate(const Queue& queue, std::int64_t size,
                                                        const T* contents) {
    return detail::allocate(detail::Internals::of(queue).queue->context, size, kBytes, contents);
  }

  [[nodiscard]] const detail::MemoryFacts* facts() const {
    return memory_ ? &memory_->facts : &detail::kNoMemory;
  }

  [[nodiscard]] detail::Matrix whole() const {
    return {.memory = facts(), .rows = size(), .cols = 1, .format = detail::kFormatOf<T>};
  }

  [[nodiscard]] detail::CallEvent transfer(const Queue& queue, detail::Direction direction,
                                           std::span<const T> host, bool will_wait = false) const {
    return detail::enqueue_whole_transfer(
        detail::Internals::of(queue),
        {direction, whole(), Layout::kColMajor, host.data(), host.size(), will_wait});
  }

  template <class View>
  [[nodiscard]] View view(detail::Matrix matrix) const {
    matrix.format = detail::kFormatOf<T>;
    return detail::Internals::make<View>(detail::Region{memory_, matrix});
  }

  std::shared_ptr<const detail::Memory> memory_;
};

template <class Range>
Buffer(const Queue&, const Range& contents)
    -> Buffer<std::remove_cvref_t<decltype(*std::data(contents))>>;

}  // namespace clblast::inline v1
