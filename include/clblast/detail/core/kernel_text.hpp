#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include <clblast/detail/base/options.hpp>
#include <clblast/detail/base/require_cpp20.hpp>

namespace clblast::inline v1::detail::kernels {

struct Piece;

/// Pieces in order, and then nulls.
using PieceList = std::array<const Piece*, 5>;

/// A part of a program's OpenCL C, which several kernels may share.
struct Piece {
  const char* name;  ///< Most drivers' build logs give it in place of a file's name.
  PieceList needs;   ///< The pieces whose definitions it uses.
  /// MSVC limits it to 16,000 bytes.
  const char* text;
};

/// One kernel. Its program is `pieces`, and all that those need. In it, the macro KERNEL_NAME is
/// the kernel's name.
struct KernelText {
  const char* name;
  PieceList pieces;
  VendorKernels needs = VendorKernels::kNone;
};

/// Appends each piece that is not in `ordered` yet, after the pieces that it needs.
// NOLINTNEXTLINE(misc-no-recursion): a piece can only name those that are defined before it.
inline void add_in_order(std::vector<const Piece*>& ordered, const PieceList& pieces) {
  for (const Piece* piece : pieces) {
    if (piece == nullptr || std::find(ordered.begin(), ordered.end(), piece) != ordered.end())
      continue;
    add_in_order(ordered, piece->needs);
    ordered.push_back(piece);
  }
}

inline std::vector<const Piece*> pieces_in_order(const KernelText& kernel) {
  std::vector<const Piece*> ordered;
  add_in_order(ordered, kernel.pieces);
  return ordered;
}

}  // namespace clblast::inline v1::detail::kernels
