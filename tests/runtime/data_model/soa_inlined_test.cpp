// A function that takes an (soa) component as a struct touches only the columns of the fields that it uses, provided
// that the optimiser has seen it.
#include "runtime/game_project.hpp"

namespace kiln::test {
namespace {

using game::Fat;

class InlinedSoa : public testing::Test {
 protected:
#if !defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  void SetUp() override { GTEST_SKIP() << "this needs an optimised build"; }
#endif

  // The bytes of `h` are "OKAY".
  GameProject project{crowd(1024, [](int) { return R"("Fat": {"h": 3.40046707e+15})"; })};
};

TEST_F(InlinedSoa, WritingOneFieldOfSixteenPromotesOnlyItsColumn) {
  TestScene scene = project.load();
  scene.world.each([](Fat& fat) { fat.c += fat.p; });
  EXPECT_EQ(private_bytes(scene.world), 1024 * sizeof(float));
  EXPECT_EQ(scene.world.get<Fat>(scene.entity("e1000"))->c, 16);
}

struct Swelling : Aspect {
  Fat& fat;
  void swell() const { fat.a = fat.b = 2; }
};

TEST_F(InlinedSoa, SoDoesWritingThroughAnAspect) {
  TestScene scene = project.load();
  scene.world.each([](Swelling swelling) { swelling.swell(); });
  EXPECT_EQ(private_bytes(scene.world), 2 * 1024 * sizeof(float));
  EXPECT_EQ(scene.world.get<Fat>(scene.entity("e1000"))->b, 2);
}

// Reading a column checks its checksum, so damage shows which are read.
TEST_F(InlinedSoa, ReadingOneFieldReadsNoOtherColumn) {
  const std::string section = project.bake_and_open().sections(kScene).at(0).file;
  const auto output = std::make_shared<MemoryFiles>(project.output());
  std::string& bytes = output->files[section];
  bytes.replace(bytes.find("OKAY"), 4, "OKAZ");
  TestScene scene(value_of(Content::open(output)), kScene);

  float total = 0;
  EXPECT_TRUE(succeeded(scene.world.each([&](const Fat& fat) { total += fat.p; })));
  EXPECT_EQ(total, 16 * 1024);
  EXPECT_FALSE(scene.world.each([&](const Fat& fat) { total += fat.h; }));
}

}  // namespace
}  // namespace kiln::test
