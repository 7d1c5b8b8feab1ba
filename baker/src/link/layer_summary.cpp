#include "link/layer_summary.hpp"

#include <map>
#include <string_view>
#include <utility>

#include "base/blocks.hpp"
#include "format/files.hpp"
#include "resolve/references.hpp"

namespace kiln::baker {
namespace {

// Follows each entity up to its root. Entities are numbered through the layer's pieces.
class HomeFinder {
 public:
  struct Walked {
    std::uint32_t parent = kNone;  // until it has been followed
    bool left_out = false;
    Home home = Home::Unknown;
  };

  HomeFinder(const Layer& layer, const Vocabulary& vocabulary)
      : layer_(layer), vocabulary_(vocabulary), firsts_(first_rows_of(layer.pieces)), entities_(firsts_.back()) {
    for_each_row([&](const Resolved& piece, std::uint32_t row, std::uint32_t number) {
      entities_[number] = {.parent = parent_of(piece, row, number),
                           .left_out = piece.placings[row].left_out.value_or(false),
                           .home = home_of_root(piece, row)};
    });
    for (const Walked& entity : entities_) {
      if (entity.parent != kNone && entities_[entity.parent].home == Home::GlobalWithoutChildren)
        entities_[entity.parent].home = Home::GlobalWithoutCells;
    }
    for (std::uint32_t number = 0; number < entities_.size(); ++number) follow(number);
  }

  const Walked& at(LayerRow row) const { return entities_[firsts_[row.piece] + row.row]; }

 private:
  template <class Visit>
  void for_each_row(Visit visit) {
    for_each_index(layer_.pieces.size(), 1, [&](std::size_t index) {
      const Resolved& piece = layer_.pieces[index];
      for (std::uint32_t row = 0; row < piece.table.size(); ++row) visit(piece, row, firsts_[index] + row);
    });
  }

  // A cycle has no root, and so no home.
  void follow(std::uint32_t number) {
    for (; entities_[number].parent != kNone; number = std::exchange(entities_[number].parent, kNone))
      path_.push_back(number);
    for (; !path_.empty(); path_.pop_back()) {
      entities_[path_.back()].home = entities_[number].home;
      entities_[path_.back()].left_out |= entities_[number].left_out;
      number = path_.back();
    }
  }

  std::uint32_t parent_of(const Resolved& piece, std::uint32_t row, std::uint32_t number) const {
    const Placing& placing = piece.placings[row];
    if (placing.parent_reference == kNone)
      return placing.parent_row != kNone ? number - row + placing.parent_row : kNone;
    const auto found = layer_.ids.find(piece.references[placing.parent_reference].id);
    return found ? firsts_[found->entry.at.piece] + found->entry.at.row : kNone;
  }

  // As if it had no children.
  Home home_of_root(const Resolved& piece, std::uint32_t row) const {
    const bool is_root = piece.placings[row].parent_row == kNone && piece.placings[row].parent_reference == kNone;
    if (!is_root || !layer_.settings.group.empty()) return Home::Unknown;
    if (const std::uint32_t section = piece.placings[row].section; section != kNone)
      return piece.sections[section].name == format::kGlobalSection ? Home::Global : Home::Unknown;
    const bool in_space = piece.table.find(row, vocabulary_.transform) != nullptr;
    return in_space ? Home::GlobalWithoutCells : Home::GlobalWithoutChildren;
  }

  const Layer& layer_;
  const Vocabulary& vocabulary_;
  std::vector<std::uint32_t> firsts_;  // of each piece
  BulkArray<Walked> entities_;
  std::vector<std::uint32_t> path_;
};

}  // namespace

void IdDetails::set(std::size_t position, const IdDetail& detail) {
  aliases[position] = detail.alias;
  flags[position] = static_cast<std::uint8_t>((detail.incomplete ? 1 : 0) | (detail.left_out ? 2 : 0) |
                                              static_cast<int>(detail.home) << 2);
}

IdDetail IdDetails::operator[](std::size_t position) const {
  const std::uint8_t bits = flags[position];
  return {aliases[position], (bits & 1) != 0, (bits & 2) != 0, static_cast<Home>(bits >> 2)};
}

BulkArray<std::uint64_t> id_hashes_of(const Layer& layer) {
  const std::span<const IdEntry> entries = layer.ids.entries();
  BulkArray<std::uint64_t> hashes(entries.size());
  for_each_index(entries.size(), kItemsPerBlock, [&](std::size_t index) { hashes[index] = entries[index].hash; });
  return hashes;
}

IdDetails id_details_of(const Layer& layer, const Vocabulary& vocabulary) {
  const HomeFinder homes(layer, vocabulary);
  const std::span<const IdEntry> entries = layer.ids.entries();
  IdDetails details{BulkArray<std::uint64_t>(entries.size()), BulkArray<std::uint8_t>(entries.size())};
  for_each_index(entries.size(), kItemsPerBlock, [&](std::size_t index) {
    const IdEntry& entry = entries[index];
    const HomeFinder::Walked& walked = homes.at(entry.at);
    details.set(index, {entry.alias, entry.incomplete, walked.left_out, walked.home});
  });
  return details;
}

std::vector<OuterId> outer_ids_of(const Layer& layer, const Vocabulary& vocabulary) {
  std::map<std::pair<std::string_view, std::string_view>, Tie> ties;
  for (const Resolved& piece : layer.pieces) {
    for_each_used_reference(piece, vocabulary, [&](std::uint32_t /*row*/, std::uint32_t index, Tie tie) {
      const Reference& reference = piece.references[index];
      if (reference.dangling || (reference.scene.empty() && layer.ids.find(reference.id))) return;
      Tie& strongest = ties[{reference.scene, reference.id}];
      strongest = std::max(strongest, tie);
    });
  }
  std::vector<OuterId> ids;
  ids.reserve(ties.size());
  for (const auto& [name, tie] : ties) ids.push_back({std::string(name.first), std::string(name.second), tie});
  return ids;
}

std::vector<FormerIdEntry> former_ids_of(const Layer& layer) {
  std::vector<FormerIdEntry> entries;
  for (std::uint32_t piece = 0; piece < layer.pieces.size(); ++piece) {
    const std::vector<FormerId>& formers = layer.pieces[piece].former_ids;
    for (std::uint32_t at = 0; at < formers.size(); ++at) entries.push_back({hash_name(formers[at].id), piece, at});
  }
  return entries;
}

}  // namespace kiln::baker
