#include "journal/remember.hpp"

#include <utility>

#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {
namespace {

bool has_anything_to_compare(const Chunk& chunk) {
  if (chunk.damaged()) return false;
  for (std::size_t component = 0; component < chunk.slots().size(); ++component) {
    if (may_differ(chunk, component) && is_remembered(chunk.slot(component).type->layout(), chunk.archetype()))
      return true;
  }
  return !chunk.is_baked() || chunk.arrived() != 0;
}

// The numbers of those that are neither in its home nor detached.
std::vector<std::uint32_t> destroyed_in(Section& section) {
  const std::size_t count = section.detached.size() + section.outside.size() + section.home().live_count();
  std::vector<std::uint32_t> destroyed;
  if (count == section.file().entity_count()) return destroyed;

  std::vector<bool> is_there(section.file().entity_count());
  for (const std::uint32_t number : section.detached) is_there[number] = true;
  for (const auto& [number, entity] : section.outside) is_there[number] = true;
  for (const Table* table : section.home().tables) {
    for (const Chunk* chunk : table->chunks)
      chunk->live_rows().each_row([&](std::uint32_t row) { is_there[section.number_of(chunk->entity(row))] = true; });
  }
  for (std::uint32_t number = 0; number < is_there.size(); ++number) {
    if (!is_there[number]) destroyed.push_back(number);
  }
  return destroyed;
}

}  // namespace

Originals::Originals(Section& section, const Space& space)
    : section_(section), space_(space), home_(&section.setting().store->pool()), chunks_(section.chunk_count()) {}

void Originals::compare(Place now, std::uint32_t number, Comparer& comparer, Identify identify,
                        Difference& difference) {
  const auto [chunk, row] = section_.row_of(number);
  if (chunks_[chunk] == nullptr) chunks_[chunk] = &section_.stage_chunk(chunk, home_);
  // The target may have been loaded again, with another handle.
  const auto is_same = [&](Entity handle, Entity original) {
    return handle == original || (handle && original && identify(handle) == section_.reference_to(original));
  };
  comparer.compare(now, {chunks_[chunk], row}, is_same, difference, space_ != section_.scene_space());
  if (difference.is_empty()) return;
  difference.id = section_.ids().text(number);
  difference.space = space_;
}

void remember(Section& section, Journal& journal, Identify identify) {
  const auto identify_any = [&](Entity entity) {
    return section.holds(entity) ? section.reference_to(entity) : identify(entity);
  };
  std::vector<std::pair<std::uint64_t, std::string>> found;
  const auto keep = [&](const Difference& difference) {
    if (!difference.is_empty()) found.emplace_back(hash_name(difference.id), journal.glossary.encode(difference));
  };
  Comparer comparer(journal.glossary, identify_any);
  Originals originals(section, section.scene_space());
  Difference difference;
  for (const Table* table : section.home().tables) {
    for (Chunk* chunk : table->chunks) {
      if (!has_anything_to_compare(*chunk)) continue;
      chunk->live_rows().each_row([&](std::uint32_t row) {
        originals.compare({chunk, row}, section.number_of(chunk->entity(row)), comparer, identify_any, difference);
        keep(difference);
      });
    }
  }
  for (const std::uint32_t number : destroyed_in(section))
    keep({std::string(section.ids().text(number)), Difference::Fate::Destroyed});

  const std::lock_guard lock(journal.mutex);
  auto& entries = journal.copies[section.setting().copy].entries;
  for (const std::uint64_t id : std::exchange(section.remembered, {})) {
    if (const auto entry = entries.find(id); entry != entries.end() && !entry->second.detached) entries.erase(entry);
  }
  for (auto& [id, bytes] : found) {
    journal.put(section, id, std::move(bytes));
    section.remembered.push_back(id);
  }
}

void each_foreign_handle(Section& section, FunctionRef<void(Entity)> visit) {
  const auto look = [&](const std::byte* field) {
    const auto entity = load<Entity>(field);
    if (entity && !section.holds(entity)) visit(entity);
  };
  for (const Table* table : section.home().tables) {
    for (std::size_t component = 0; component < table->archetype->types().size(); ++component) {
      if (!table->archetype->may_refer(component)) continue;
      for (Chunk* chunk : table->chunks) {
        if (!may_differ(*chunk, component) || !chunk->open_values(component)) continue;
        chunk->live_rows().each_run(
            [&](std::uint32_t begin, std::uint32_t end) { each_handle(chunk->slot(component), begin, end, look); });
      }
    }
  }
}

}  // namespace kiln::detail
