// Custom bakers, from their public headers to what the runtime loads.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstring>

#include "game_project.hpp"
#include "kiln/baker/custom_bakers.hpp"
#include "kiln/baker/trace.hpp"
#include "kiln/components.hpp"

namespace kiln::test {
namespace {

using baker::BlobContext;
using baker::EntityEditor;
using baker::ImportsAs;
using baker::SceneContext;
using baker::SectionEditor;
using baker::SourceFile;
using testing::HasSubstr;

class CustomBaking : public testing::Test {
 protected:
  CustomBaking() { project.custom = &bakers; }

  std::string errors() {
    EXPECT_FALSE(project.bake().ok);
    return project.errors();
  }

  // A ".row" file is a number: a prefab with a Score, and with what "child.txt" names as its child.
  void import_rows() {
    bakers.add_importer("rows", ".row", ImportsAs::Prefab, [](const SourceFile& file, baker::Context& context) {
      const std::optional<Bytes> child = context.read("child.txt");
      return !child ? std::nullopt
                    : std::optional(fmt::format(R"({{"kiln": 1, "components": {{"Score": {{"points": {}}}}},
          "entities": {{"child": {{"from": "{}"}}}}}})",
                                                file.bytes.text(), child->text()));
    });
    project.write_scene(R"("e": {"from": "a.ROW", "overrides": {"child": {"Bonus": {"points": 3}}}})");
    project.write("child.txt", "triangle.gltf");
    project.write("triangle.gltf", kTriangle);
  }

  baker::CustomBakers bakers;
  GameProject project{R"("e": {"components": {"Score": {"points": 2}}})"};
};

TEST_F(CustomBaking, AnImportedPrefabIsPlacedAndOverriddenLikeAnyOther) {
  import_rows();
  project.write("a.ROW", "41");
  const TestScene scene = project.load();

  EXPECT_EQ(scene.get<game::Score>("e").points, 41);
  EXPECT_EQ(scene.get<game::Bonus>("e/child").points, 3);
  EXPECT_EQ(scene.get<LocalBounds>("e/child").max, Vec3(1, 1, 0));
}

TEST_F(CustomBaking, AFaultInWhatAnImporterMadeNamesItsFileButNoLine) {
  import_rows();
  project.write("a.ROW", "1.5");
  EXPECT_THAT(errors(), testing::StartsWith("a.ROW: error: "));

  project.write("a.ROW", "1");
  project.write("child.txt", "a.ROW");
  EXPECT_THAT(errors(), HasSubstr("a.ROW -> a.ROW"));
}

TEST_F(CustomBaking, AFailedImporterIsReportedOnce) {
  import_rows();
  project.write("a.ROW", "1");
  std::filesystem::remove(project.root() / "child.txt");

  EXPECT_THAT(errors(), testing::MatchesRegex("a.ROW: error: [^\n]*child.txt[^\n]* .rows.\n"));
}

TEST_F(CustomBaking, AnImportedModelHasNodesAndTakesImportRules) {
  bakers.add_importer("tri", ".tri", ImportsAs::Model,
                      [](const SourceFile&, baker::Context&) { return std::string(kTriangle); });
  project.write("kiln.json", R"({"kiln": 1, "import": [{"match": "*.tri", "scale": 3}]})");
  project.write("a.tri", "");
  project.write_scene(R"("e": {"from": "a.tri"})");

  EXPECT_EQ(project.load().get<LocalBounds>("e").max, Vec3(3, 3, 0));
}

TEST_F(CustomBaking, ImportedBlobsMayNameEachOtherInACircle) {
  bakers.add_blob_importer<game::Shelf>("shelf", ".shelf", [](const SourceFile& file, BlobContext& context) {
    return game::Shelf::Draft{.next = context.asset(file.bytes.text())};
  });
  project.write("a.shelf", "b.shelf");
  project.write("b.shelf", "a.shelf");
  project.write_scene(R"("e": {"components": {"Uses": {"now": "a.shelf"}}})");

  EXPECT_EQ(project.load().world.blob<game::Shelf>(Asset::of("b.shelf")).next(), Asset::of("a.shelf"));
}

TEST_F(CustomBaking, EntityBakersRunInOrderOnFinalValuesAndSeeWhatTheTargetLeavesOut) {
  bakers.add_entity_baker<game::Marker>("mark", [](EntityEditor& entity, SceneContext&) {
    entity.set(
        game::Score{entity.get<game::Marker>()->worth + static_cast<int>(entity.get<WorldTransform>()->position.x)});
  });
  bakers.add_entity_baker<game::Score>("double", [](EntityEditor& entity, SceneContext& context) {
    entity.set(game::Bonus{2 * entity.get<game::Score>()->points});
    entity.set(game::Lever{entity.handle(), context.name(context.target())});
    EXPECT_EQ(entity.parent()->id(), "up");
    entity.set(game::Health{});
    entity.set_enabled<game::Health>(false);
    entity.remove<game::Score>();
  });
  project.write("kiln.json", R"({"kiln": 1, "targets": {"game": {}}})");
  project.target = "game";
  project.write_scene(R"("up": {"components": {"Transform": {"position": [10, 0, 0]}}},
                         "e": {"parent": "up", "components": {"Marker": {"worth": 4}}})");
  const TestScene scene = project.load();
  const Entity entity = scene.entity("e");

  EXPECT_EQ(scene.get<game::Bonus>("e").points, 28);
  EXPECT_EQ(scene.get<game::Lever>("e").opens, entity);
  EXPECT_EQ(scene.world.text_of(scene.get<game::Lever>("e").sound, entity), "game");
  EXPECT_TRUE(scene.world.has<game::Health>(entity) && !scene.world.enabled<game::Health>(entity));
  EXPECT_FALSE(scene.world.has<game::Score>(entity) || scene.world.has<game::Marker>(entity));
  EXPECT_FALSE(scene.world.has<game::Bonus>(scene.entity("up")));
}

TEST_F(CustomBaking, ADerivedBlobIsMadeOnceForAllSections) {
  static std::atomic<int> calls;
  calls = 0;
  bakers.add_entity_baker<game::Uses>("count", [](EntityEditor& entity, SceneContext& context) {
    const Asset text = entity.get<game::Uses>()->now;
    // NOLINTNEXTLINE(performance-unnecessary-value-param)
    const auto measure = [](Bytes bytes, std::string_view, BlobContext&) {
      ++calls;
      return game::Loot::Draft{.coins = static_cast<int>(bytes.size())};
    };
    entity.set(game::Drops{context.derive<game::Loot, Bytes>(text, "", measure)});
    entity.remove<game::Uses>();
  });
  project.write("a.txt", "seven..");
  project.write_scene(R"("x": {"section": "one", "components": {"Uses": {"now": "a.txt"}}},
                         "y": {"section": "two", "components": {"Uses": {"now": "a.txt"}}})");
  const TestScene scene = project.load();

  EXPECT_EQ(calls, 1);
  EXPECT_EQ(scene.world.blob<game::Loot>(scene.get<game::Drops>("y").loot).coins(), 7);
  EXPECT_EQ(scene.content.assets().size(), 1U) << "nothing reaches a.txt any more";
}

TEST_F(CustomBaking, APassSeesEntitiesByIdAndMayAddMore) {
  bakers.add_section_pass("list", [](SectionEditor& section, SceneContext& context) {
    game::Loot::Draft names;
    for (const EntityEditor* entity : section.entities()) names.items.push_back({std::string(entity->id())});
    const Entity first = section.entities()[0]->handle();
    EntityEditor& list = section.add("list");
    list.set(game::Drops{context.add_blob(names)});
    list.set_buffer<game::Follower>({{first}});
    list.set(Transform{.position = {1, 2, 3}});
  });
  project.write_scene(R"("b": {}, "c": {"section": "far"}, "a": {})");
  const TestScene scene = project.load();

  const game::Loot names = scene.world.blob<game::Loot>(scene.get<game::Drops>("list@global").loot);
  ASSERT_EQ(names.items().size(), 2U);
  EXPECT_EQ(names.items()[0].name(), "a");
  EXPECT_EQ(scene.world.buffer<game::Follower>(scene.entity("list@far"))[0].entity, scene.entity("c"));
  EXPECT_EQ(scene.get<WorldTransform>("list@far").position, Vec3(1, 2, 3));
}

TEST_F(CustomBaking, PaddingNeverReachesTheOutput) {
  int fill = 0;
  bakers.add_entity_baker<>("pad", [&](EntityEditor& entity, SceneContext&) {
    game::Padded padded;
    std::memset(static_cast<void*>(&padded), fill, sizeof padded);
    padded.small = 1;
    padded.large = 2;
    entity.set(padded);
  });
  project.write_scene(R"("e": {})");
  const std::string first = project.bake_and_open().sections(kScene)[0].file;
  fill = 0xAB;
  const TestScene scene = project.load();

  EXPECT_EQ(scene.content.sections(kScene)[0].file, first);
  EXPECT_TRUE(scene.world.has<game::Score>(scene.entity("e"))) << "Padded requires it";
}

TEST_F(CustomBaking, MisuseIsAnErrorAtTheEntity) {
  const auto error_of = [&](std::function<void(EntityEditor&, SceneContext&)> run) {
    bakers = {};
    bakers.add_entity_baker<>("mine", std::move(run));
    return errors();
  };

  EXPECT_EQ(error_of([](EntityEditor&, SceneContext& context) { context.error("too low"); }),
            "a.scene.json:1:26: error: too low [mine]\n");
  EXPECT_THAT(error_of([](EntityEditor&, SceneContext&) { throw std::runtime_error("oops"); }),
              HasSubstr("oops [mine]"));
  EXPECT_THAT(error_of([](EntityEditor& entity, SceneContext&) { entity.set(Transform{}); }),
              HasSubstr("placed already"));
  EXPECT_THAT(error_of([](EntityEditor& entity, SceneContext&) { entity.set(Destroyed{}); }),
              HasSubstr("only the runtime adds Destroyed"));
  EXPECT_THAT(error_of([](EntityEditor& entity, SceneContext&) {
                entity.set(game::Lever{{1, 2}});
              }),
              HasSubstr("Lever.opens is set to an entity that is not in this section"));
  EXPECT_THAT(error_of([](EntityEditor& entity, SceneContext&) { entity.set(game::Uses{Asset::of("game.fbs")}); }),
              HasSubstr("did not come from the context"));
  EXPECT_THAT(error_of([](EntityEditor&, SceneContext& context) { context.read("../output"); }), HasSubstr("outside"));

  project.write("game.fbs", "namespace game; table Score (component) { points: long; }");
  EXPECT_THAT(error_of([](EntityEditor& entity, SceneContext&) { entity.get<game::Score>(); }),
              HasSubstr("the project's game.Score is not the one that this command was built with"));
  EXPECT_THAT(error_of([](EntityEditor& entity, SceneContext&) { entity.set(game::Bonus{}); }),
              HasSubstr("no schema of the project declares game.Bonus"));
}

TEST_F(CustomBaking, ATraceNamesTheBakerOfJustTheFieldsThatItChanged) {
  bakers.add_entity_baker<game::Padded>("grow", [](EntityEditor& entity, SceneContext&) {
    entity.set(game::Padded{entity.get<game::Padded>()->small, 9});
  });
  project.write_scene(R"("e": {"components": {"Padded": {"small": 1, "large": 2}}})");

  std::map<std::string, std::string> causes;
  for (const baker::TracedValue& value :
       baker::trace({.selection = {{project.root() / kScene}}, .jobs = 1, .custom = &bakers}, "e").values) {
    causes[value.path] = value.cause;
  }

  EXPECT_EQ(causes, (decltype(causes){{"small", ""}, {"large", "set by grow"}, {"points", "default"}}));
}

}  // namespace
}  // namespace kiln::test
