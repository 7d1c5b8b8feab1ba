// Finds the entities of all of a scene's layers by id. Any edit that adds or removes an entity builds it anew, so it
// reads only the layers' sorted hashes, and never sorts.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "link/layer_summary.hpp"

namespace kiln::baker {

// Safe to use from several threads.
class SceneIds {
 public:
  struct Place {
    std::uint32_t layer = 0;
    std::uint32_t position = 0;  // in that layer's Layer::ids

    friend auto operator<=>(const Place&, const Place&) = default;
  };

  struct Entry : IdDetail {
    std::uint64_t hash = 0;
    Place place;
  };

  using Hashes = std::shared_ptr<const BulkArray<std::uint64_t>>;
  using DetailsOf = std::function<const IdDetails&(std::uint32_t layer)>;

  // `complete` is false if entities may be missing because of an error.
  SceneIds(std::vector<Hashes> layers, DetailsOf details_of, bool complete);

  std::size_t size() const { return size_; }

  // Of several with one hash, these give the first.
  std::optional<FoundId<Entry>> find(std::string_view id) const;
  std::optional<Place> find_place(std::uint64_t hash) const;

  // Whether an error that has been reported may be why `id` is missing.
  bool may_have_lost(std::string_view id) const;

  // Each entity that has the hash of an earlier one, after that one.
  const std::vector<std::pair<Place, Place>>& clashes() const { return clashes_; }

 private:
  // A slot holds a tag from the hash and the entity's number, so that most probes read nothing else.
  using Slot = std::uint32_t;

  Slot tag_of(std::uint64_t hash) const { return static_cast<Slot>(hash >> 16) & ~number_mask_; }
  std::size_t part_of(std::uint64_t hash) const { return part_bits_ != 0 ? hash >> (64 - part_bits_) : 0; }
  Place place_in(Slot slot) const;
  std::optional<Entry> find_hash(std::uint64_t hash) const;
  std::size_t probe(std::uint64_t hash) const;
  void fill(std::size_t part, std::vector<std::pair<Place, Place>>& clashes);

  std::vector<Hashes> layers_;
  DetailsOf details_of_;
  bool complete_;
  std::vector<std::size_t> firsts_;  // the number of each layer's first entity
  std::size_t size_ = 0;
  Slot number_mask_ = 0;
  int part_bits_ = 0;  // hashes are parted by their top bits, into tables that fit the processor's cache
  std::vector<std::uint32_t> bounds_;  // for each layer, where each part starts, and where the last ends
  std::vector<std::size_t> tables_;    // where each part's slots start, and where the last end
  BulkArray<Slot> slots_;
  std::vector<std::pair<Place, Place>> clashes_;
};

}  // namespace kiln::baker
