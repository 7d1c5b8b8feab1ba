// Normals and tangents.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <map>

#include "baker/cook/mesh/test_mesh.hpp"

namespace kiln::test {
namespace {

using baker::PrimitiveMode;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Pointwise;

auto is_about(const Floats& expected) {
  return Pointwise(FloatNear(1e-6F), expected);
}

baker::RawAttribute right_triangle(float size = 1) {
  return raw_floats("POSITION", 3, {0, 0, 0, size, 0, 0, 0, size, 0});
}

// The values of an attribute at the corners that are in one place.
std::vector<Floats> values_at(const CookedMesh& cooked, std::string_view semantic, const Floats& position) {
  const std::vector<Floats> positions = cooked.drawn("POSITION");
  const std::vector<Floats> all = cooked.drawn(semantic);
  std::vector<Floats> found;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (positions[i] == position) found.push_back(all[i]);
  }
  std::ranges::sort(found);
  return found;
}

TEST(MeshNormals, TrianglesWithoutThemAreFlatAndLoseTheirTangents) {
  const CookedMesh cooked(raw_primitive({raw_floats("POSITION", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1}),
                                         raw_floats("TANGENT", 4, Floats(20, 1))},
                                        {0, 1, 2, 2, 1, 3, 0, 3, 4}));

  const float half = std::sqrt(0.5F);
  EXPECT_THAT(values_at(cooked, "NORMAL", {0, 0, 0}), ElementsAre(is_about({0, 0, 1}), is_about({half, -half, 0})));
  EXPECT_EQ(cooked.primitive().vertex_count(), 4 + 3);
  EXPECT_THAT(cooked.drawn("TANGENT"), IsEmpty());
}

TEST(MeshNormals, LinesGetNone) {
  EXPECT_THAT(CookedMesh(raw_primitive({right_triangle()}, {}, PrimitiveMode::LineLoop)).drawn("NORMAL"), IsEmpty());
}

TEST(MeshNormals, HugeTinyAndCollapsedTrianglesGetUnitVectors) {
  for (const float size : {1e38F, 1e-44F, 0.0F}) {
    const CookedMesh cooked(raw_primitive({right_triangle(size), raw_floats("TEXCOORD_0", 2, {0, 1, 1, 1, 0, 0})}),
                            {.lods = 2, .tangents = true});

    EXPECT_THAT(cooked.drawn("NORMAL"), Each(size > 0 ? Floats{0, 0, 1} : Floats{0, 1, 0}));
    EXPECT_THAT(cooked.drawn("TANGENT"), ElementsAre(Floats{1, 0, 0, 1}, Floats{1, 0, 0, 1}, Floats{1, 0, 0, 1}));
  }
}

TEST(MeshNormals, ThoseOfTheWrongLengthAreMendedAndTheOthersKept) {
  const CookedMesh cooked(
      raw_primitive({right_triangle(), raw_floats("NORMAL", 3, {0, 0, 0, 3, 0, 4, 0, 0.6F, 0.8001F}),
                     raw_floats("TANGENT", 4, {0, 0, 0, 0, 0, 2, 0, -0.5F, 1, 0, 0, 7})}));

  EXPECT_THAT(cooked.drawn("NORMAL"), ElementsAre(Floats{0, 0, 1}, Floats{0.6F, 0, 0.8F}, Floats{0, 0.6F, 0.8001F}));
  EXPECT_THAT(cooked.drawn("TANGENT"), ElementsAre(Floats{1, 0, 0, 1}, Floats{0, 1, 0, -1}, Floats{1, 0, 0, 1}));
}

TEST(MeshNormals, FlatOnesAndTheirTangentsTurnWithAMorphTarget) {
  baker::RawPrimitive raw = raw_primitive({right_triangle(), raw_floats("TEXCOORD_0", 2, {0, 1, 1, 1, 0, 0})});
  raw.morph_targets = {{}, {raw_floats("POSITION", 3, {0, 0, 0, -1, 0, -1, 0, 0, 0})}};  // a quarter turn about y

  const CookedMesh cooked(raw, {.tangents = true});

  EXPECT_EQ(cooked.drawn_offsets("NORMAL", 1), std::vector(3, Floats{1, 0, -1}));
  EXPECT_EQ(cooked.drawn_offsets("TANGENT", 1), std::vector(3, Floats{-1, 0, -1}));
  EXPECT_THAT(cooked.drawn_offsets("NORMAL", 0), IsEmpty());
}

TEST(MeshTangents, AreMadeOnlyWhereAskedForFromTheSetThatIsNamed) {
  baker::RawPrimitive raw = raw_primitive({right_triangle(), raw_floats("TEXCOORD_0", 2, {0, 1, 1, 1, 0, 0}),
                                           raw_floats("TEXCOORD_1", 2, {0, 0, 0, 1, 1, 0})});
  EXPECT_THAT(CookedMesh(raw).drawn("TANGENT"), IsEmpty());

  raw.tangent_uv_set = 2;
  EXPECT_THAT(CookedMesh(raw).drawn("TANGENT"), IsEmpty());

  raw.tangent_uv_set = 1;
  EXPECT_EQ(CookedMesh(raw, {.tangents = true}).drawn("TANGENT"), std::vector(3, Floats{0, 1, 0, 1}));
}

TEST(MeshTangents, GivenOnesStay) {
  const CookedMesh cooked(raw_primitive({right_triangle(), raw_floats("TEXCOORD_0", 2, {0, 1, 1, 1, 0, 0}),
                                         raw_floats("NORMAL", 3, {0, 0, 1, 0, 0, 1, 0, 0, 1}),
                                         raw_floats("TANGENT", 4, {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1})}),
                          {.tangents = true});

  EXPECT_EQ(cooked.drawn("TANGENT"), std::vector(3, Floats{0, 1, 0, -1}));
}

TEST(MeshTangents, VerticesSplitWhereTheTextureIsMirrored) {
  const CookedMesh cooked(raw_primitive({raw_floats("POSITION", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0}),
                                         raw_floats("TEXCOORD_0", 2, {0, 1, 1, 1, 0, 0, 1, 1})},
                                        {0, 1, 2, 0, 2, 3}),
                          {.tangents = true});

  EXPECT_THAT(values_at(cooked, "TANGENT", {0, 0, 0}), ElementsAre(Floats{-1, 0, 0, -1}, Floats{1, 0, 0, 1}));
  EXPECT_EQ(cooked.primitive().vertex_count(), 6);
}

TEST(MeshTangents, NeighboursCountByTheirAngles) {
  // At the origin, u rises along (1, 0) in a corner of 90 degrees, and along (1, 1) in one of 45.
  const CookedMesh cooked(raw_primitive({raw_floats("POSITION", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 1, 0}),
                                         raw_floats("TEXCOORD_0", 2, {0, 0, 1, 0, 0, -1, -1, -2})},
                                        {0, 1, 2, 0, 2, 3}),
                          {.tangents = true});

  const Vec2 mean = glm::normalize(2.0F * Vec2(1, 0) + Vec2(std::sqrt(0.5F)));
  EXPECT_THAT(values_at(cooked, "TANGENT", {0, 0, 0}),
              ElementsAre(is_about({mean.x, mean.y, 0, 1}), is_about({mean.x, mean.y, 0, 1})));
}

// By the position, normal and coordinates of each corner and the next. Where the texture is collapsed, any would do.
std::map<Floats, Vec4> tangents_by_corner(const CookedMesh& cooked) {
  const std::array keys = {cooked.drawn("POSITION"), cooked.drawn("NORMAL"), cooked.drawn("TEXCOORD_0")};
  const std::vector<Floats> tangents = cooked.drawn("TANGENT");
  std::map<Floats, Vec4> found;
  for (std::size_t i = 0; i < tangents.size(); ++i) {
    const Floats* uv = &keys[2][i / 3 * 3];
    const float area = (uv[1][0] - uv[0][0]) * (uv[2][1] - uv[0][1]) - (uv[1][1] - uv[0][1]) * (uv[2][0] - uv[0][0]);
    if (std::abs(area) < 1e-6F) continue;
    Floats key;
    for (const std::vector<Floats>& values : keys) {
      for (const std::size_t at : {i, i / 3 * 3 + (i + 1) % 3})
        key.insert(key.end(), values[at].begin(), values[at].end());
    }
    found[key] = {tangents[i][0], tangents[i][1], tangents[i][2], tangents[i][3]};
  }
  return found;
}

// The kit's were made before its quads were cut into triangles, so not all can agree. tests/cli/test_meshes.py has
// Blender make them from the same triangles.
TEST(MeshTangents, AgreeWithThoseThatBlenderExported) {
  for (const auto& [path, share] : {std::pair{"samples/irradiance-room/IrradianceVolumeExample.glb", 0.999},
                                    {"kits/kaykit-dungeon/chest.glb", 0.9},
                                    {"kits/kaykit-dungeon/wall_doorway.glb", 0.8}}) {
    SCOPED_TRACE(path);
    const auto meshes = corpus_meshes(path);
    if (!meshes) GTEST_SKIP() << "KILN_CORPUS does not name the corpus";
    double corners = 0;
    double agreeing = 0;
    for (const baker::RawMesh& mesh : *meshes) {
      for (baker::RawPrimitive raw : mesh.primitives) {
        const std::map<Floats, Vec4> blenders = tangents_by_corner(CookedMesh(raw));
        std::erase_if(raw.attributes, [](const baker::RawAttribute& each) { return each.semantic == "TANGENT"; });
        for (const auto& [corner, ours] : tangents_by_corner(CookedMesh(raw, {.tangents = true}))) {
          if (!blenders.contains(corner)) continue;
          ++corners;
          if (glm::distance(ours, blenders.at(corner)) < 0.01745F) ++agreeing;  // a degree
        }
      }
    }
    EXPECT_GT(agreeing, share * corners);
  }
}

}  // namespace
}  // namespace kiln::test
