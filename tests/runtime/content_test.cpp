#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "game_project.hpp"
#include "kiln/components.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"

namespace kiln::test {
namespace {

using testing::HasSubstr;

TEST(Content, SaysWhatIsMissing) {
  GameProject project(scorers(1));
  const Result<Content> unbaked = Content::open(project.root().string());
  ASSERT_FALSE(unbaked);
  EXPECT_EQ(unbaked.error().code, ErrorCode::NotFound);
  EXPECT_THAT(unbaked.error().message, HasSubstr("catalog.kiln"));

  const Content content = project.bake_and_open();
  EXPECT_THAT(World().load(content, "b.scene.json").error().message, HasSubstr("no scene \"b.scene.json\""));
  EXPECT_EQ(content.bytes(Asset::of("absent.png")).error().code, ErrorCode::NotFound);
}

TEST(Content, ASceneWithNoEntitiesLoads) {
  GameProject project("");
  TestScene scene = project.load();
  EXPECT_EQ(scene.world.entity_count(), 0);
  EXPECT_TRUE(scene.content.verify().empty());
}

class Blobs : public testing::Test {
 protected:
  static TestScene two_equal_models() {
    GameProject project(R"("a": {"from": "a.gltf"}, "b": {"from": "b.gltf"})");
    project.write("a.gltf", kTriangle);
    project.write("b.gltf", kTriangle);
    project.bake_and_open();
    return {value_of(Content::open(std::make_shared<MemoryFiles>(project.output()))), kScene};
  }

  TestScene scene = two_equal_models();
  Asset mesh = scene.get<MeshInstance>("a").mesh;
};

TEST_F(Blobs, AreReadThroughTheirTypeAndOutliveTheirContent) {
  const Blob<Mesh> blob = value_of(two_equal_models().content.blob<Mesh>(mesh));
  EXPECT_EQ(blob->bounds_max(), Vec3(1, 1, 0));
  ASSERT_EQ(blob->primitives().size(), 1);
  EXPECT_EQ(blob->primitives()[0].vertex_count(), 3);
}

TEST_F(Blobs, WithEqualContentShareOneCopy) {
  const Blob<Mesh> first = value_of(scene.content.blob<Mesh>(mesh));
  const Blob<Mesh> second = value_of(scene.content.blob<Mesh>(scene.get<MeshInstance>("b").mesh));
  EXPECT_EQ(first->primitives()[0].vertices().data(), second->primitives()[0].vertices().data());
}

TEST_F(Blobs, OfAnotherTypeAreRefused) {
  const Result<Blob<Material>> material = scene.content.blob<Material>(mesh);
  ASSERT_FALSE(material);
  EXPECT_EQ(material.error().code, ErrorCode::Incompatible);
  EXPECT_THAT(material.error().message, HasSubstr("is kiln.Mesh, not kiln.Material"));
}

}  // namespace
}  // namespace kiln::test
