#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "fuzz/file_map.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {

// GoogleTest would print its address into the test's name.
std::ostream& operator<<(std::ostream& stream, const Target& target) {
  return stream << target.name;
}

namespace {

class FuzzTarget : public testing::TestWithParam<Target> {};

TEST_P(FuzzTarget, TakesItsSeedsAllTheWayAndSurvivesMutationsAndPastFaults) {
  const Target& target = GetParam();
  const std::vector<std::string> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t index = 0; index < seeds.size(); ++index) EXPECT_TRUE(target.run(seeds[index])) << "seed " << index;
  EXPECT_FALSE(target.run(""));

  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::string input = seeds[random() % seeds.size()];
    const std::size_t at = random() % input.size();
    input[at] = static_cast<char>(input[at] ^ 1 << random() % 8);
    EXPECT_NO_THROW(target.run(input)) << "round " << round;
  }

  const std::filesystem::path folder = std::filesystem::path(KILN_FUZZ_FOLDER) / "regressions" / target.name;
  if (!exists(folder)) return;
  for (const auto& [name, input] : read_folder(folder)) EXPECT_NO_THROW(target.run(input)) << name;
}

TEST(FuzzRegressions, EachFolderNamesATarget) {
  for (const auto& folder : std::filesystem::directory_iterator(KILN_FUZZ_FOLDER "/regressions")) {
    const std::string name = folder.path().filename();
    EXPECT_EQ(std::ranges::count(all_targets(), name, &Target::name), 1) << name;
  }
}

// They choose a part of the cache by its position, which a new step or payload would shift.
TEST(FuzzRegressions, ThoseOfTheCacheReplaceThePartsThatTheyWereMadeFrom) {
  const std::map<std::string, std::size_t> sizes = {{"bool-of-112", 599},
                                                    {"mesh-that-is-no-blob", 2080},
                                                    {"row-that-is-its-own-parent", 323},
                                                    {"step-that-needs-its-scene", 599}};
  const std::vector<std::string> seeds = kCacheEntry.seeds();
  for (const auto& [name, input] : read_folder(KILN_FUZZ_FOLDER "/regressions/cache_entry")) {
    const auto seed = std::ranges::find(seeds, input[0], [](const std::string& one) { return one[0]; });
    ASSERT_NE(seed, seeds.end()) << name;
    EXPECT_EQ(seed->size() - 2, sizes.at(name)) << name;
  }
}

std::vector<Target> every_target() {
  std::vector<Target> targets;
  for (const Target* target : all_targets()) targets.push_back(*target);
  return targets;
}

INSTANTIATE_TEST_SUITE_P(Readers, FuzzTarget, testing::ValuesIn(every_target()), testing::PrintToStringParamName());

}  // namespace
}  // namespace kiln::fuzz
