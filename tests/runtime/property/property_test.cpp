// Random operations on a loaded world, beside a reference model. For a longer search, set KILN_PROPERTY_ROUNDS to the
// number of seeds that each of these tests is to try.
#include <gtest/gtest.h>

#include <cstdlib>

#include "operations.hpp"

namespace kiln::test {
namespace {

constexpr unsigned kSeedsAtATime = 8;
constexpr int kSteps = 400;

void run_seed(unsigned seed) {
  Operations operations(seed);
  for (int step = 1; step <= kSteps; ++step) {
    operations.step();
    if (step % 20 == 0 && !testing::Test::HasFailure()) operations.compare_everything();
    ASSERT_FALSE(testing::Test::HasFailure()) << "with seed " << seed << " at step " << step << ", after:\n"
                                              << operations.history();
  }
  SCOPED_TRACE(testing::Message() << "with seed " << seed);
  operations.empty_the_world();
}

using RandomOperations = testing::TestWithParam<unsigned>;
INSTANTIATE_TEST_SUITE_P(Seeds, RandomOperations, testing::Range(0U, kSeedsAtATime), testing::PrintToStringParamName());

TEST_P(RandomOperations, LeaveTheWorldAsTheModel) {
  const char* wanted = std::getenv("KILN_PROPERTY_ROUNDS");
  const unsigned rounds = wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 1;
  for (unsigned round = 0; round < rounds && !HasFailure(); ++round) run_seed(GetParam() + round * kSeedsAtATime);
}

}  // namespace
}  // namespace kiln::test
