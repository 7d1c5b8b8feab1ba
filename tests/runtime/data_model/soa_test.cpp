#include <algorithm>
#include <cstring>

#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;

static_assert(layout_of<Particle>().soa && layout_of<Ember>().soa && !layout_of<Spark>().soa);

class Soa : public BackedWorld {
 protected:
  static constexpr int kCount = 100;  // no multiple of the rows that a span gets at a time

  Soa() {
    load(crowd(kCount,
               [](int number) {
                 return fmt::format(
                     R"("Score": {{"points": {0}}}, "Particle": {{"kind": {0}, "age": {0}, "velocity": [1, {0}, 3]}})",
                     number);
               }) +
         R"("other": {"components": {"Score": {"points": -1}}})");
  }

  static Particle baked(int number) {
    const auto real = static_cast<float>(number);
    return {.kind = static_cast<std::uint8_t>(number), .age = real, .velocity = {1, real, 3}};
  }

  // Each is as it was baked, but twice as old.
  void expect_aged() const {
    for (int number = 0; number < kCount; ++number) {
      Particle expected = baked(number);
      expected.age *= 2;
      ASSERT_EQ(value<Particle>(fmt::format("e{}", number)), expected) << number;
    }
  }
};
KILN_ON_BOTH_BACKINGS(Soa);

TEST_P(Soa, IsTakenAsAStruct) {
  world.each([](Particle& particle) { particle.age += particle.velocity.y; });
  expect_aged();

  int right = 0;
  world.each([&](const Score& score, Particle particle) { right += particle.kind == score.points ? 1 : 0; });
  EXPECT_EQ(right, kCount);
}

TEST_P(Soa, IsTakenAsASpanBesideOtherSpans) {
  world.each([&](Entities entities, std::span<Particle> particles, std::span<const Score> scores) {
    ASSERT_EQ(particles.size(), scores.size());
    for (std::size_t row = 0; row < scores.size(); ++row) {
      EXPECT_EQ(world.id_of(entities[row]), fmt::format("e{}", particles[row].kind));
      particles[row].age += static_cast<float>(scores[row].points);
    }
  });
  expect_aged();
}

TEST_P(Soa, IsTakenFieldByFieldWithTheValuesSideBySide) {
  world.each([](WriteField<&Particle::age> ages, ReadField<&Particle::velocity> velocities) {
    EXPECT_EQ(&ages[ages.size() - 1], &ages[0] + ages.size() - 1);
    for (std::size_t row = 0; row < ages.size(); ++row) ages[row] += velocities[row].y;
  });
  expect_aged();
}

TEST_P(Soa, IsTakenAsOptional) {
  int missing = 0;
  world.each([&](const Score&, Particle* particle) {
    if (particle == nullptr) ++missing;
    if (particle != nullptr) particle->age *= 4;
  });
  world.each([&](std::span<const Score> scores, std::optional<std::span<Particle>> particles) {
    if (!particles) missing += static_cast<int>(scores.size());
    for (Particle& particle : particles.value_or(std::span<Particle>())) particle.age /= 2;
  });
  EXPECT_EQ(missing, 2);
  expect_aged();
}

TEST_P(Soa, IsReachedThroughAHandle) {
  for (int number = 0; number < kCount; ++number) world.write<Particle>(entity(fmt::format("e{}", number)))->age *= 2;
  expect_aged();
  EXPECT_FALSE(world.get<Particle>(entity("other")));
  EXPECT_FALSE(world.write<Particle>(entity("other")));
}

TEST_P(Soa, IsAddedSetAndRemoved) {
  world.add<Particle>(entity("other"));
  world.set(entity("e1"), baked(77));
  world.remove<Particle>(entity("e2"));
  const Entity made = world.create(baked(78));

  EXPECT_EQ(value<Particle>("other").size, 1);
  EXPECT_EQ(value<Particle>("e1"), baked(77));
  EXPECT_EQ(value<Particle>(made), baked(78));
  EXPECT_FALSE(world.has<Particle>(entity("e2")));
  for (int number = 3; number < kCount; ++number) ASSERT_EQ(value<Particle>(fmt::format("e{}", number)), baked(number));
}

TEST_P(Soa, IsShownWholeToTools) {
  Particle seen;
  world.each_component(entity("e9"), [&](const ComponentValue& component) {
    if (component.layout->name != "game.Particle") return;
    ASSERT_EQ(component.bytes.size(), sizeof seen);
    std::memcpy(&seen, component.bytes.data(), sizeof seen);
  });
  EXPECT_EQ(seen, baked(9));
}

TEST_P(Soa, HoldsReferencesAndCanBeDisabled) {
  load(R"("x": {"components": {"Homing": {"speed": 1, "target": "y", "$enabled": false}}},
          "y": {"components": {"Homing": {"speed": 2, "target": "x"}}})");
  world.each([](Homing& homing) { homing.speed *= 10; });
  EXPECT_EQ(value<Homing>("x"), (Homing{1, entity("y")}));
  EXPECT_EQ(value<Homing>("y"), (Homing{20, entity("x")}));
}

using SoaOverrides = BackedWorld;
KILN_ON_BOTH_BACKINGS(SoaOverrides);

// The same source for both layouts. Returns the distance in bytes from one row's field to the next row's.
template <class T>
std::ptrdiff_t burn(World& world) {
  std::ptrdiff_t stride = 0;
  world.each([](T& fire) { fire.life -= fire.heat; });
  world.each([](std::span<T> fires) { std::ranges::for_each(fires, [](T& fire) { fire.heat += 1; }); });
  world.each([&](WriteField<&T::life> lives) {
    for (std::size_t row = 0; row < lives.size(); ++row) lives[row] *= 2;
    stride = reinterpret_cast<std::byte*>(&lives[1]) - reinterpret_cast<std::byte*>(&lives[0]);
  });
  return stride;
}

std::string fires(int count) {
  return crowd(count, [](int number) {
    return fmt::format(R"("Spark": {{"heat": {0}, "life": 100}}, "Ember": {{"heat": {0}, "life": 200}})", number);
  });
}

TEST_P(SoaOverrides, AProgramReadsContentThatWasBakedTheOtherWay) {
  load(fires(50));
  EXPECT_EQ(burn<Spark>(world), 8);
  EXPECT_EQ(burn<Ember>(world), 4);
  for (int number = 0; number < 50; ++number) {
    const std::string id = fmt::format("e{}", number);
    ASSERT_EQ(value<Spark>(id), (Spark{number + 1, 2 * (100 - number)}));
    ASSERT_EQ(value<Ember>(id), (Ember{number + 1, 2 * (200 - number)}));
  }
}

TEST_P(SoaOverrides, HoldForWhatWasInUseBeforeTheLoadAndForPrefabs) {
  const Entity made = world.create(Spark{1, 2}, Ember{3, 4});
  load(fires(3));
  const Entity copy = world.spawn(value_of(world.load_prefab(project.open(), kScene)));

  EXPECT_EQ(value<Spark>(made), (Spark{1, 2}));
  EXPECT_EQ(value<Ember>(made), (Ember{3, 4}));
  for (const Entity fire : {entity("e2"), world.find(copy, "e2")}) {
    EXPECT_EQ(value<Spark>(fire), (Spark{2, 100}));
    EXPECT_EQ(value<Ember>(fire), (Ember{2, 200}));
  }
}

TEST(SoaColumns, WritingOneFieldOfSixteenPromotesOnlyItsColumn) {
  TestScene scene = GameProject(crowd(1024, [](int) { return R"("Fat": {})"; })).load();
  float total = 0;
  scene.world.each([&](const Fat& fat) { total += fat.p; });
  EXPECT_EQ(total, 16 * 1024);
  EXPECT_EQ(private_bytes(scene.world), 0);

  scene.world.each([](WriteField<&Fat::c> c, ReadField<&Fat::p> p) {
    for (std::size_t row = 0; row < c.size(); ++row) c[row] = p[row];
  });
  EXPECT_EQ(private_bytes(scene.world), 1024 * sizeof(float));
  EXPECT_EQ(*scene.world.get<Fat>(scene.entity("e1000")), Fat{.c = 16});
}

TEST(SoaColumns, ADamagedFieldGoesUnnoticedUntilItIsRead) {
  GameProject project(R"("e": {"components": {"Homing": {"speed": 1497451343}}})");  // the bytes "OKAY"
  const std::string section = project.bake_and_open().sections(kScene).at(0).file;
  const auto output = std::make_shared<MemoryFiles>(project.output());
  std::string& bytes = output->files[section];
  bytes.replace(bytes.find("OKAY"), 4, "OKAZ");
  TestScene scene(value_of(Content::open(output)), kScene);

  int rows = 0;
  EXPECT_TRUE(succeeded(scene.world.each([&](ReadField<&Homing::target> targets) { rows += targets[0] ? 0 : 1; })));
  EXPECT_EQ(rows, 1);

  int speed = 0;
  const Result<> result = scene.world.each([&](ReadField<&Homing::speed> speeds) { speed = speeds[0]; });
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code, ErrorCode::Damaged);
  EXPECT_EQ(speed, 0);
}

}  // namespace
}  // namespace kiln::test
