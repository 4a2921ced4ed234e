#include "measure/ports.hpp"

#include <algorithm>

#include "base/ascii.hpp"

namespace sugi::measure {
namespace {

constexpr int kMostSpellings = 16;  // of one port, that differ only in case

}  // namespace

void PortTable::add(int node, const Label& label) {
  if (!label.table) return;
  const std::ptrdiff_t first = std::ssize(ports_);
  for (const Piece& piece : slice(measured_.pieces, label.pieces)) {
    if ((piece.kind == PieceKind::Field || piece.kind == PieceKind::Cell) && piece.item != kNone)
      ports_.push_back({node, piece.item, piece.box});
  }
  const std::vector<std::string_view>& names = measured_.portNames;
  std::stable_sort(ports_.begin() + first, ports_.end(), [&names](const Port& a, const Port& b) {
    const int order = ascii::compare(names[a.name], names[b.name]);
    return order != 0 ? order < 0 : a.name < b.name;
  });
}

std::optional<Box> PortTable::find(int node, std::string_view name) const {
  const auto order = [&](const Port& port) {
    return port.node != node ? port.node - node : ascii::compare(measured_.portNames[port.name], name);
  };
  const auto first =
      std::partition_point(ports_.begin(), ports_.end(), [&](const Port& port) { return order(port) < 0; });
  if (first == ports_.end() || order(*first) != 0) return std::nullopt;
  for (auto port = first; port != ports_.end() && order(*port) == 0 && port - first < kMostSpellings;
       ++port) {
    if (measured_.portNames[port->name] == name) return port->box;
  }
  return first->box;
}

}  // namespace sugi::measure
