#include "ecs/archetype.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "kiln/hash.hpp"

namespace kiln::detail {

Archetype::Archetype(std::vector<ComponentType*> types)
    : types_(std::move(types)), index_(std::bit_ceil(2 * types_.size() + 1)), mask_(index_.size() - 1) {
  for (std::size_t position = 0; position < types_.size(); ++position) {
    const std::uint64_t id = types_[position]->id;
    std::size_t slot = id & mask_;
    while (index_[slot].position != kAbsent) slot = (slot + 1) & mask_;
    index_[slot] = {id, position};
  }
}

std::size_t Archetype::find_any(std::string_view names) const {
  for (std::size_t begin = 0, end = 0; begin < names.size(); begin = end + 1) {
    end = std::min(names.find(',', begin), names.size());
    const std::size_t position = find(hash_name(names.substr(begin, end - begin)));
    if (position != kAbsent) return position;
  }
  return kAbsent;
}

void Archetype::add(Chunk& chunk) {
  chunk.position_ = chunks_.size();
  chunks_.push_back(&chunk);
}

void Archetype::remove(Chunk& chunk) {
  chunks_.back()->position_ = chunk.position_;
  chunks_[chunk.position_] = chunks_.back();
  chunks_.pop_back();
}

}  // namespace kiln::detail
