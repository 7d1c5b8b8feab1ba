#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "baker/import/test_model.hpp"

namespace kiln::test {
namespace {

using baker::CookedNode;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::Pointwise;

constexpr float kRootHalf = 0.70710678F;

std::vector<CookedNode> nodes_of(const std::string& members) {
  TestModel model;
  const auto cooked = model.cook(members);
  EXPECT_TRUE(cooked) << testing::PrintToString(model.reports());
  return cooked ? cooked->nodes : std::vector<CookedNode>();
}

std::vector<std::string> ids_of(const std::string& members) {
  std::vector<std::string> ids;
  for (const CookedNode& node : nodes_of(members)) ids.push_back(node.id);
  return ids;
}

std::vector<float> numbers_of(const CookedNode& n) {
  return {n.transform.position.x, n.transform.position.y, n.transform.position.z, n.transform.rotation.x,
          n.transform.rotation.y, n.transform.rotation.z, n.transform.rotation.w, n.transform.scale.x,
          n.transform.scale.y,    n.transform.scale.z};
}

TEST(NodeTransforms, BecomePositionRotationAndScaleWithoutNegativeZeros) {
  const std::pair<std::string, std::vector<float>> cases[] = {
      {R"("matrix": [0,2,0,0, -3,0,0,0, 0,0,4,0, 5,6,7,1])", {5, 6, 7, 0, 0, kRootHalf, kRootHalf, 2, 3, 4}},
      {R"("matrix": [1,0,0,0, 0,1,0,0, 0,0,-2,0, 0,0,0,1])", {0, 0, 0, 0, 0, 0, 1, 1, 1, -2}},
      {R"("matrix": [-1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1])", {0, 0, 0, 0, 1, 0, 0, 1, 1, 1}},
      {R"("matrix": [0,0,0,0, 0,0,2,0, 0,-3,0,0, 0,0,0,1])", {0, 0, 0, kRootHalf, 0, 0, kRootHalf, 0, 2, 3}},
      {R"("matrix": [0,0,0,0, 0,0,0,0, 2,0,0,0, 0,0,0,1])", {0, 0, 0, 0.5, 0.5, 0.5, 0.5, 0, 0, 2}},
      {R"("matrix": [0,0,0,0, 0,0,0,0, 0,0,0,0, 1,2,3,1])", {1, 2, 3, 0, 0, 0, 1, 0, 0, 0}},
      {R"("rotation": [0, 0.603, -0.0, 0.804], "scale": [-1, 1, 1])", {0, 0, 0, 0, 0.6F, 0, 0.8F, -1, 1, 1}},
  };
  for (const auto& [members, expected] : cases) {
    TestModel model;
    const std::vector<float> numbers = numbers_of(model.cook(R"("nodes": [{)" + members + "}]").value().nodes.at(0));

    EXPECT_THAT(numbers, Pointwise(FloatNear(1e-6F), expected)) << members;
    for (const float number : numbers) EXPECT_FALSE(number == 0 && std::signbit(number)) << members;
    EXPECT_THAT(model.reports(), IsEmpty()) << members;
  }
}

TEST(NodeTransforms, WhatIsLeftOutGetsAWarning) {
  TestModel model;

  const auto cooked = model.cook(R"("nodes": [{"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]},
      {"matrix": [1,0,0,0, 1,0,0,0, 1,0,0,0, 0,0,0,1]}, {"matrix": [1,0,0,5, 0,1,0,6, 0,0,1,7, 0,0,0,1]},
      {"rotation": [0, 0, 0, 0]}])");

  ASSERT_TRUE(cooked);
  for (const CookedNode& node : cooked->nodes) EXPECT_EQ(node.transform.rotation, Quat());
  EXPECT_THAT(model.reports(), ElementsAre(HasSubstr("nodes[0].matrix: it has shear"), HasSubstr("shear"),
                                           HasSubstr("column by column"), HasSubstr("nodes[3].rotation")));
}

TEST(NodeTransforms, AQuaternionFarFromUnitLengthIsNormalisedWithOneWarningForTheFile) {
  TestModel model;

  const auto cooked = model.cook(R"("nodes": [{"rotation": [0, 3, 0, 4]}, {"rotation": [0, 0, 0, 2]}])");

  EXPECT_EQ(cooked.value().nodes.at(0).transform.rotation, (Quat{0, 0.6F, 0, 0.8F}));
  EXPECT_THAT(model.reports(),
              ElementsAre(HasSubstr("warning: nodes[0].rotation: a quaternion must have unit length")));
}

TEST(Scenes, TheDefaultSceneComesFirstAndTheOtherNodesAreKept) {
  const auto nodes = nodes_of(R"("scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [3, 1]}],
      "nodes": [{"name": "other"}, {"name": "b"}, {"name": "a1"}, {"name": "a", "children": [2]}])");

  std::vector<std::tuple<std::string, int, bool>> found;
  found.reserve(nodes.size());
  for (const CookedNode& node : nodes) found.emplace_back(node.id, node.parent, node.in_scene);
  EXPECT_EQ(found, (decltype(found){{"a", -1, true}, {"a1", 0, true}, {"b", -1, true}, {"other", -1, false}}));
  EXPECT_FALSE(nodes_of(R"("nodes": [{}])").at(0).in_scene);
}

TEST(Scenes, AListedNodeThatIsNoRootStaysWhereItsAncestorsPutIt) {
  const auto nodes = nodes_of(R"("scenes": [{"nodes": [2, 1, 1]}], "nodes": [
      {"name": "outside", "translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1]},
      {"name": "listed", "translation": [1, 2, 3], "children": [2]}, {"name": "below"}])");

  ASSERT_EQ(nodes.size(), 3U);
  EXPECT_EQ(nodes[0].id, "listed");
  EXPECT_EQ(nodes[0].parent, -1);
  EXPECT_THAT(numbers_of(nodes[0]), ElementsAre(12, 4, 6, 0, 0, 0, 1, 2, 2, 2));
  EXPECT_EQ(nodes[1].parent, 0);
  EXPECT_FALSE(nodes[2].in_scene);
}

TEST(Scenes, AVeryDeepChainGetsShortUniqueIds) {
  constexpr int kDepth = 100'000;
  std::string members = R"("scenes": [{"nodes": [0]}], "nodes": [)";
  for (int i = 1; i < kDepth; ++i) members += R"({"children": [)" + std::to_string(i) + "]},";

  const auto nodes = nodes_of(members + "{}]");

  std::set<std::string> short_ids;
  for (const CookedNode& node : nodes) {
    if (node.id.size() < 16) short_ids.insert(node.id);
  }
  ASSERT_EQ(short_ids.size(), std::size_t{kDepth});
  EXPECT_EQ(nodes.back().parent, kDepth - 2);
}

TEST(NodeIds, AKilnIdWinsOverNames) {
  EXPECT_THAT(ids_of(R"("nodes": [{"name": "Door"}, {"name": "Gate", "extras": {"kiln_id": "Door"}},
                                  {"name": "Lamp.001", "extras": "text"}])"),
              ElementsAre(MatchesRegex("Door#[0-9a-f]{6}"), "Door", "Lamp.001"));
}

TEST(NodeIds, NamesakesAreToldApartByMeshThenAncestorThenOrder) {
  EXPECT_THAT(
      ids_of(R"("meshes": [{"name": "Spare"}], "nodes": [
      {"name": "Front", "children": [1]}, {"name": "Wheel"}, {"name": "Back", "children": [3, 4]}, {"name": "Wheel"},
      {"name": "Wheel", "mesh": 0}, {"name": "Wheel"}, {"name": "Wheel"}, {"name": "Wheel#1"}])"),
      ElementsAre("Front", "Wheel#Front", "Back", "Wheel#Back", "Wheel#Spare", "Wheel#2", "Wheel#3", "Wheel#1"));
}

TEST(NodeIds, AwkwardNamesAreMendedWithoutTakingAnothers) {
  EXPECT_THAT(
      ids_of(R"("nodes": [{"name": "a/b", "children": [1]}, {"name": "."}, {}, {"name": "c/d"}, {"name": "c_d"}])"),
      ElementsAre("a_b", "_", "node", MatchesRegex("c_d#[0-9a-f]{6}"), "c_d"));
}

TEST(NodeIds, DoNotDependOnTheOrderOfTheFile) {
  const auto ids_by_place = [](const std::string& members) {
    std::map<std::pair<float, float>, std::string> ids;
    const auto nodes = nodes_of(members);
    for (const CookedNode& node : nodes) {
      ids[{node.transform.position.x, node.parent < 0 ? -1 : nodes[node.parent].transform.position.x}] = node.id;
    }
    return ids;
  };

  const auto before = ids_by_place(R"("nodes": [{"translation": [1, 0, 0], "children": [1]}, {"name": "Leg"},
                                                {"translation": [2, 0, 0], "children": [3]}, {"name": "Leg"}])");
  const auto after = ids_by_place(R"("nodes": [{"name": "Leg"}, {"translation": [2, 0, 0], "children": [0]},
                                               {"name": "Leg"}, {"translation": [1, 0, 0], "children": [2]}])");

  EXPECT_EQ(before.size(), 4U);
  EXPECT_EQ(before, after);
}

}  // namespace
}  // namespace kiln::test
