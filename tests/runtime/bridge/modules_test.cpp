#include "kiln/saves.hpp"
#include "runtime/bridge/bridged.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Modules : public testing::Test {
 protected:
  // Its system notes its name.
  Module module(const std::string& name, std::vector<std::string> needs = {}) {
    return {.name = name, .needs = std::move(needs), .systems = [this, name](Schedule& schedule) {
              schedule.add(name, [this, name](World&) { game.heard.push_back(name); });
            }};
  }

  std::string error_of(const std::vector<Module>& modules) {
    const Result<> result = game.bridge.install(modules);
    return result ? "" : result.error().message;
  }

  Bridged game;
};

TEST_F(Modules, FollowThoseThatTheyNeedAndAreOtherwiseAsGiven) {
  EXPECT_EQ(error_of({module("ui"), module("combat", {"health", "physics"}), module("physics", {"time"}),
                      module("health", {"time"}), module("time")}),
            "");
  EXPECT_EQ(error_of({module("magic", {"combat"})}), "");

  EXPECT_THAT(game.frame(), ElementsAre("ui", "time", "health", "physics", "combat", "magic"));
}

TEST_F(Modules, AMissingOneOrACycleIsNamedAndInstallsNothing) {
  EXPECT_EQ(error_of({module("ui"), module("combat", {"physics"})}),
            R"(the module "combat" needs "physics", and no module has that name)");
  EXPECT_EQ(error_of({module("ui", {"a"}), module("a", {"b"}), module("b", {"c"}), module("c", {"a"})}),
            R"(the module "a" is in a cycle: it needs "b", which needs "c", which needs "a")");
  EXPECT_EQ(error_of({module("a", {"a"})}), R"(the module "a" is in a cycle: it needs "a")");
  EXPECT_EQ(error_of({module("a"), module("a")}), R"(the module "a" is given twice)");
  EXPECT_EQ(error_of({module("")}), "a module has no name");
  EXPECT_THAT(game.frame(), IsEmpty());

  EXPECT_EQ(error_of({module("ui")}), "");
  EXPECT_EQ(error_of({module("ui")}), R"(the module "ui" is installed already)");
}

TEST_F(Modules, OneThatAnotherInstallsIsSetUpOnce) {
  std::string nested;
  EXPECT_EQ(error_of({{.name = "a", .bridge = [&](Bridge&) { nested = error_of({module("b")}); }}, module("b")}), "");

  EXPECT_EQ(nested, R"(the module "b" is installed already)");
  EXPECT_THAT(game.frame(), ElementsAre("b"));
}

TEST_F(Modules, BringTheirBridgeAndDeclareTheirComponentsForSaves) {
  World played;
  played.create(Heat{55});
  GameProject project(scorers(1));
  const auto add_bridge = [&](Bridge& bridge) {
    bridge.on([&](const Added<Heat>& event) { game.note("{}", event.value.degrees); }).keep();
  };
  ASSERT_EQ(error_of({{.name = "heat", .components = layouts_of<Heat>(), .bridge = add_bridge}}), "");

  EXPECT_THAT(value_of(restore(game.world, project.bake_and_open(), value_of(save(played)).span())), IsEmpty());
  EXPECT_THAT(game.frame(), ElementsAre("55"));
}

}  // namespace
}  // namespace kiln::test
