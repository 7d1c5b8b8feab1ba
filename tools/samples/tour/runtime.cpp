// The examples of docs/runtime.md.
#include <kiln/components.hpp>
#include <kiln/meshes.hpp>
#include <kiln/world.hpp>

#include "pages.hpp"

namespace {

void change_entities(kiln::World& world, kiln::Entity gate) {
  const kiln::Entity flag = world.create(kiln::Transform{.position = {4, 3, 8}}, game::Health{5});
  world.add<kiln::Tint>(flag);         // with its defaults
  world.set(flag, game::Regen{0.5F});  // adds it if need be
  world.remove<game::Health>(flag);
  world.reparent(flag, gate);  // stays where it is in the world

  kiln::Query mortal;
  mortal.with<game::Health>().without<game::Regen>();
  world.set(mortal, game::Regen{1});

  std::cout << "flag " << world.get<kiln::Transform>(flag)->position.y << " above the gate, which heals by "
            << world.get<game::Regen>(gate)->rate << '\n';
}

int spawn_posts(kiln::World& world, const kiln::Content& content) {
  const auto post = world.load_prefab(content, "post.prefab.json");
  if (!post) return fail(post.error());

  std::vector<kiln::Entity> posts(100);
  world.spawn(*post, posts);
  const kiln::Entity lever = world.find(posts[7], "lever");
  const kiln::Entity door = world.get<game::Lever>(lever)->opens;  // the door of posts[7]

  const kiln::Entity gate = world.resolve(world.get<game::Lever>(lever)->alerts, lever);  // null while not loaded

  std::cout << "opens " << (door == world.find(posts[7], "door") ? "its own " : "another ") << world.id_of(door)
            << ", alerts " << world.id_of(gate) << '\n';

  const kiln::Entity north = world.spawn(*post, /*key=*/42);
  const kiln::Link link = world.link_of(world.find(north, "door"));
  world.destroy(north);
  world.spawn(*post, 42);
  const kiln::Entity again = world.find(link, 42);  // the new copy's door

  std::cout << "found " << world.id_of(again) << " of copy " << world.key_of(again) << '\n';
  return 0;
}

int count_vertices(const kiln::World& world, kiln::Entity gate) {
  const kiln::Mesh mesh = world.blob<kiln::Mesh>(world.get<kiln::MeshInstance>(gate)->mesh);
  if (!mesh) return fail({kiln::ErrorCode::NotFound, "the gate has no mesh"});
  std::uint32_t vertices = 0;
  for (const kiln::MeshPrimitive primitive : mesh.primitives()) vertices += primitive.vertex_count();

  std::cout << "vertices " << vertices << '\n';
  return 0;
}

int embed(const kiln::Content& content) {
  kiln::ThreadPool threads;
  std::pmr::synchronized_pool_resource memory;
  kiln::World world(
      {.executor = &threads, .log = [](std::string_view message) { std::cerr << message << '\n'; }, .memory = &memory});

  const auto keep = world.load(content, "keep.scene.json");
  return keep ? count_vertices(world, world.find("gate")) : fail(keep.error());
}

}  // namespace

int runtime_page() {
  const auto content = kiln::Content::open("baked");
  if (!content) return fail(content.error());

  kiln::World world;
  const auto keep = world.load(*content, "keep.scene.json");
  if (!keep) return fail(keep.error());

  const kiln::Entity gate = world.find(*keep, "gate");
  const float before = world.get<game::Health>(gate)->hp;  // read in place, from the file
  world.write<game::Health>(gate)->hp = before - 10;       // copies this chunk's Health column, once

  std::cout << "damaged to " << world.get<game::Health>(gate)->hp << '\n';
  change_entities(world, gate);
  if (spawn_posts(world, *content) != 0 || embed(*content) != 0) return 1;
  return exit_status(world.status());
}
