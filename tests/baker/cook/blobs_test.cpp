#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "baker/cook/find_blob.hpp"
#include "baker/import/test_model.hpp"

namespace kiln::test {
namespace {

using namespace std::string_literals;
using baker::CookedModel;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;

constexpr char kTriangle[] = R"("accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                                "bufferViews": [{"buffer": 0, "byteLength": 36}], )";

std::vector<std::string> paths_of(const CookedModel& model) {
  std::vector<std::string> paths;
  paths.reserve(model.assets.size());
  for (const baker::CookedAsset& asset : model.assets) {
    if (Asset::of(asset.path) != model.skeleton) paths.push_back(asset.path);
  }
  return paths;
}

TEST(CookModel, OnlyMixedMaterialsNeedAListAndEqualGeometryIsEqualBytes) {
  TestModel files;
  const CookedModel model = files
                                .cook(kTriangle + R"("materials": [{"name": "Red"}], "meshes": [
      {"name": "Same", "primitives": [{"attributes": {"POSITION": 0}, "material": 0},
                                      {"attributes": {"POSITION": 0}, "material": 0}]},
      {"name": "Mixed", "primitives": [{"attributes": {"POSITION": 0}}, {"attributes": {}},
                                       {"attributes": {"POSITION": 0}, "material": 0}]},
      {"name": "Empty"}], "nodes": [{"mesh": 0}, {"mesh": 1}, {"mesh": 2}])"s,
                                      triangle_bytes())
                                .value();

  const Asset red = Asset::of("m.gltf#material:Red");
  EXPECT_THAT(paths_of(model),
              ElementsAre("m.gltf#material:Red", "m.gltf#mesh:Same", "m.gltf#mesh:Mixed", "m.gltf#materials:Mixed"));
  EXPECT_EQ(model.nodes[0].drawn.material, red);
  EXPECT_THAT(find_blob<MaterialList>(model, model.nodes[1].drawn.material).materials(), ElementsAre(Asset(), red));
  EXPECT_THAT(find_asset(model, model.nodes[1].drawn.material).needs, ElementsAre(red));
  EXPECT_EQ(find_asset(model, model.nodes[0].drawn.mesh).bytes.load().text(),
            find_asset(model, model.nodes[1].drawn.mesh).bytes.load().text());
  EXPECT_FALSE(model.nodes[2].drawn.mesh);
  EXPECT_THAT(files.reports(), ElementsAre(HasSubstr("warning: meshes[1].primitives[1]: it has no POSITION")));
}

TEST(CookModel, AVolumesLengthsFollowTheImportScaleAndMayBeLargeWholeNumbers) {
  TestModel files;
  files.settings.mesh.scale = 2;
  const CookedModel model = files
                                .cook(R"("materials": [{"name": "Glass", "extensions": {"KHR_materials_volume":
                                          {"thicknessFactor": 0.25, "attenuationDistance": 8589934592}}}])")
                                .value();

  const MaterialVolume volume = find_blob<Material>(model, Asset::of("m.gltf#material:Glass")).volume();
  EXPECT_EQ(volume.thickness(), 0.5F);
  EXPECT_EQ(volume.attenuation_distance(), 0x1p34F);
}

TEST(CookModel, RepeatedAssetNamesFollowTheirContent) {
  const std::string rough = R"({"name": "Paint"})";
  const std::string smooth = R"({"name": "Paint", "pbrMetallicRoughness": {"roughnessFactor": 0}})";

  const auto paths = paths_of(TestModel().cook(R"("materials": [)" + rough + "," + smooth + "]").value());
  const auto swapped = paths_of(TestModel().cook(R"("materials": [)" + smooth + "," + rough + "]").value());

  ASSERT_THAT(paths, ElementsAre(MatchesRegex("m.gltf#material:Paint#.{6}"), testing::Ne(paths.at(0))));
  EXPECT_THAT(swapped, ElementsAre(paths[1], paths[0]));
}

}  // namespace
}  // namespace kiln::test
