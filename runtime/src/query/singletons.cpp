#include "query/singletons.hpp"

#include "kiln/components.hpp"

namespace kiln::detail {

Entity find_singleton(Store& store, const ComponentLayout& layout) {
  Entity found;
  std::size_t count = 0;
  const auto search_table = [&](const Table& table, std::size_t component) {
    for (auto chunk = table.chunks.begin(); chunk != table.chunks.end() && count < 2; ++chunk) {
      if ((*chunk)->live_count() == 0) continue;
      RowMask rows = (*chunk)->live_rows();
      const std::byte* bits = layout.enableable ? (*chunk)->read(component, kBits) : nullptr;
      if (bits != nullptr) rows.keep(bits, true);
      if ((*chunk)->damaged()) continue;
      count += rows.count();
      if (count == 1) rows.each_row([&](std::uint32_t row) { found = (*chunk)->entity(row); });
    }
  };
  const auto search_type = [&](std::uint64_t id) {
    ComponentType* type = store.find_type(id);
    if (type == nullptr || !store.declare(*type, layout)) return;
    for (const Archetype* archetype : type->archetypes) {
      const std::size_t component = archetype->find(id);
      if (archetype->has<Disabled>() || component != archetype->find(layout)) continue;
      for (const Table* table : archetype->tables()) {
        if (!table->home->hidden) search_table(*table, component);
      }
    }
  };
  search_type(layout.id);
  each_former_id(layout, search_type);
  return count == 1 ? found : Entity();
}

}  // namespace kiln::detail
