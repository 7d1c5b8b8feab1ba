// Brings the journal up to date with a section.
#pragma once

#include <unordered_map>
#include <vector>

#include "journal/comparer.hpp"
#include "journal/journal.hpp"

namespace kiln::detail {

// A section's rows as they were baked, in the program's layouts and the world's space. Each column is made if it is
// read, so only those that may have been written cost anything.
class Originals {
 public:
  // `space` is where its scene is now.
  Originals(Section& section, const Space& space);
  Originals(const Originals&) = delete;
  ~Originals() { Tables::clear(home_, section_.setting().store->pool()); }

  // For one of the section's entities, wherever its row is. It keeps the difference's fate.
  void compare(Place now, std::uint32_t number, Comparer& comparer, Identify identify, Difference& difference);

 private:
  Section& section_;
  Space space_;
  Home home_;
  std::vector<Chunk*> chunks_;
};

// On the game's thread while the section is entered, or on any once it has left. `identify` is asked only about
// handles of other sections.
void remember(Section& section, Journal& journal, Identify identify);

// Calls `visit` for each handle that remember() may ask about. It reads only columns of references that were written.
void each_foreign_handle(Section& section, FunctionRef<void(Entity)> visit);

// Calls visit(field) for each kiln.Entity in those rows of an open slot.
template <class Visit>
void each_handle(Slot& slot, std::uint32_t begin, std::uint32_t end, const Visit& visit) {
  for (const FieldPlace& field : slot.type->references) {
    for (std::uint32_t row = begin; row < end && slot.storage == Storage::PerEntity; ++row)
      visit(slot.column(field.part).at(row) + field.offset_in_part);
    for (std::uint32_t row = begin; row < end && slot.storage == Storage::Buffer; ++row) {
      const BufferHeader& header = slot.header(row);
      for (std::size_t at = field.offset; at < header.size; at += slot.type->layout().size) visit(header.data + at);
    }
  }
}

}  // namespace kiln::detail
