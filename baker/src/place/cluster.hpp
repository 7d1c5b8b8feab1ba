// Layers that parents or hard references tie together, and which must so be placed together. Most layers stand alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "link/bind.hpp"

namespace kiln::baker {

// A cluster's entities, numbered through its layers and their pieces in order.
class Cluster {
 public:
  struct Member {
    const Layer* layer;
    const Bindings* bindings;
  };

  struct Piece {
    const Layer* layer;
    const Resolved* entities;
    std::span<const Referent> referents;
    std::uint32_t first;  // the number of its first row
  };

  struct Entity {
    const Piece* piece;
    std::uint32_t row;

    const Resolved& entities() const { return *piece->entities; }
    const Placing& placing() const { return entities().placings[row]; }
    std::string_view id() const { return entities().table.id(row); }
  };

  explicit Cluster(std::span<const Member> members);

  std::uint32_t size() const { return size_; }
  std::span<const Piece> pieces() const { return pieces_; }
  Entity at(std::uint32_t number) const;

  // The number of a member's first entity.
  std::uint32_t first_of(std::size_t member) const;

  // kNone if it is not in the cluster.
  std::uint32_t number_of(const Referent& referent) const;

 private:
  std::vector<std::size_t> first_pieces_;  // of each member
  std::vector<Piece> pieces_;
  std::uint32_t size_ = 0;
};

}  // namespace kiln::baker
