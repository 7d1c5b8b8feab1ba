// A scene with "relative_cells". 100000.001 is no float, and lies 32.001 into the cell 1562, which starts at 99968.
#include <gtest/gtest.h>

#include <map>
#include <string>

#include "kiln/baker/custom_bakers.hpp"
#include "kiln/components.hpp"
#include "support/test_project.hpp"

namespace kiln::test {
namespace {

class RelativeCells : public testing::Test {
 protected:
  // What a custom baker sees is what is baked.
  struct Baked {
    std::string section;
    DVec3 origin{0};
    Vec3 world{0};
    std::optional<Vec3> local;
  };

  RelativeCells() {
    bakers_.add_section_pass("note", [this](baker::SectionEditor& section, baker::SceneContext& /*context*/) {
      for (const baker::EntityEditor* entity : section.entities()) {
        EXPECT_EQ(entity->origin(), section.origin());
        const std::optional<Transform> local = entity->get<Transform>();
        baked_[std::string(entity->id())] = {std::string(section.name()), section.origin(),
                                             entity->get<WorldTransform>().value_or(WorldTransform{}).position,
                                             local ? std::optional(local->position) : std::nullopt};
      }
    });
    project_.custom = &bakers_;
    project_.write("kiln.json", R"({"kiln": 1, "bake": ["a.scene.json"]})");
  }

  void bake(const std::string& entities, const std::string& settings = R"("cell_size": 64, "relative_cells": true)") {
    project_.write("a.scene.json", R"({"kiln": 1, )" + settings + R"(, "entities": {)" + entities + "}}");
    const bool is_baked = project_.bake().ok;
    ASSERT_TRUE(is_baked) << project_.errors();
  }

  static std::string at(const std::string& position) {
    return R"("components": {"Transform": {"position": [)" + position + "]}}";
  }

  baker::CustomBakers bakers_;
  TestProject project_;
  std::map<std::string, Baked> baked_;
};

TEST_F(RelativeCells, ARootCountsFromItsCellsCorner) {
  bake(R"("rock": {)" + at("1.00000001e5, 7, -100000.001") + "}");

  EXPECT_EQ(baked_["rock"].section, "1562,-1563");
  EXPECT_EQ(baked_["rock"].origin, DVec3(99968, 0, -99968));
  EXPECT_EQ(baked_["rock"].world, Vec3(32.001F, 7, -32.001F));
  EXPECT_EQ(baked_["rock"].local, Vec3(32.001F, 7, -32.001F));
}

TEST_F(RelativeCells, CellsAtTheCentreLoseNothing) {
  bake(R"("rock": {)" + at("-0.0001, 0, -1.2345") + "}", R"("cell_size": 4096, "relative_cells": true)");

  EXPECT_EQ(baked_["rock"].section, "-1,-1");
  EXPECT_EQ(baked_["rock"].origin, DVec3(0));
  EXPECT_EQ(baked_["rock"].world, Vec3(-0.0001F, 0, -1.2345F));
}

TEST_F(RelativeCells, APositionThatIsRoundedAllTheSameGetsAWarning) {
  const auto warnings_for = [&](const std::string& entities) {
    bake(entities);
    std::string messages;
    for (const baker::Diagnostic& diagnostic : project_.bake().diagnostics) messages += diagnostic.message;
    return messages;
  };
  const std::string far = at("100000.001, 0, 0");
  EXPECT_EQ(warnings_for(R"("rock": {)" + far + R"(}, "moss": {"parent": "rock", )" + at("0.1, 0, 0") + "}"), "");
  EXPECT_EQ(warnings_for(R"("all": {}, "rock": {"parent": "all", )" + far + "}"),
            R"(the position of "rock" is rounded despite "relative_cells", because it is a child)");
  EXPECT_EQ(warnings_for(R"("rock": {"section": "crypt", )" + far + "}"),
            R"(the position of "rock" is rounded despite "relative_cells", because it is not in a cell)");
}

TEST_F(RelativeCells, WithoutTheOptionNothingIsRelativeOrPrecise) {
  bake(R"("rock": {)" + at("99967.999, 0, 0") + "}", R"("cell_size": 64, "relative_cells": false)");

  EXPECT_EQ(baked_["rock"].section, "1562,0");
  EXPECT_EQ(baked_["rock"].origin, DVec3(0));
  EXPECT_EQ(baked_["rock"].world, Vec3(99968, 0, 0));
}

TEST_F(RelativeCells, ThePreciseValuePicksTheCell) {
  bake(R"("rock": {)" + at("99967.999, 0, 16777217") + "}");

  EXPECT_EQ(baked_["rock"].section, "1561,262144");
  EXPECT_EQ(baked_["rock"].world, Vec3(63.999F, 0, 1));
}

TEST_F(RelativeCells, DescendantsFollowFromTheRelativeRoot) {
  bake(R"("cart": {)" + at("100000.001, 0, 0") + R"(}, "axle": {"parent": "cart", )" + at("2, 0, 0") +
       R"(}, "a nail": {"parent": "axle", "static": true, )" + at("0, 1, 0.5") + "}");

  EXPECT_EQ(baked_["axle"].local, Vec3(2, 0, 0));
  EXPECT_EQ(baked_["axle"].world, Vec3(34.001F, 0, 0));
  EXPECT_EQ(baked_["a nail"].local, std::nullopt);
  EXPECT_EQ(baked_["a nail"].world, Vec3(34.001F, 1, 0.5F));
}

TEST_F(RelativeCells, PrecisionComesThroughPrefabsAndOverrides) {
  project_.write("far.prefab.json", R"({"kiln": 1, )" + at("100000.001, 0, 0") + "}");
  project_.write("variant.prefab.json", R"({"kiln": 1, "from": "far.prefab.json"})");
  bake(R"("kept": {"from": "variant.prefab.json", "components": {"Transform": {"scale": [2, 2, 2]}}},
          "moved": {"from": "far.prefab.json", "overrides": {".": {"Transform": {"position": ["100000.002", 0, 0]}}}},
          "whole": {"from": "far.prefab.json", )" +
       at("100001, 0, 0") + "}");

  EXPECT_EQ(baked_["kept"].world.x, 32.001F);
  EXPECT_EQ(baked_["moved"].world.x, 32.002F);
  EXPECT_EQ(baked_["whole"].world.x, 33);
}

TEST_F(RelativeCells, ATransformThatIsResetKeepsNoDigits) {
  project_.write("far.prefab.json", R"({"kiln": 1, )" + at("100000.001, 0, 0") + "}");
  bake(R"("reset": {"from": "far.prefab.json", "components": {"Transform": null}})");

  EXPECT_EQ(baked_["reset"].section, "0,0");
  EXPECT_EQ(baked_["reset"].world, Vec3(0));
}

TEST_F(RelativeCells, ARootThatIsPulledIntoAnotherCellCountsFromThatOne) {
  bake(R"("a": {"components": {"Transform": {"position": [99967, 0, 0]}, "LinkedTo": {"entity": "b"}}},
          "b": {)" +
       at("100000.001, 0, 0") + R"(}, "pinned": {"section": "1563,0", )" + at("100000.001, 0, 0") + "}");

  EXPECT_EQ(baked_["b"].section, "1561,0");
  EXPECT_EQ(baked_["b"].world.x, 96.001F);
  EXPECT_EQ(baked_["pinned"].world.x, -31.999F);
}

TEST_F(RelativeCells, GroupsHaveOriginsAndNamedSectionsNone) {
  project_.write("night.layer.json", R"({"kiln": 1, "group": "night", "cell_size": 1000, "entities": {"lamp": {)" +
                                         at("100500.001, 0, 0") + "}}}");
  bake(R"("king": {)" + at("500, 0, 0") + R"(}, "ghost": {"section": "crypt", )" + at("700, 0, 0") + "}",
       R"("relative_cells": true, "include": ["night.layer.json"])");

  EXPECT_EQ(baked_["lamp"].origin, DVec3(100000, 0, 0));
  EXPECT_EQ(baked_["lamp"].world.x, 500.001F);
  EXPECT_EQ(baked_["king"].world.x, 500);
  EXPECT_EQ(baked_["ghost"].world.x, 700);
}

TEST_F(RelativeCells, LoadAsPreciselyAsTheWorldsOriginAllows) {
  bake(R"("cart": {)" + at("100000.001, 0, 0") + R"(}, "nail": {"parent": "cart", "static": true, )" + at("2, 0, 0") +
       "}");
  const Content content = project_.open();
  World near;
  near.set_origin({99968, 0, 0});
  value_of(near.load(content, "a.scene.json"));

  EXPECT_EQ(near.get<Transform>(near.find("cart"))->position.x, 32.001F);
  EXPECT_EQ(near.get<WorldTransform>(near.find("nail"))->position.x, 34.001F);
  EXPECT_EQ(TestScene(content, "a.scene.json").get<WorldTransform>("nail").position.x, 100002);
}

TEST_F(RelativeCells, NeedCells) {
  project_.write("a.scene.json", R"({"kiln": 1, "relative_cells": true})");

  EXPECT_FALSE(project_.bake().ok);
  EXPECT_EQ(project_.errors(),
            "a.scene.json:1:31: error: \"relative_cells\" needs a \"cell_size\", in the scene or in "
            "one of its groups\n");
}

}  // namespace
}  // namespace kiln::test
