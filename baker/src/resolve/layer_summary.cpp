#include "resolve/layer_summary.hpp"

#include <map>
#include <string_view>
#include <utility>

#include "format/files.hpp"
#include "resolve/references.hpp"

namespace kiln::baker {
namespace {

// Follows each entity up to its root. Entities are numbered through the layer's pieces.
class HomeFinder {
 public:
  HomeFinder(const Layer& layer, const Vocabulary& vocabulary) : layer_(layer), vocabulary_(vocabulary) {
    for (const Resolved& piece : layer.pieces) {
      firsts_.push_back(static_cast<std::uint32_t>(entities_.size()));
      entities_.resize(entities_.size() + piece.table.size());
    }
    for_each_row(
        [&](const Resolved& piece, std::uint32_t row, std::uint32_t number) { find_parent(piece, row, number); });
    for_each_row([&](const Resolved& piece, std::uint32_t row, std::uint32_t number) {
      Walked& entity = entities_[number];
      if (entity.parent == kNone && piece.placings[row].parent_reference == kNone)
        entity.home = home_of_root(piece, row, entity.has_children);
    });
  }

  // A cycle has no root, and so no home.
  std::pair<Home, bool> home_and_absence(LayerRow at) {
    std::uint32_t number = firsts_[at.piece] + at.row;
    for (; entities_[number].parent != kNone; number = std::exchange(entities_[number].parent, kNone))
      path_.push_back(number);
    for (; !path_.empty(); path_.pop_back()) {
      entities_[path_.back()].home = entities_[number].home;
      entities_[path_.back()].left_out |= entities_[number].left_out;
      number = path_.back();
    }
    return {entities_[number].home, entities_[number].left_out};
  }

 private:
  struct Walked {
    std::uint32_t parent = kNone;  // until it has been followed
    bool has_children = false;
    bool left_out = false;
    Home home = Home::Unknown;
  };

  template <class Visit>
  void for_each_row(Visit visit) {
    std::uint32_t number = 0;
    for (const Resolved& piece : layer_.pieces) {
      for (std::uint32_t row = 0; row < piece.table.size(); ++row) visit(piece, row, number++);
    }
  }

  void find_parent(const Resolved& piece, std::uint32_t row, std::uint32_t number) {
    const Placing& placing = piece.placings[row];
    Walked& entity = entities_[number];
    entity.left_out = placing.left_out.value_or(false);
    if (placing.parent_reference == kNone) {
      if (placing.parent_row != kNone) entity.parent = number - row + placing.parent_row;
    } else if (const auto found = layer_.ids.find(piece.references[placing.parent_reference].id)) {
      entity.parent = firsts_[found->entry.at.piece] + found->entry.at.row;
    }
    if (entity.parent != kNone) entities_[entity.parent].has_children = true;
  }

  Home home_of_root(const Resolved& piece, std::uint32_t row, bool has_children) const {
    if (!layer_.settings.group.empty()) return Home::Unknown;
    if (const std::uint32_t section = piece.placings[row].section; section != kNone)
      return piece.sections[section].name == format::kGlobalSection ? Home::Global : Home::Unknown;
    const bool in_space = has_children || piece.table.find(row, vocabulary_.transform) != nullptr;
    return in_space ? Home::GlobalWithoutCells : Home::GlobalWithoutChildren;
  }

  const Layer& layer_;
  const Vocabulary& vocabulary_;
  std::vector<std::uint32_t> firsts_;  // of each piece
  std::vector<Walked> entities_;
  std::vector<std::uint32_t> path_;
};

}  // namespace

void IdDetails::push_back(const IdDetail& detail) {
  aliases.push_back(detail.alias);
  flags.push_back(static_cast<std::uint8_t>((detail.incomplete ? 1 : 0) | (detail.left_out ? 2 : 0) |
                                            static_cast<int>(detail.home) << 2));
}

IdDetail IdDetails::operator[](std::size_t position) const {
  const std::uint8_t bits = flags[position];
  return {aliases[position], (bits & 1) != 0, (bits & 2) != 0, static_cast<Home>(bits >> 2)};
}

std::vector<std::uint64_t> id_hashes_of(const Layer& layer) {
  std::vector<std::uint64_t> hashes;
  hashes.reserve(layer.ids.entries().size());
  for (const IdEntry& entry : layer.ids.entries()) hashes.push_back(entry.hash);
  return hashes;
}

IdDetails id_details_of(const Layer& layer, const Vocabulary& vocabulary) {
  HomeFinder homes(layer, vocabulary);
  IdDetails details;
  for (const IdEntry& entry : layer.ids.entries()) {
    const auto [home, left_out] = homes.home_and_absence(entry.at);
    details.push_back({entry.alias, entry.incomplete, left_out, home});
  }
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
