#include "base/soundness.hpp"
#include "base/cycles.hpp"

#include <gtest/gtest.h>

#include <deque>

#include "cook/cooked_model.hpp"
#include "graph/record.hpp"
#include "graph/wait.hpp"

namespace kiln::baker {
namespace {

template <class T, class... Written>
bool decodes_as(const Written&... written) {
  return decoded<T>(encoded(written...)).has_value();
}

TEST(Decoding, RefusesBoolsAndEnumsOutOfRangeAlsoInLists) {
  using Numbers = std::vector<std::uint8_t>;
  EXPECT_TRUE(decodes_as<bool>(std::uint8_t{1}));
  EXPECT_FALSE(decodes_as<bool>(std::uint8_t{2}));
  EXPECT_TRUE(decodes_as<std::vector<Look>>(Numbers{0, 3}));
  EXPECT_FALSE(decodes_as<std::vector<Look>>(Numbers{0, 4}));
  EXPECT_FALSE(decodes_as<Severity>(-1));
}

TEST(Decoding, AsksEachPartWhetherItIsSound) {
  EXPECT_TRUE(decodes_as<CookSettings>(CookSettings{.mesh = {.lods = 8}}));
  EXPECT_FALSE(decodes_as<CookSettings>(CookSettings{.mesh = {.lods = 9}}));
  EXPECT_FALSE(decodes_as<StepRecord>(StepRecord{.dependencies = {{.wave = 1}, {.wave = 0}}}));
}

TEST(Decoding, RefusesAListThatWouldTakeFarMoreMemoryThanItsBytes) {
  EXPECT_TRUE(decodes_as<std::vector<std::string>>(std::string(1000, '\0')));
  EXPECT_FALSE(decodes_as<std::vector<std::string>>(std::string(8 << 20, '\0')));
}

TEST(Soundness, AModelsNodesAreDepthFirst) {
  const auto with_parents = [](std::int32_t of_c, std::int32_t of_d) {
    return CookedModel{
        .nodes = {{.id = "a"}, {.id = "b", .parent = 0}, {.id = "c", .parent = of_c}, {.id = "d", .parent = of_d}},
        .by_id = {0, 1, 2, 3}};
  };
  EXPECT_TRUE(with_parents(1, 0).is_sound());
  EXPECT_FALSE(with_parents(0, 1).is_sound());
  EXPECT_FALSE(with_parents(3, 2).is_sound());
}

TEST(Soundness, ParentsMayComeLaterButFormNoCycle) {
  const auto is_forest = [](const std::vector<std::uint32_t>& parents) {
    return is_acyclic(4, [&](std::uint32_t number) { return parents[number]; });
  };
  EXPECT_TRUE(is_forest({UINT32_MAX, 3, 0, 2}));
  EXPECT_FALSE(is_forest({UINT32_MAX, 3, 3, 2}));
}

TEST(Waits, MayJoinButNeitherCloseACycleNorGoOnWithoutEnd) {
  std::mutex mutex;
  std::vector<Waiters> steps(1000);
  std::deque<Wait> waits;
  waits.emplace_back(mutex, nullptr, steps[0]);
  waits.emplace_back(mutex, steps.data(), steps[1]);
  waits.emplace_back(mutex, steps.data(), steps[2]);
  waits.emplace_back(mutex, &steps[1], steps[2]);

  EXPECT_THROW(waits.emplace_back(mutex, &steps[2], steps[1]), Undecodable);
  const auto chain = [&] {
    for (std::size_t step = 3; step < steps.size(); ++step) waits.emplace_back(mutex, &steps[step - 1], steps[step]);
  };
  EXPECT_THROW(chain(), Undecodable);
  EXPECT_GT(waits.size(), 128U);  // as deep as prefabs may nest
}

}  // namespace
}  // namespace kiln::baker
