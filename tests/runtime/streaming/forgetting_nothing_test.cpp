// Two worlds get the same random changes. One keeps its whole scene loaded; the other streams it, and is now and then
// saved and restored. They must stay alike.
#include <random>

#include "kiln/detail/layout_parts.hpp"
#include "open_world.hpp"

namespace kiln::test {
namespace {

constexpr int kCellCount = 4;
constexpr int kPerCell = 12;

std::string id_in_cell(int cell, int number) {
  return fmt::format("e{}_{}", cell, number);
}

std::string varied_cells() {
  const std::string_view kinds[] = {R"("Score": {}, "Health": {})", R"("Team": {}, "Particle": {}, "Waypoint": [{}])",
                                    R"("Lever": {"opens": "king"}, "Charge": [{"amount": 1}], "Soldier": {})"};
  std::string text = R"("king": {},)";
  for (int cell = 0; cell < kCellCount; ++cell) {
    for (int number = 0; number < kPerCell; ++number) {
      const bool is_child = number % 4 == 3;
      text += placed(id_in_cell(cell, number), is_child ? 1 : 10 * cell + 1, 1, kinds[number % 3],
                     is_child ? fmt::format(R"("parent": "{}")", id_in_cell(cell, number - 1)) : "");
    }
  }
  return text;
}

// All of an entity's components but those that are derived, with references as ids.
std::string describe_entity(const World& world, Entity entity) {
  std::map<std::string_view, std::string> components;
  world.each_component(entity, [&](const ComponentValue& value) {
    if (value.layout->id == layout_of<WorldTransform>().id) return;
    std::vector<std::byte> bytes(value.bytes.begin(), value.bytes.end());
    kiln::detail::zero_padding(*value.layout, bytes);
    std::string& text = components[value.layout->name] = value.enabled ? "" : "off ";
    for (const FieldSlot& slot : slots_of(*value.layout, FieldKind::Entity)) {
      for (std::size_t at = slot.offset; at < bytes.size(); at += value.layout->size)
        text += fmt::format("<{}>", world.id_of(std::exchange(reinterpret_cast<Entity&>(bytes[at]), Entity())));
    }
    for (const std::byte byte : bytes) text += fmt::format("{:02x}", static_cast<int>(byte));
  });
  std::string text;
  for (const auto& [name, value] : components) text += fmt::format("{} {}\n", name, value);
  return text;
}

void change_at_random(World& world, int cell, std::mt19937 random) {
  const auto any = [&] { return world.find(id_in_cell(cell, static_cast<int>(random() % kPerCell))); };
  const Entity entity = any();
  const Entity other = any();
  const int number = static_cast<int>(random() % 3);
  const std::vector<game::Follower> followers(number, {other});
  const std::vector<game::Waypoint> waypoints(number, {Vec3(1, 2, 3)});
  const std::function<void()> changes[] = {
      [&] { world.set(entity, game::Score{number}); },
      [&] { world.remove<game::Score>(entity); },
      [&] { world.set_enabled<game::Health>(entity, number == 0); },
      [&] { world.set_enabled<game::Charge>(entity, number == 0); },
      [&] { number == 0 ? world.remove<game::Soldier>(entity) : world.add<game::Soldier>(entity); },
      [&] { world.set(entity, game::Team{static_cast<game::Side>(number)}); },
      [&] { world.set(entity, game::Particle{.age = static_cast<float>(number)}); },
      [&] {
        world.set(entity, game::Homing{number, other});
      },
      [&] { world.set(entity, game::Lever{other}); },
      [&] { world.set(entity, std::span(followers)); },
      [&] { world.set(entity, std::span(waypoints)); },
      [&] { world.set(entity, Transform{.position = Vec3(static_cast<float>(number))}); },
      [&] { world.set(entity, Parent{number == 0 ? Entity() : other}); },
      [&] { world.set(entity, LinkedTo{number == 0 ? other : Entity()}); },
      [&] { world.set_enabled(entity, number != 0); },
      [&] { number == 0 && random() % 4 == 0 && world.destroy(entity); },
      [&] {
        Query query;
        query.in_section(fmt::format("{},0", cell)).with<game::Particle>();
        number == 0 ? world.remove<game::Stunned>(query) : world.add<game::Stunned>(query);
      },
  };
  changes[random() % std::size(changes)]();
}

void save_and_restore(std::unique_ptr<Journey>& journey) {
  const Bytes saved = value_of(save(journey->world));
  journey = std::make_unique<Journey>(journey->content);
  journey->world.unload(journey->instance);
  ASSERT_TRUE(value_of(restore(journey->world, journey->content, saved.span())).empty());
  journey->instance = value_of(journey->streamer.open(journey->content, kScene));
}

void expect_alike(World& streamed, World& whole, int cell) {
  builtin_systems().run(whole, 0);
  builtin_systems().run(streamed, 0);
  for (int number = 0; number < kPerCell; ++number) {
    const std::string id = id_in_cell(cell, number);
    const Entity entity = streamed.find(Link{Name::of(kScene), Name::of(id)}, 0);
    ASSERT_EQ(describe_entity(streamed, entity), describe_entity(whole, whole.find(id))) << id;
    if (entity) {
      ASSERT_EQ(value_in<WorldTransform>(streamed, entity), value_in<WorldTransform>(whole, id)) << id;
    }
  }
}

void tie_at_random(World& world, std::mt19937 random) {
  const auto any = [&] {
    const int cell = static_cast<int>(random() % kCellCount);
    return world.find(id_in_cell(cell, static_cast<int>(random() % kPerCell)));
  };
  const Entity entity = any();
  const Entity other = random() % 4 == 0 ? Entity() : any();
  const unsigned choice = random() % 16;
  if (choice == 0) world.detach(entity);
  if (choice == 1 && random() % 2 == 0) world.destroy(entity);
  choice % 2 == 0 ? world.set(entity, Parent{other}) : world.set(entity, LinkedTo{other});
}

class ForgettingNothing : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Seeds, ForgettingNothing, testing::Range(1U, 4U));

TEST_P(ForgettingNothing, AStreamedWorldStaysLikeOneThatIsNeverUnloaded) {
  const Content content = OpenWorld(varied_cells()).bake_and_open();
  TestScene whole(content, kScene);
  auto journey = std::make_unique<Journey>(content);
  std::mt19937 random(GetParam());
  for (int round = 0; round < 100; ++round) {
    if (random() % 5 == 0) save_and_restore(journey);
    // A glance elsewhere, which may be under way when it turns back.
    journey->streamer.move_viewer(journey->viewer, viewer_at(static_cast<int>(random() % kCellCount)).position);
    journey->streamer.update(std::chrono::seconds(1));
    const int cell = static_cast<int>(random() % kCellCount);
    journey->go(cell);

    ASSERT_NO_FATAL_FAILURE(expect_alike(journey->world, whole.world, cell)) << "in round " << round;
    for (int change = 0; change < 8; ++change) {
      const std::mt19937 dice(random());
      change_at_random(whole.world, cell, dice);
      change_at_random(journey->world, cell, dice);
    }
  }
}

TEST_P(ForgettingNothing, TiesAcrossCellsOutlastAnyOrderOfLoadsAndSaves) {
  const Content content = OpenWorld(varied_cells()).bake_and_open();
  TestScene whole(content, kScene);
  auto journey = std::make_unique<Journey>(content);
  std::mt19937 random(GetParam());
  for (int round = 0; round < 20; ++round) {
    journey->streamer.set_viewer(journey->viewer, viewer_at(0, 100));
    journey->go(0);
    for (int cell = 0; cell < kCellCount; ++cell)
      ASSERT_NO_FATAL_FAILURE(expect_alike(journey->world, whole.world, cell)) << "in round " << round;
    for (int change = 0; change < 4; ++change) {
      const std::mt19937 dice(random());
      tie_at_random(whole.world, dice);
      tie_at_random(journey->world, dice);
    }
    for (int step = 0; step < 4; ++step) {
      if (random() % 3 == 0) save_and_restore(journey);
      journey->streamer.set_viewer(journey->viewer, viewer_at(0, random() % 2 == 0 ? 1 : 6));
      journey->go(static_cast<int>(random() % kCellCount));
    }
  }
}

}  // namespace
}  // namespace kiln::test
