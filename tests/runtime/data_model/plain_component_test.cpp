#include <string>

#include "backed_world.hpp"

namespace kiln::test {
namespace {

struct WithVectors {
  Vec3 position;
  Entity target;
  float weights[3];
  Text<8> name;
};
struct WithPointer {
  int* value;
};
struct WithPointerBesideVector {
  Vec3 position;
  const char* name;
};
struct WithNestedPointer {
  Vec3 position;
  WithPointer inner[2];
};
struct WithString {
  std::string name;
};
struct WithVirtual {
  virtual ~WithVirtual() = default;
};

static_assert(detail::is_blittable<Heat>() && detail::is_blittable<Picked>() && detail::is_blittable<WithVectors>());
struct WithPadding {
  std::uint8_t level = 0;
  float bias = 0;
};
static_assert(detail::Padded<WithPadding> && !detail::Padded<Squad>);

static_assert(!detail::is_blittable<WithPointer>());
static_assert(!detail::is_blittable<WithPointerBesideVector>());
static_assert(!detail::is_blittable<WithNestedPointer>());
static_assert(!detail::is_blittable<WithString>());
static_assert(!detail::is_blittable<WithVirtual>());
static_assert(!detail::is_blittable<std::string_view>());
static_assert(!Component<WithVectors>, "it has not been registered");

using PlainComponents = BackedWorld;
KILN_ON_BOTH_BACKINGS(PlainComponents);

TEST_P(PlainComponents, JoinBakedOnesWithTheirOwnDefaults) {
  load(scorers(3));
  world.add<Heat>(entity("e1"));
  world.set(entity("e2"), Heat{50});
  world.each([](game::Score& score, const Heat& heat) { score.points += heat.degrees; });

  EXPECT_EQ(value<game::Score>("e0").points, 0);
  EXPECT_EQ(value<game::Score>("e1").points, 21);
  EXPECT_EQ(value<game::Score>("e2").points, 52);
}

TEST_P(PlainComponents, HaveTheAttributesOfASchema) {
  load(scorers(2));
  const Entity one = entity("e1");
  const std::array<Note, 2> tune = {{{60}, {64}}};
  world.add<Heat>(one);
  world.add<Picked>(one);
  world.set(one, Squad{3});
  world.set(one, std::span(tune));
  world.add<Socket>(one);
  world.set_enabled<Heat>(one, false);

  EXPECT_EQ(ids(Query().with<Picked>().with_disabled<Heat>().where(Squad{3})), "e1");
  EXPECT_EQ(world.buffer<Note>(one)[1].pitch, 64);
  EXPECT_EQ(component_names(one), "Bonus Heat Note Picked Score Socket Squad");
  world.destroy(one);
  EXPECT_EQ(component_names(one), "Destroyed Socket");
}

TEST_P(PlainComponents, KeepTheirAlignmentAndAllTheirBytes) {
  load(scorers(100));
  for (int number = 0; number < 100; ++number) {
    Bulky bulky = {.first = number};
    bulky.rest[4091] = static_cast<std::uint8_t>(number);
    world.set(entity(fmt::format("e{}", number)), bulky);
  }
  int right = 0;
  world.each([&](const game::Score& score, const Bulky& bulky) {
    const bool aligned = reinterpret_cast<std::uintptr_t>(&bulky) % 64 == 0;
    right += aligned && bulky.first == score.points && bulky.rest[4091] == score.points ? 1 : 0;
  });
  EXPECT_EQ(right, 100);
}

}  // namespace
}  // namespace kiln::test
