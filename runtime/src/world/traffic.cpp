#include "world/traffic.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "journal/remember.hpp"
#include "world/detaching.hpp"
#include "world/replay.hpp"

namespace kiln::detail {
namespace {

// It shares its target's fate. Only an update can have tied it to one that is detached.
void follow(WorldState& state, const Recalled::OuterTie& outer) {
  const Chunk* chunk = state.store->entities().find(outer.target).chunk;
  if (!state.scenes.is_there(outer.target)) {
    state.editor.destroy(outer.entity);
  } else if (chunk->table().home == &state.store->no_section() &&
             state.editor.tie_to(outer.tie, outer.entity, outer.target)) {
    for (const Entity member : state.editor.group_of(outer.entity)) detach_alone(state, member);
  }
}

void release_ties(WorldState& state, Section& section, FunctionRef<bool(const Home&)> goes_too) {
  state.editor.release_ties(section, section.home(), goes_too,
                            [&](Entity orphan, Entity target) { state.references.await_return(orphan, target); });
}

// The ties have been released.
void take_out(WorldState& state, LoadedScene& scene, Section& section, Stay stay) {
  section.leave(stay != Stay::Passing && state.editor.release_cleanups(section.home()));
  std::shared_ptr<Section> removed = scene.remove(section);
  if (!section.detached.empty()) state.scenes.keep_for_detached(std::move(removed));
}

const Home* home_of(WorldState& state, Entity entity) {
  const Chunk* chunk = state.store->entities().find(entity).chunk;
  return chunk != nullptr ? chunk->table().home : nullptr;
}

// What a detached entity was baked to refer to, it refers to again when that is back.
void await_for_detached(WorldState& state, Section& section, FunctionRef<bool(Entity)> is_leaving) {
  for (const std::uint32_t number : section.detached)
    state.references.await_leaving(section.entity_numbered(number), is_leaving);
}

void close_scene(WorldState& state, LoadedScene& scene) {
  state.journal.drop_if_unneeded(scene.setting());
  if (!scene.setting().remembers) state.references.abandon(scene.setting().copy);
  state.scenes.close(scene);
}

}  // namespace

Result<> may_move_sections(WorldState& state, std::string_view action) {
  if (!state.editor.may_change())
    return Error{ErrorCode::Misuse, concat({"cannot ", action, " inside each() or a system"})};
  if (state.listeners_running == 0) return {};
  return state.store->reporter().keep({ErrorCode::Misuse, concat({"cannot ", action, " inside a listener"})});
}

Result<LoadedScene*> open_scene(WorldState& state, const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                                const LoadOptions& options) {
  if (const Result<> allowed = may_move_sections(state, concat({"load ", name})); !allowed) return allowed.error();
  Result<LoadedScene*> scene = state.scenes.open(catalog, name, options, state.origin);
  if (!scene) return scene;
  const std::lock_guard lock(state.journal.mutex);
  CopyJournal& copy = state.journal.copies[(*scene)->setting().copy];
  copy.scene = text_of((*scene)->baked().name());
  copy.placement = options.placement;
  return scene;
}

Result<std::vector<Arrival>> stage_sections(WorldState& state, LoadedScene& scene,
                                            std::span<const format::SectionEntry* const> entries) {
  const std::size_t count = scene.sections().size();
  std::vector<Arrival> arrivals;
  const Result<> staged = scene.stage(entries, state.assets, state.executor, [&](Section& section) -> Result<> {
    const Result<> held =
        hold_remembered_assets(section.file(), section.setting().copy, state.journal, *section.assets);
    if (!held) state.store->reporter().fault(held.error());
    Result<Recalled> recalled = recall(section, state.journal, count != 0);
    if (!recalled) return recalled.error();
    arrivals.push_back({&section, *std::move(recalled)});
    return {};
  });
  if (staged) return arrivals;
  while (scene.sections().size() != count) scene.remove(*scene.sections().back());
  return staged.error();
}

void enter_sections(WorldState& state, std::span<Arrival> arrivals, bool publishes_assets) {
  for (const Arrival& arrival : arrivals) arrival.section->enter();
  for (Arrival& arrival : arrivals) {
    if (!arrival.recalled.differences.empty())
      replay(state, arrival.recalled.differences, arrival.section->scene_space());
  }
  for (const Arrival& arrival : arrivals) state.references.arrive(*arrival.section);
  if (publishes_assets) state.publish_assets();
  for (const Arrival& arrival : arrivals) {
    for (const auto& [entity, difference] : arrival.recalled.differences) {
      if (difference.fate == Difference::Fate::Detached) detach_alone(state, entity);
    }
    for (const Recalled::OuterTie& tie : arrival.recalled.ties) follow(state, tie);
  }
  for (const Arrival& arrival : arrivals) tell_of_section(state, SectionEvent::Kind::Loaded, *arrival.section);
}

void tell_of_section(WorldState& state, SectionEvent::Kind kind, Section& section) {
  if (state.section_listeners.empty() || state.hides_sections) return;
  ++state.listeners_running;
  state.section_listeners.tell({kind, {section.home().instance}, section.home().section});
  --state.listeners_running;
}

void remove_sections(WorldState& state, std::span<const std::shared_ptr<Section>> sections, Stay stay) {
  std::set<const Home*> homes;
  for (const auto& section : sections) {
    if (stay == Stay::Replaced || (stay == Stay::Played && section->setting().remembers))
      remember(*section, state.journal, [&](Entity entity) { return state.references.identify(entity); });
    homes.insert(&section->home());
  }
  const auto is_leaving = [&](Entity entity) { return homes.contains(home_of(state, entity)); };
  state.scenes.each_section([&](Section& section) { await_for_detached(state, section, is_leaving); });
  for (const auto& [key, section] : state.scenes.former_sections()) await_for_detached(state, *section, is_leaving);

  for (const auto& section : sections)
    release_ties(state, *section, [&](const Home& home) { return homes.contains(&home); });
  for (const auto& section : sections) {
    take_out(state, *state.scenes.loaded({section->home().instance}), *section, stay);
    section->clear();
  }
}

Meanings hand_over(WorldState& state, LoadedScene& scene, Section& section) {
  const Home& home = section.home();
  Meanings meanings;
  if (scene.setting().remembers) {
    each_foreign_handle(section, [&](Entity entity) {
      if (meanings.empty() || meanings.back().first != entity)
        meanings.emplace_back(entity, state.references.identify(entity));
    });
    std::ranges::sort(meanings);
  }
  const auto is_leaving = [&](Entity entity) { return home_of(state, entity) == &home; };
  await_for_detached(state, section, is_leaving);
  for (const auto& [number, entity] : section.outside) state.references.await_leaving(entity, is_leaving);
  release_ties(state, section, [&](const Home& other) { return &other == &home; });
  take_out(state, scene, section, Stay::Played);
  return meanings;
}

Result<Instance> load_scene(WorldState& state, const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                            const LoadOptions& options) {
  const Result<LoadedScene*> scene = open_scene(state, catalog, name, options);
  if (!scene) return scene.error();
  Result<std::vector<Arrival>> arrivals = stage_sections(state, **scene, entries_of((*scene)->baked()));
  if (!arrivals) {
    close_scene(state, **scene);
    state.publish_assets();
    return arrivals.error();
  }
  enter_sections(state, *arrivals, true);
  return Instance{(*scene)->setting().instance};
}

void unload_scenes(WorldState& state, std::span<LoadedScene* const> scenes, Stay stay) {
  std::vector<std::shared_ptr<Section>> sections;
  for (const LoadedScene* scene : scenes)
    sections.insert(sections.end(), scene->sections().rbegin(), scene->sections().rend());
  for (const auto& section : sections) tell_of_section(state, SectionEvent::Kind::Unloading, *section);
  {
    const Store::Pause pause(*state.store, false);
    for (LoadedScene* scene : scenes) {
      if (scene->streamer != nullptr) scene->streamer->scene_is_unloading(*scene);
    }
    remove_sections(state, sections, stay);
    sections.clear();
    for (LoadedScene* scene : scenes) close_scene(state, *scene);
  }
  state.tidy();
  state.publish_assets();
}

}  // namespace kiln::detail
