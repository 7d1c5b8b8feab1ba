#include <gtest/gtest.h>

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

std::vector<Target> every_target() {
  std::vector<Target> targets;
  for (const Target* target : all_targets()) targets.push_back(*target);
  return targets;
}

INSTANTIATE_TEST_SUITE_P(Readers, FuzzTarget, testing::ValuesIn(every_target()), testing::PrintToStringParamName());

}  // namespace
}  // namespace kiln::fuzz
