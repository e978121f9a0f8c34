#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <clblast/detail/base/require_cpp20.hpp>

namespace clblast::inline v1::detail {

/// A number that stands for a name where comparing the text would be slow: its FNV-1a hash. An
/// address would not do, since each shared library has its own constants.
constexpr std::uint64_t id_of(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

namespace kernels {

struct Piece;

/// Pieces in order, followed by nulls.
using PieceList = std::array<const Piece*, 6>;

/// A part of a program's OpenCL C, which several kernels may share.
struct Piece {
  const char* name;      ///< It is unique. Build logs give it as the file's name.
  PieceList needs;       ///< The pieces whose definitions it uses.
  const char* text;      ///< MSVC limits it to 16,000 bytes.
  bool is_enum = false;  ///< The text is a list of enumerators, from CLBLAST_DETAIL_ENUM.
};

/// One kernel. Its program consists of `pieces` and all that those need. In it, the macro
/// KERNEL_NAME is the kernel's name.
struct KernelText {
  const char* name;
  PieceList pieces;
  /// It relies on one vendor's driver, so it must pass a trial before its first use.
  bool is_vendor_specific = false;
  std::uint64_t id = id_of(name);
};

/// A kernel that can be launched only with `Arguments`, which come from CLBLAST_DETAIL_STRUCT.
template <class Arguments>
struct KernelOf : KernelText {
  constexpr KernelOf(const KernelText& text) : KernelText(text) {}
};

}  // namespace kernels

/// Declares an enum for both the host and the kernels. `CLBLAST_DETAIL_ENUM(Form, kPlain,
/// kPatches)` gives `enum class Form` and the piece `kFormEnum`, which defines FORM_PLAIN and
/// FORM_PATCHES.
#define CLBLAST_DETAIL_ENUM(Name, ...) \
  enum class Name { __VA_ARGS__ };     \
  inline constexpr kernels::Piece k##Name##Enum { #Name, {}, #__VA_ARGS__, true }

}  // namespace clblast::inline v1::detail
