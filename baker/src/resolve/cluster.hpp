// Layers that parents or hard references tie together, and which must so be placed together. Most layers stand alone.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "resolve/bind.hpp"

namespace kiln::baker {

// Union-find.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0U); }

  std::uint32_t leader(std::uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  // `first`'s leader leads both.
  void join(std::uint32_t first, std::uint32_t second) { leaders_[leader(second)] = leader(first); }

 private:
  std::vector<std::uint32_t> leaders_;
};

// Each cluster's layers, as ascending positions among the scene's.
std::vector<std::vector<std::uint32_t>> find_clusters(std::span<const Bindings* const> layers);

// A cluster's entities, numbered through its layers and their pieces in order.
class Cluster {
 public:
  struct Member {
    std::uint32_t position;  // among the scene's layers
    const Layer* layer;
    const Bindings* bindings;
  };

  struct Piece {
    const Layer* layer;
    const Resolved* entities;
    std::span<const Target> targets;
    std::uint32_t first;  // the number of its first row
  };

  struct Entity {
    const Piece* piece;
    std::uint32_t row;

    const Resolved& entities() const { return *piece->entities; }
    const Placing& placing() const { return entities().placings[row]; }
    std::string_view id() const { return entities().table.id(row); }
  };

  // `members` ascend by position.
  explicit Cluster(std::vector<Member> members);

  std::uint32_t size() const { return size_; }
  std::span<const Piece> pieces() const { return pieces_; }
  Entity at(std::uint32_t number) const;

  // The number of a layer's first entity.
  std::uint32_t first_of(std::uint32_t position) const;

  // kNone for a dangling reference.
  std::uint32_t number_of(const Target& target) const;

 private:
  std::size_t first_piece_of(std::uint32_t position) const;

  std::vector<Member> members_;
  std::vector<std::size_t> first_pieces_;  // of each member
  std::vector<Piece> pieces_;
  std::uint32_t size_ = 0;
};

}  // namespace kiln::baker
