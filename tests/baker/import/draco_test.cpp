#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "baker/import/test_model.hpp"
#include "import/import_model.hpp"

namespace kiln::test {
namespace {

// A square of side 2, as two triangles.
std::string draco_square(int method) {
  const float corners[4][3] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners[0], corners[1], corners[2]);
  builder.SetAttributeValuesForFace(positions, draco::FaceIndex(1), corners[0], corners[2], corners[3]);
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

// The accessor's count is wrong, as some encoders leave it.
std::string draco_members(std::size_t size, std::string_view type = "VEC3", int id = 0) {
  return fmt::format(R"("extensionsRequired": ["KHR_draco_mesh_compression"],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}},
        "extensions": {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": {}}}}}}}}}]}}],
      "accessors": [{{"componentType": 5126, "count": 6, "type": "{}"}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {}}}])",
                     id, type, size);
}

TEST(Draco, BothEncodingsGiveTheTrianglesWhateverTheAccessorCounts) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    TestModel model;
    const std::string packed = draco_square(method);
    ASSERT_TRUE(model.cook(draco_members(packed.size()), packed));
    const baker::RawPrimitive square =
        baker::import_model("m.gltf", model.inputs, model.diagnostics).value().meshes.at(0).primitives.at(0);

    const std::vector<float> xyz = baker::to_floats(square.attributes.at(0).values);
    ASSERT_EQ(xyz.size(), 12U);
    ASSERT_EQ(square.indices.size(), 6U);
    for (const std::size_t first : {0, 3}) {
      const auto at = [&](std::size_t corner, std::size_t axis) {
        return xyz.at(std::size_t{3} * square.indices[first + corner] + axis);
      };
      EXPECT_EQ((at(1, 0) - at(0, 0)) * (at(2, 1) - at(0, 1)) - (at(1, 1) - at(0, 1)) * (at(2, 0) - at(0, 0)), 4);
    }
  }
}

TEST(Draco, EveryTruncationIsAnErrorAtThePrimitive) {
  const std::string packed = draco_square(draco::MESH_EDGEBREAKER_ENCODING);
  for (std::size_t size = 0; size < packed.size(); ++size) {
    TestModel model;
    EXPECT_FALSE(model.cook(draco_members(size), packed)) << size;
    EXPECT_THAT(model.reports(),
                testing::ElementsAre(testing::HasSubstr("meshes[0].primitives[0].extensions.KHR_draco")));
  }
}

TEST(Draco, AHeaderThatClaimsBillionsOfFacesIsRefusedByTheLimit) {
  std::string packed = draco_square(draco::MESH_SEQUENTIAL_ENCODING);
  packed.replace(11, 1, "\xFF\xFF\xFF\xFF\x07");
  TestModel model;

  EXPECT_FALSE(model.cook(draco_members(packed.size()), packed));
  EXPECT_THAT(model.reports(), testing::ElementsAre(testing::HasSubstr("more than the limit of 256 MiB")));
}

TEST(Draco, AnAttributeMustBeInTheStreamAndFitItsAccessor) {
  const std::string packed = draco_square(draco::MESH_EDGEBREAKER_ENCODING);
  for (const std::string& members : {draco_members(packed.size(), "VEC3", 5), draco_members(packed.size(), "VEC4")}) {
    TestModel model;
    EXPECT_FALSE(model.cook(members, packed));
    EXPECT_THAT(model.reports(),
                testing::ElementsAre(testing::HasSubstr("attributes.POSITION: the Draco data has no attribute")));
  }
}

}  // namespace
}  // namespace kiln::test
