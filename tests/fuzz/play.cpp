#include "fuzz/play.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "dump/entity_lines.hpp"
#include "failure.hpp"
#include "fuzz/require.hpp"
#include "fuzz/sample.hpp"
#include "kiln/animation.hpp"
#include "kiln/clips.hpp"
#include "kiln/materials.hpp"
#include "kiln/mesh_reading.hpp"
#include "kiln/saves.hpp"
#include "kiln/scenes.hpp"
#include "kiln/streamer.hpp"
#include "kiln/world.hpp"
#include "program.hpp"

namespace kiln::fuzz {
namespace {

// Reads each byte, for the sanitizers.
void touch(std::span<const std::byte> bytes) {
  static volatile std::uint64_t sink = 0;
  sink = sink + checksum(std::vector(bytes.begin(), bytes.end()));
}

void touch(std::string_view text) {
  touch(view_of(text));
}

bool read_mesh(Mesh mesh) {
  if (!check_mesh(mesh)) return false;
  for (const MeshPrimitive primitive : mesh.primitives()) {
    const std::vector<Vec3> positions = read_positions(mesh, primitive);
    for (const VertexAttribute attribute : primitive.attributes()) read_attribute(primitive, attribute);
    for (std::size_t level = 0; level < mesh.lod_errors().size(); ++level) {
      for (const std::uint32_t index : read_indices(primitive, level))
        require(index < positions.size(), "a checked mesh's indices name its vertices");
    }
  }
  return true;
}

// Walks all of it, whatever its type.
template <class T>
bool read_as(const Content& content, const AssetInfo& asset) {
  const BlobLayout& layout = BlobTraits<T>::layout;
  if (asset.type != layout.name) return true;
  const Result<Blob<T>> blob = content.blob<T>(asset.id);
  if (!blob) return false;
  const Result<Bytes> bytes = content.bytes(asset.id);
  detail::assets_in(layout, bytes->span());
  detail::lazy_assets_in(layout, bytes->span());
  if constexpr (std::is_same_v<T, Mesh>) return read_mesh(**blob);
  if constexpr (std::is_same_v<T, Image>) touch(std::as_bytes((*blob)->bytes()));
  if constexpr (std::is_same_v<T, Scene>) touch((*blob)->name());
  if constexpr (std::is_same_v<T, game::Loot>) {
    for (const game::Item item : (*blob)->items()) touch(item.rare() ? item.name() : "");
  }
  return true;
}

template <class... T>
bool read_blobs(const Content& content) {
  bool is_sound = true;
  for (const AssetInfo& asset : content.assets()) {
    touch(asset.path);
    is_sound &= content.bytes(asset.id) && (read_as<T>(content, asset) && ...);
  }
  return is_sound;
}

bool dump(const Content& content, std::string_view scene) {
  static ThreadPool pool(1);
  try {
    cli::LoadedWorld loaded(content, scene);
    std::size_t lines = 0;
    cli::write_entity_lines(loaded, content, {}, pool, [&](std::string_view text) {
      lines += std::ranges::count(text, '\n');
      return true;
    });
    require(lines <= loaded.world().entity_count(), "no name breaks a dump's line");
    return true;
  } catch (const cli::Failure&) {
    return false;
  }
}

std::vector<Entity> entities_of(World& world) {
  std::vector<Entity> entities;
  Query all;
  world.each(all.include_disabled(), [&](Entity entity) { entities.push_back(entity); });
  return entities;
}

class Session {
 public:
  Session(const Content& content, std::string_view scene, bool is_verified)
      : content_(content), scene_(scene), is_verified_(is_verified) {}

  bool run(bool is_brief) {
    World world = make_world();
    const Result<Instance> instance = world.load(content_, scene_, {.placement = {.position = {1, 2, 3}, .scale = 2}});
    if (!instance) return false;
    run_frames(world);
    is_sound_ &= dump(content_, scene_);
    if (!is_brief) read_components(world);
    check(world);
    if (is_brief) return is_sound_;

    const Result<Prefab> prefab = world.load_prefab(content_, scene_);
    std::array<Entity, 2> copies;
    if (prefab) world.spawn(*prefab, copies);
    is_sound_ &= prefab || world.entity_count() == 0;
    change_entities(world, content_);
    run_frames(world);
    const Result<Bytes> saved = save(world);
    world.unload(*instance);
    check(world);
    return saved && resume(*saved) && is_sound_;
  }

 private:
  bool resume(const Bytes& saved) {
    World world = make_world();
    if (!restore(world, content_, saved.span())) return false;
    Streamer streamer(world, {.readers = 0});
    const Result<Instance> instance = streamer.open(content_, scene_);
    if (!instance) return false;
    streamer.set_group(*instance, "night", true);
    std::ignore = streamer.request(*instance, "stage");
    const ViewerId viewer = streamer.add_viewer({.load_radius = 100});
    streamer.finish();
    is_sound_ &= streamer.progress().failed == 0;
    run_frames(world);
    read_components(world);  // now there are pooled columns to convert
    streamer.remove_viewer(viewer);
    streamer.finish();
    check(world);
    return true;
  }

  void check(const World& world) {
    const Result<> invariants = world.check_invariants();
    if (is_verified_ && !invariants) require(false, "verified content is sound, but " + invariants.error().message);
    is_sound_ &= invariants && world.status();
  }

  const Content& content_;
  std::string_view scene_;
  bool is_verified_;
  bool is_sound_ = true;
};

bool play_scenes(const Result<Content>& content, bool is_brief) {
  constexpr std::size_t kMostScenes = 2;
  if (!content) return false;
  const bool is_verified = content->verify().empty();
  bool is_sound =
      read_blobs<Mesh, Material, MaterialList, Image, Skeleton, Clip, ClipList, Scene, game::Loot>(*content);
  const std::vector<std::string_view> scenes = content->scenes();
  for (const std::string_view scene : std::span(scenes).first(std::min(scenes.size(), kMostScenes))) {
    for (const SectionInfo& section : content->sections(scene)) touch(section.name);
    // The other scene spawns it.
    if (scene != kSamplePrefab) is_sound &= Session(*content, scene, is_verified).run(is_brief);
  }
  return is_verified && is_sound;
}

}  // namespace

World make_world() {
  return World({.log = [](std::string_view message) { touch(message); }, .memory = std::pmr::new_delete_resource()});
}

void run_frames(World& world) {
  Schedule schedule = builtin_systems();
  schedule.run(world, 0.25F);
  world.each([](Animator& animator) { kiln::play(animator, {}, 1); });
  schedule.run(world, 0.5F);
}

void read_components(World& world) {
  for (const Entity entity : entities_of(world)) {
    world.find(entity, world.id_of(entity));
    world.each_component(entity, [](const ComponentValue& value) { touch(value.bytes); });
  }
  world.find("wagon");
  world.each([&](Entity entity, const game::Lever& lever, Buffer<const game::Follower> followers) {
    touch(world.id_of(lever.opens));
    touch(world.text_of(lever.sound, entity));
    world.resolve(lever.alerts, entity);
    for (const game::Follower& follower : followers) touch(world.id_of(follower.entity));
  });
  world.each(
      [](const game::Stats& stats, const game::Wallet& /*wallet*/) { touch(stats.alert ? stats.title.view() : ""); });
  world.each([&](const game::Homing& homing) { touch(world.id_of(homing.target)); });
  world.each([](const game::Team& /*team*/) {});
}

void change_entities(World& world, const Content& content) {
  world.each([](game::Health& health) { health.hp += 1; });
  world.each([](game::Stats& stats) { stats.mana = 7; });
  world.each([](Entity entity, Buffer<game::Follower> followers) { followers.push_back({1, entity}); });
  const Entity king = world.find("king");
  const Entity rider = world.find("cart/rider");
  world.create(Transform{}, Parent{rider}, game::Lever{.opens = king}, game::Team{});
  world.set(king, MeshInstance{.mesh = Asset::of("chest.blob.json")});
  world.remove<game::Wallet>(king);
  world.set_enabled<game::Health>(rider, true);
  world.reparent(world.find("lever"), world.find("eye"));
  world.set_enabled(world.find("actor/hand"), false);
  world.detach(rider);
  world.destroy(world.find("post"));
  if (const Result<Prefab> prefab = world.load_prefab(content, kSamplePrefab)) {
    world.destroy(world.find(world.spawn(*prefab, 7), "rider"));
    world.unload(*prefab);
  }
  world.set_origin({64, 0, 0});
}

bool play(const Result<Content>& content) {
  return play_scenes(content, false);
}

bool play_briefly(const Result<Content>& content) {
  return play_scenes(content, true);
}

// Playing takes as long as baking, and many mutations change no baked byte. The catalog has the hashes of the rest.
bool bake_and_play(const FileMap& sources) {
  static std::set<ContentHash> played;
  const std::optional<FileMap> output = bake_sources(sources);
  if (!output) return false;
  const ContentHash catalog = hash_content(view_of(output->at("catalog.kiln")));
  if (!played.contains(catalog))
    require(play(Content::open(serve(*output))), "what bakes also verifies, loads and runs");
  played.insert(catalog);
  return true;
}

}  // namespace kiln::fuzz
