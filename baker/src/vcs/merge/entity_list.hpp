// The entities of a merge, by id.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>

#include "vcs/merge/view.hpp"

namespace kiln::baker::vcs {

class EntityList {
 public:
  // The file must have been opened up. Its entities then stay where they are, whatever in them is split.
  explicit EntityList(Slot& file);

  // A prefab's root is the file itself.
  Slot& file() const { return file_; }
  std::span<Slot> all() const { return all_; }

  // The file, and those that are not the same on both sides.
  const std::vector<Slot*>& differing() const { return differing_; }

  // Null unless some version has it.
  Slot* find(std::string_view id) const;

  std::string_view id_of(const Slot& entity) const { return &entity == &file_ ? "." : entity.item().key.text(); }

  // For messages.
  std::string title_of(const Slot& entity) const;

  // Null if it has none in this file. A parent inside an instance counts as that instance.
  Slot* parent_of(const Slot& entity, Version version) const;

  // The file's is the last.
  std::size_t number_of(const Slot& entity) const { return &entity == &file_ ? all_.size() : &entity - all_.data(); }

 private:
  Slot& file_;
  std::span<Slot> all_;
  std::vector<Slot*> differing_;
  std::span<Slot> sorted_;  // the first ones, which in a canonical file are nearly all
  std::unordered_map<std::string_view, Slot*> others_;
};

}  // namespace kiln::baker::vcs
