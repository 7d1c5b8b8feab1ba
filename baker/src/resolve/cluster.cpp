#include "resolve/cluster.hpp"

#include <algorithm>

namespace kiln::baker {

std::vector<std::vector<std::uint32_t>> find_clusters(std::span<const Bindings* const> layers) {
  DisjointSets sets(layers.size());
  for (std::uint32_t position = 0; position < layers.size(); ++position) {
    for (const std::uint32_t other : layers[position]->tied_layers) sets.join(position, other);
  }
  std::vector<std::vector<std::uint32_t>> clusters(layers.size());
  for (std::uint32_t position = 0; position < layers.size(); ++position) {
    clusters[sets.leader(position)].push_back(position);
  }
  std::erase_if(clusters, [](const auto& cluster) { return cluster.empty(); });
  return clusters;
}

Cluster::Cluster(std::vector<Member> members) : members_(std::move(members)) {
  for (const Member& member : members_) {
    first_pieces_.push_back(pieces_.size());
    for (std::size_t piece = 0; piece < member.layer->pieces.size(); ++piece) {
      pieces_.push_back({member.layer, &member.layer->pieces[piece], member.bindings->targets[piece], size_});
      size_ += member.layer->pieces[piece].table.size();
    }
  }
}

Cluster::Entity Cluster::at(std::uint32_t number) const {
  const Piece& piece = *(std::ranges::upper_bound(pieces_, number, {}, &Piece::first) - 1);
  return {&piece, number - piece.first};
}

std::size_t Cluster::first_piece_of(std::uint32_t position) const {
  return first_pieces_[std::ranges::lower_bound(members_, position, {}, &Member::position) - members_.begin()];
}

std::uint32_t Cluster::first_of(std::uint32_t position) const {
  const std::size_t piece = first_piece_of(position);
  return piece < pieces_.size() ? pieces_[piece].first : size_;
}

std::uint32_t Cluster::number_of(const Target& target) const {
  return target.hash != 0 ? pieces_[first_piece_of(target.layer) + target.at.piece].first + target.at.row : kNone;
}

}  // namespace kiln::baker
