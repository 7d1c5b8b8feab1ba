#include "journal/recall.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "ecs/cells.hpp"
#include "ecs/ties.hpp"
#include "journal/change_values.hpp"
#include "kiln/transform.hpp"

namespace kiln::detail {
namespace {

struct FoundEntry {
  std::uint32_t number = 0;
  std::uint64_t id = 0;
  JournalEntry entry;
};

// Looks from whichever side has fewer. Nothing if the journal has no entry of the scene.
std::optional<std::vector<FoundEntry>> entries_for(const CopyName& copy, Journal& journal,
                                                   FunctionRef<TextTable()> open_ids) {
  const auto entries = [&] {
    const auto found = journal.copies.find(copy);
    return found != journal.copies.end() && !found->second.entries.empty() ? &found->second.entries : nullptr;
  };
  if (const std::lock_guard lock(journal.mutex); entries() == nullptr) return std::nullopt;
  const TextTable ids = open_ids();

  const std::lock_guard lock(journal.mutex);
  if (entries() == nullptr) return std::nullopt;
  const auto& all = *entries();
  std::vector<FoundEntry> found;
  const auto add = [&](std::uint64_t id, const JournalEntry& entry) {
    if (const std::optional<std::uint32_t> number = ids.find(id)) found.push_back({*number, id, entry});
  };
  if (all.size() < ids.hashes().size()) {
    for (const auto& [id, entry] : all) add(id, entry);
  } else {
    for (const std::uint64_t id : ids.hashes()) {
      if (const auto entry = all.find(id); entry != all.end()) add(id, entry->second);
    }
  }
  std::ranges::sort(found, {}, &FoundEntry::number);
  found.erase(std::ranges::unique(found, {}, &FoundEntry::number).begin(), found.end());
  return found;
}

template <Component T>
std::size_t position_of(const Chunk& chunk) {
  const std::size_t component = chunk.archetype().find(layout_of<T>().id);
  const bool fits = component != kNoComponent && same_columns(chunk.slot(component).type->layout(), layout_of<T>());
  return fits ? component : kNoComponent;
}

template <Component T>
const T* column_of(Chunk& chunk) {
  const std::size_t component = position_of<T>(chunk);
  return component != kNoComponent ? reinterpret_cast<const T*>(chunk.read(component)) : nullptr;
}

class Recaller {
 public:
  Recaller(Section& section, Journal& journal)
      : section_(section),
        journal_(journal),
        layouts_(journal.glossary),
        chunks_(section.chunk_count()),
        states_(section.file().entity_count()) {
    for (const Table* table : section.home().tables) {
      for (Chunk* chunk : table->chunks) chunks_[chunk->baked().number] = chunk;
    }
  }

  Recalled run(const std::vector<FoundEntry>& found) {
    for (const auto& [number, id, entry] : found) {
      if (entry.detached) section_.outside[number] = entry.detached;
    }
    for (const FoundEntry& one : found) apply(one);
    if (section_.has_ties()) follow_ties();
    if (has_moved_any_) settle_transforms();
    std::ranges::stable_sort(recalled_.differences, {}, [&](const auto& deferred) {
      return place_of(section_.number_of(deferred.first)).chunk->table().depth;
    });
    return std::move(recalled_);
  }

 private:
  struct State {
    bool is_gone = false;
    bool has_moved = false;
    bool is_retied[2] = {};  // by Tie
  };

  Place place_of(std::uint32_t number) const {
    const auto [chunk, row] = section_.row_of(number);
    return {chunks_[chunk], row};
  }

  void drop(std::uint32_t number) {
    const Place place = place_of(number);
    place.chunk->remove_row(place.row, nullptr, 0);
    states_[number].is_gone = has_dropped_any_ = true;
  }

  void apply(const FoundEntry& found) {
    if (found.entry.detached) return drop(found.number);
    section_.remembered.push_back(found.id);
    Difference difference = journal_.glossary.decode(found.entry.bytes).value_or(Difference());
    if (difference.fate == Difference::Fate::Destroyed) return drop(found.number);

    const bool is_rehung = difference.changes_parent();
    std::vector<Change> deferred;
    for (Change& change : difference.changes) {
      for (const Tie tie : kTies) states_[found.number].is_retied[tie] |= change.layout().id == layout_of_tie(tie).id;
      if (is_rehung || !patch(found.number, change, difference)) deferred.push_back(std::move(change));
    }
    difference.changes = std::move(deferred);
    if (!difference.is_empty())
      recalled_.differences.emplace_back(section_.entity_numbered(found.number), std::move(difference));
  }

  // False if that takes the world.
  bool patch(std::uint32_t number, Change& change, const Difference& difference) {
    const auto [chunk, row] = place_of(number);
    const std::size_t component = find_changed(chunk->archetype(), change.layout());
    if (component == kNoComponent) return change.kind != Change::Kind::Added;
    Slot& slot = chunk->slot(component);
    const ComponentLayout& layout = slot.type->layout();
    if (change.kind == Change::Kind::Removed || slot.storage == Storage::Shared || is_tie(layout)) return false;
    if (!convert(change, layouts_.of(layout), [](const Leaf& /*lost*/) {})) return true;
    const auto resolve = [&](const Reference& reference) -> std::optional<Entity> {
      const bool is_near = reference.kind == Reference::Kind::Baked && reference.copy == section_.setting().copy;
      const Entity entity = is_near ? section_.find(reference.id) : Entity();
      return entity ? std::optional(entity) : std::nullopt;
    };
    if (!localize(change, difference, section_.scene_space(), resolve)) return false;

    chunk->mark_written(component, kBeforeEntering);
    if (std::byte* bits = change.enabled ? chunk->write(component, kBits) : nullptr)
      set_bit(bits, row, *change.enabled);
    if (change.leaves.empty() || !chunk->promote_values(component)) return true;
    const Cell cell{chunk, row, static_cast<std::uint32_t>(component)};
    slot.fill(layout, row, 1, changed_value(change, bytes_of(cell, scratch_.data())), section_.setting().store->pool());
    if (layout.id == layout_of<Transform>().id || layout.id == layout_of<WorldTransform>().id)
      states_[number].has_moved = has_moved_any_ = true;
    return true;
  }

  // An update may have given a child to an entity that is gone. It goes too.
  void follow_ties() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> followers;  // by the number of their target
    std::vector<std::uint32_t> waiting;
    const auto note = [&](Tie tie, Chunk& chunk, std::uint32_t row, Entity target) {
      const std::uint32_t number = section_.first_number_of(chunk.baked().number) + row;
      if (!target || states_[number].is_gone || states_[number].is_retied[tie]) return;
      if (section_.holds(target)) {
        if (has_dropped_any_) followers.emplace_back(section_.number_of(target), number);
      } else {
        recalled_.ties.push_back({chunk.entity(row), tie, target});
      }
    };
    for (Chunk* chunk : chunks_) {
      const Parent* parents = has_dropped_any_ ? column_of<Parent>(*chunk) : nullptr;
      for (std::uint32_t row = 0; parents != nullptr && row < chunk->rows(); ++row)
        note(kParentTie, *chunk, row, parents[row].entity);
      const auto* links = column_of<LinkedTo>(*chunk);
      for (std::uint32_t row = 0; links != nullptr && row < chunk->rows(); ++row)
        note(kLinkTie, *chunk, row, links[row].entity);
    }
    std::ranges::sort(followers);
    for (const auto& [target, number] : followers) {
      if (states_[target].is_gone) waiting.push_back(number);
    }
    while (!waiting.empty()) {
      const std::uint32_t number = waiting.back();
      waiting.pop_back();
      if (states_[number].is_gone) continue;
      drop(number);
      for (const auto& [target, follower] :
           std::ranges::equal_range(followers, number, {}, [](auto tie) { return tie.first; }))
        waiting.push_back(follower);
    }
  }

  void settle_transforms() {
    std::vector<Chunk*> by_depth = chunks_;
    std::ranges::stable_sort(by_depth, {}, [](const Chunk* chunk) { return chunk->table().depth; });
    for (Chunk* chunk : by_depth) {
      const std::size_t world = position_of<WorldTransform>(*chunk);
      if (world == kNoComponent || position_of<Transform>(*chunk) == kNoComponent) continue;
      const auto* parents = column_of<Parent>(*chunk);
      for (std::uint32_t row = 0; row < chunk->rows(); ++row) {
        State& state = states_[section_.first_number_of(chunk->baked().number) + row];
        const bool is_child = parents != nullptr && section_.holds(parents[row].entity);
        const std::uint32_t parent = is_child ? section_.number_of(parents[row].entity) : 0;
        state.has_moved |= is_child && states_[parent].has_moved;
        if (!state.has_moved) continue;
        const auto* locals = column_of<Transform>(*chunk);
        auto* worlds = reinterpret_cast<WorldTransform*>(chunk->write(world));
        const auto* above = is_child ? column_of<WorldTransform>(*place_of(parent).chunk) : nullptr;
        if (chunk->damaged()) break;
        worlds[row] = above != nullptr ? to_world(locals[row], above[place_of(parent).row]) : to_world(locals[row]);
      }
    }
  }

  static constexpr Version kBeforeEntering = 1;

  Section& section_;
  Journal& journal_;
  KnownLayouts layouts_;
  std::vector<Chunk*> chunks_;  // as the section numbers them
  std::vector<State> states_;   // by number
  bool has_dropped_any_ = false;
  bool has_moved_any_ = false;
  Recalled recalled_;
  alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch_;
};

}  // namespace

Result<> hold_remembered_assets(const SectionFile& file, const CopyName& copy, Journal& journal,
                                AssetTable::Hold& hold) {
  if (!journal.glossary.names_assets()) return {};
  const auto found = entries_for(copy, journal, [&] {
    const Result<TextTable> ids = file.texts(*file.directory().ids());
    return ids ? *ids : TextTable();  // recall() reports the damage
  });
  if (!found) return {};
  std::vector<std::uint64_t> assets;
  for (const FoundEntry& one : *found)
    list_assets(journal.glossary.decode(one.entry.bytes).value_or(Difference()), assets);
  return hold.add_known(assets);
}

Result<Recalled> recall(Section& section, Journal& journal, bool checks_links) {
  Recalled recalled;
  const Result<> sound = section.attempt([&] {
    const auto found = entries_for(section.setting().copy, journal, [&] { return section.ids(); });
    const bool may_be_linked = section.has_ties() && section.setting().global != nullptr && (found || checks_links);
    if (may_be_linked || (found && !found->empty()))
      recalled = Recaller(section, journal).run(found.value_or(std::vector<FoundEntry>()));
  });
  if (!sound) return sound.error();
  return recalled;
}

}  // namespace kiln::detail
