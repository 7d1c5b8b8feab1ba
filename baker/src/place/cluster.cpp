#include "place/cluster.hpp"

#include <algorithm>

namespace kiln::baker {

Cluster::Cluster(std::span<const Member> members) {
  for (const Member& member : members) {
    first_pieces_.push_back(pieces_.size());
    for (std::size_t piece = 0; piece < member.layer->pieces.size(); ++piece) {
      pieces_.push_back({member.layer, &member.layer->pieces[piece], member.bindings->referents[piece], size_});
      size_ += member.layer->pieces[piece].table.size();
    }
  }
}

Cluster::Entity Cluster::at(std::uint32_t number) const {
  const Piece& piece = *(std::ranges::upper_bound(pieces_, number, {}, &Piece::first) - 1);
  return {&piece, number - piece.first};
}

std::uint32_t Cluster::first_of(std::size_t member) const {
  const std::size_t piece = first_pieces_[member];
  return piece < pieces_.size() ? pieces_[piece].first : size_;
}

std::uint32_t Cluster::number_of(const Referent& referent) const {
  return referent.member != kNone ? pieces_[first_pieces_[referent.member] + referent.at.piece].first + referent.at.row
                                  : kNone;
}

}  // namespace kiln::baker
