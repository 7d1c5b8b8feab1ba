// Real models against the values in the corpus's expected.json, which an independent program computed.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "baker/cook/find_blob.hpp"
#include "kiln/mesh_reading.hpp"
#include "source/folder_inputs.hpp"
#include "source/json.hpp"

namespace kiln::test {
namespace {

using baker::CookedModel;
using baker::CookedNode;
using baker::JsonValue;

constexpr double kTolerance = 2e-5;

JsonValue at(JsonValue object, std::string_view key) {
  return object.find(key).value();
}

double number_of(JsonValue value) {
  return std::stod(std::string(value.text()));
}

glm::dvec3 point_of(JsonValue array) {
  glm::dvec3 point;
  int axis = 0;
  for (const JsonValue number : array.elements()) point[axis++] = number_of(number);
  return point;
}

void expect_near(const std::vector<glm::dvec3>& found, const std::vector<glm::dvec3>& expected) {
  ASSERT_EQ(found.size(), expected.size());
  double largest = 1e-6;
  for (const glm::dvec3& p : expected) largest = std::max({largest, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_LE(glm::distance(found[i], expected[i]), kTolerance * largest) << "point " << i;
  }
}

struct Totals {
  void add(Mesh mesh, MeshPrimitive primitive, const glm::dmat4& world) {
    const std::vector<Vec3> positions = read_positions(mesh, primitive);
    std::vector<glm::dvec3> corners;
    for (const std::uint32_t index : read_indices(primitive))
      corners.emplace_back(world * glm::dvec4(positions[index], 1));
    for (const glm::dvec3& corner : corners) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
    if (primitive.topology() != Topology::Triangles) return;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      area += glm::length(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
      ++triangles;
    }
  }

  void expect(JsonValue expected) const {
    if (expected.kind() == baker::JsonKind::Null) return;
    EXPECT_EQ(triangles, number_of(at(expected, "triangles")));
    EXPECT_NEAR(area, number_of(at(expected, "area")), kTolerance * area);
    const JsonValue box = at(expected, "aabb");
    if (box.kind() == baker::JsonKind::Null) return;
    expect_near({low, high}, {point_of(at(box, "min")), point_of(at(box, "max"))});
  }

  double triangles = 0;
  double area = 0;
  glm::dvec3 low{1e30};
  glm::dvec3 high{-1e30};
};

std::vector<glm::dmat4> world_matrices(const CookedModel& model) {
  std::vector<glm::dmat4> worlds;
  for (const CookedNode& node : model.nodes) {
    if (!node.in_scene) break;
    const Quat& rotation = node.transform.rotation;
    glm::dmat4 local = glm::mat4_cast(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    for (int axis = 0; axis < 3; ++axis) local[axis] *= node.transform.scale[axis];
    local[3] = glm::dvec4(node.transform.position, 1);
    worlds.push_back(node.parent < 0 ? local : worlds[node.parent] * local);
  }
  return worlds;
}

void expect_nodes(const CookedModel& model, JsonValue facts) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  std::set<std::string> ids;
  std::vector<glm::dvec3> found;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    if (model.nodes[i].in_skeleton < 0) continue;  // a GPU instance, which is no node of the file
    ids.insert(model.nodes[i].id);
    if (i < worlds.size()) found.emplace_back(worlds[i][3]);
  }
  EXPECT_EQ(ids.size(), number_of(at(at(facts, "counts"), "nodes")));

  std::vector<glm::dvec3> expected;
  for (const JsonValue node : at(at(facts, "scene"), "nodes").elements()) {
    expected.push_back(point_of(at(node, "translation")));
  }
  expect_near(found, expected);
}

// The expected values for skinned meshes are of their positions as stored.
void expect_geometry(const CookedModel& model, JsonValue scene) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  Totals rigid;
  Totals skinned;
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    if (!model.nodes[i].drawn.mesh) continue;
    const auto mesh = find_blob<Mesh>(model, model.nodes[i].drawn.mesh);
    ASSERT_TRUE(check_mesh(mesh));
    const bool has_joints = model.nodes[i].skin.has_value();
    for (const MeshPrimitive primitive : mesh.primitives()) {
      (has_joints ? skinned : rigid).add(mesh, primitive, has_joints ? glm::dmat4(1) : worlds[i]);
    }
  }
  rigid.expect(at(scene, "rigid"));
  skinned.expect(at(scene, "skinned"));
}

void expect_images(const CookedModel& model, JsonValue facts) {
  constexpr std::string_view kFormats[] = {"png", "jpeg", "webp", "ktx2"};
  std::set<std::tuple<std::string_view, double, double>> expected;
  for (const JsonValue image : at(facts, "images").elements()) {
    expected.emplace(at(image, "format").text(), number_of(at(image, "width")), number_of(at(image, "height")));
  }
  for (const baker::CookedAsset& asset : model.assets) {
    if (asset.type != &BlobTraits<Image>::layout) continue;
    const auto image = find_blob<Image>(model, Asset::of(asset.path));
    EXPECT_TRUE(expected.contains({kFormats[static_cast<int>(image.format())], image.width(), image.height()}));
  }
}

TEST(Corpus, EveryModelCooksAsExpectedOrIsRefusedByItsExtension) {
  const char* folder = std::getenv("KILN_CORPUS");
  if (folder == nullptr || !std::filesystem::exists(folder)) GTEST_SKIP() << "KILN_CORPUS does not name the corpus";
  baker::FolderInputs inputs(folder);
  baker::Diagnostics ignored;
  const auto text = baker::SourceText::decode("expected.json", inputs.read("expected.json")->span(), ignored);
  const auto expected = baker::JsonDocument::parse(text.value(), ignored);
  ASSERT_FALSE(expected.value().root().members().empty());

  for (const auto [path, facts] : expected->root().members()) {
    SCOPED_TRACE(path.text());
    baker::Diagnostics diagnostics;
    const std::optional<CookedModel> model = baker::cook_model(std::string(path.text()), {}, inputs, diagnostics);
    std::string reports;
    for (const baker::Diagnostic& diagnostic : diagnostics.all()) reports += to_text(diagnostic);

    const auto unknown = at(facts, "unknownRequired").elements();
    EXPECT_EQ(model.has_value(), unknown.empty()) << reports;
    for (const JsonValue name : unknown) EXPECT_THAT(reports, testing::HasSubstr(std::string(name.text())));
    if (!model) continue;
    expect_nodes(*model, facts);
    expect_images(*model, facts);
    expect_geometry(*model, at(facts, "scene"));
  }
}

}  // namespace
}  // namespace kiln::test
