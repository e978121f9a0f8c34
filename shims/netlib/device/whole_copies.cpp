#include "whole_copies.hpp"

#include <algorithm>

#include <clblast/detail/core/parts.hpp>

#include "team.hpp"

namespace netlib {
namespace {

/// The bus reaches its full speed with pieces of this size.
constexpr Index kPieceBytes = Index{4} << 20;

/// Shares out `copy(lane, host_piece, device_piece)` for pieces of whole columns.
template <class Copy>
void for_each_piece(const HostMatrix& host, const Matrix& device, Copy copy) {
  if (is_empty(device)) return;
  const Index width = std::max<Index>(kPieceBytes / (device.rows * element_bytes(device)), 1);
  const Team team(device.format, Team::Devices::kFirst);
  team.run(ceil_div(device.cols, width), [&](Worker& worker, Index piece) {
    const Span rows{0, device.rows};
    const Span cols{piece * width, std::min(width, device.cols - piece * width)};
    copy(worker.lane(), HostMatrix{host.data, part(host.layout, rows, cols)},
         general_part(device, rows, cols));
  });
}

}  // namespace

void upload_whole(const Stream& stream, const HostMatrix& from, const Matrix& to) {
  for_each_piece(from, to, [&](Lane& lane, const HostMatrix& host, const Matrix& device) {
    lane.upload(stream, host, device);
  });
}

void download_whole(const Stream& stream, const Matrix& from, const HostMatrix& to) {
  for_each_piece(to, from, [&](Lane& lane, const HostMatrix& host, const Matrix& device) {
    lane.download(stream, device, host);
  });
}

}  // namespace netlib
