// The examples of docs/bridge.md.
#include <kiln/bridge.hpp>
#include <map>
#include <thread>

#include "pages.hpp"

namespace {

struct Fainted {
  kiln::Entity who;
};

struct Heal {
  kiln::Entity who;
  float hp = 0;
};

class Roster {
 public:
  virtual ~Roster() = default;
  virtual float hp_of(kiln::Entity entity) const = 0;
  virtual std::size_t soldiers() const = 0;
};

void add_stamina_systems(kiln::Schedule& schedule) {
  schedule.add("tire", [](kiln::Entity entity, game::Health& health, kiln::Singleton<const game::Controls> controls,
                          kiln::Events<Fainted> fainted) {
    if (!controls->sprint || health.hp == 0) return;
    health.hp = std::max(0.F, health.hp - 60);
    if (health.hp == 0) fainted.emit({entity});
  });
}

class WorldRoster : public Roster {
 public:
  explicit WorldRoster(const kiln::World& world) : world_(world) {}

  float hp_of(kiln::Entity entity) const override {
    const auto health = world_.get<game::Health>(entity);
    return health ? health->hp : 0;
  }
  std::size_t soldiers() const override { return world_.count(kiln::Query().with<game::Soldier>()); }

 private:
  const kiln::World& world_;
};

void add_stamina_bridge(kiln::Bridge& bridge) {
  bridge.provide<Roster, WorldRoster>();
  bridge.handle([](const Heal& heal, kiln::World& world) {
    if (auto health = world.write<game::Health>(heal.who)) health->hp += heal.hp;
  });
}

class HealthBars {
 public:
  explicit HealthBars(kiln::Port& port)
      : added_(port.on([this](const kiln::Added<game::Health>& event) { bars_[event.entity] = event.value.hp; })),
        changed_(port.on([this](const kiln::Changed<game::Health>& event) { bars_[event.entity] = event.value.hp; })),
        removed_(port.on([this](const kiln::Removed<game::Health>& event) { bars_.erase(event.entity); })) {}

  const std::map<kiln::Entity, float>& bars() const { return bars_; }

 private:
  std::map<kiln::Entity, float> bars_;
  kiln::Connection added_, changed_, removed_;
};

}  // namespace

int bridge_page() {
  kiln::World world;
  kiln::Schedule schedule = kiln::builtin_systems();
  kiln::Bridge bridge(world, schedule);
  kiln::Port& port = bridge;  // all that ordinary code is given

  const kiln::Module army{.name = "army", .components = kiln::layouts_of<game::Soldier, game::Health>()};
  const kiln::Module stamina{.name = "stamina",
                             .needs = {"army"},
                             .components = kiln::layouts_of<game::Controls>(),
                             .systems = add_stamina_systems,
                             .bridge = add_stamina_bridge};
  if (const auto installed = bridge.install({stamina, army}); !installed) return fail(installed.error());

  const kiln::Entity runner = world.create(game::Soldier{}, game::Health{});
  const HealthBars hud(port);

  bool shift_is_down = true;
  const kiln::Connection keys = port.input([&] { return game::Controls{.sprint = shift_is_down}; });

  const kiln::Connection medic = port.on([&](const Fainted& event) {
    shift_is_down = false;
    port.send(Heal{event.who, 25});
  });

  for (int frame = 0; frame < 4; ++frame) {
    if (const auto ran = bridge.run(1.0F / 60); !ran) return fail(ran.error());
    std::cout << "bar " << hud.bars().at(runner) << ", hp " << port.find<Roster>()->hp_of(runner) << '\n';
  }

  std::jthread([&] {
    kiln::Commands reinforcements;
    reinforcements.create(game::Soldier{}, game::Health{});
    port.send(std::move(reinforcements));
  }).join();
  bridge.exchange();

  const Roster& roster = *port.find<Roster>();
  std::cout << roster.soldiers() << " soldiers\n";
  return exit_status(world.status());
}
