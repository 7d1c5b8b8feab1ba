#include "kiln/world.hpp"

#include "ecs/query_runner.hpp"
#include "format/columns.hpp"
#include "world/world_state.hpp"

namespace kiln {
namespace detail {

WorldState& state_of(World& world) {
  return *world.state_;
}

namespace {

// One component of one entity.
struct Cell {
  Chunk* chunk = nullptr;  // null if there is none
  std::uint32_t row = 0;
  std::size_t component = 0;

  std::span<std::byte> value_in(std::byte* column, const ComponentLayout& layout) const {
    if (column == nullptr) return {};
    if (layout.storage == Storage::Buffer) return buffer_bytes(column, chunk->rows(), row, layout.size);
    return {column + (layout.storage == Storage::Shared ? 0 : std::size_t{row} * layout.size), layout.size};
  }

  std::span<std::byte> read(const ComponentLayout& layout) const {
    return value_in(const_cast<std::byte*>(chunk->read(values_column(component))), layout);
  }

  bool enabled(const ComponentLayout& layout) const {
    if (!layout.enableable) return true;
    const std::byte* bits = chunk->read(enabled_column(component));
    return bits != nullptr && ((std::to_integer<unsigned>(bits[row / 8]) >> (row % 8)) & 1) != 0;
  }
};

Cell find_cell(Store& store, Entity entity, const ComponentLayout& layout) {
  const Place place = store.entities().find(entity);
  if (place.chunk == nullptr || place.chunk->damaged()) return {};
  const Archetype& archetype = place.chunk->archetype();
  const std::size_t component = archetype.find(layout);
  if (component == Archetype::kAbsent || !store.declare(*archetype.types()[component], layout)) return {};
  return {place.chunk, place.row, component};
}

}  // namespace
}  // namespace detail

World::World(WorldOptions options)
    : state_(new detail::WorldState{.store = std::make_shared<detail::Store>(std::move(options.log)),
                                    .executor = options.executor}) {}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<Instance> World::load(const Content& content, std::string_view scene) {
  auto loaded = detail::LoadedScene::load(content.catalog_, scene, *state_->store, state_->assets);
  if (!loaded) return loaded.error();
  state_->instances[++state_->last_instance] = *std::move(loaded);
  return Instance{state_->last_instance};
}

void World::unload(Instance instance) {
  state_->instances.erase(instance.id);
}

Result<> World::status() const {
  return state_->store->reporter().status();
}

std::size_t World::entity_count() const {
  return state_->store->entity_count();
}

bool World::alive(Entity entity) const {
  return state_->store->entities().find(entity).chunk != nullptr;
}

Entity World::find(Instance instance, std::string_view id) const {
  const auto loaded = state_->instances.find(instance.id);
  return loaded != state_->instances.end() ? loaded->second->find(hash_name(id)) : Entity{};
}

Entity World::find(std::string_view id) const {
  for (const auto& [number, loaded] : state_->instances) {
    if (const Entity entity = loaded->find(hash_name(id))) return entity;
  }
  return {};
}

const Bytes* World::read_asset(Asset asset, const BlobLayout* type) const {
  return state_->assets.read(asset, type, state_->store->reporter());
}

Time World::time() const {
  return state_->time;
}

bool World::has(Entity entity, const ComponentLayout& layout) const {
  return detail::find_cell(*state_->store, entity, layout).chunk != nullptr;
}

bool World::enabled(Entity entity, const ComponentLayout& layout) const {
  const detail::Cell cell = detail::find_cell(*state_->store, entity, layout);
  return cell.chunk != nullptr && cell.enabled(layout);
}

std::span<std::byte> World::access(Entity entity, detail::Term term) const {
  detail::Store& store = *state_->store;
  const detail::Cell cell = detail::find_cell(store, entity, *term.layout);
  if (cell.chunk == nullptr) return {};
  if (term.access != detail::Access::Write) return cell.read(*term.layout);
  return cell.value_in(cell.chunk->write(detail::values_column(cell.component), store.next_version()), *term.layout);
}

Result<> World::run(bool parallel, Query& query, std::span<const detail::Term> parameters,
                    FunctionRef<void(const detail::Rows&)> body) {
  if (!query.runner_ || !query.runner_->serves(state_->store, query.terms_)) {
    query.runner_ = std::make_unique<detail::QueryRunner>(state_->store, query.terms_);
  }
  query.runner_->run(parallel ? state_->executor : nullptr, state_->time, parameters, body);
  return status();
}

std::string_view World::id_of(Entity entity) const {
  const detail::Place place = state_->store->entities().find(entity);
  return place.chunk != nullptr ? detail::section_of(*place.chunk).id_of(*place.chunk, place.row) : "";
}

std::string_view World::section_of(Entity entity) const {
  const detail::Place place = state_->store->entities().find(entity);
  return place.chunk != nullptr ? detail::section_of(*place.chunk).file().name() : "";
}

std::string_view World::text_of(Name name, Entity holder) const {
  const detail::Place place = state_->store->entities().find(holder);
  if (place.chunk == nullptr) return {};
  const detail::TextTable& names = detail::section_of(*place.chunk).names();
  const std::optional<std::uint32_t> position = names.find(name.hash);
  return position ? names.text(*position) : "";
}

void World::each_component(Entity entity, FunctionRef<void(const ComponentValue&)> visit) const {
  const detail::Place place = state_->store->entities().find(entity);
  if (place.chunk == nullptr) return;
  const auto types = place.chunk->archetype().types();
  for (std::size_t component = 0; component < types.size(); ++component) {
    const detail::Cell cell{place.chunk, place.row, component};
    const ComponentLayout& layout = types[component]->layout();
    const ComponentValue value{&layout, layout.size != 0 ? cell.read(layout) : std::span<std::byte>(),
                               cell.enabled(layout)};
    if (place.chunk->damaged()) return;
    visit(value);
  }
}

std::vector<ChunkInfo> World::chunks() const {
  std::vector<ChunkInfo> chunks;
  for (const auto& [number, loaded] : state_->instances) {
    for (const auto& section : loaded->sections()) {
      for (const detail::Chunk& chunk : section->chunks()) {
        ChunkInfo& info = chunks.emplace_back(ChunkInfo{.section = section->file().name(),
                                                        .rows = chunk.rows(),
                                                        .capacity = format::kMaxChunkRows,
                                                        .baked_bytes = section->baked_bytes(chunk),
                                                        .private_bytes = chunk.private_bytes()});
        for (const detail::ComponentType* type : chunk.archetype().types()) info.components.push_back(&type->layout());
      }
    }
  }
  return chunks;
}

}  // namespace kiln
