#include "store/patience.hpp"

#include <gtest/gtest.h>

#include <cstdint>

namespace kiln::baker {
namespace {

// In seconds, or 100 if it lasts. The rates are per second of waiting.
double seconds_until_given_up(std::uint64_t answers, std::uint64_t bytes, double seconds_of_work = 0) {
  Patience patience(Patience::Seconds(4));
  patience.served(1'000'000, 0);  // a good start buys nothing
  int eighths = 0;
  for (; eighths < 800 && !patience.has_run_out(); ++eighths) {
    patience.served(answers / 8, bytes / 8);
    patience.worked(Patience::Seconds(seconds_of_work / 8));
    patience.waited(Patience::Seconds(0.125));
  }
  return eighths / 8.0;
}

TEST(Patience, RunsOutInSecondsWithAServerThatHangsTricklesOrCrawls) {
  EXPECT_EQ(seconds_until_given_up(0, 0), 4);
  EXPECT_LT(seconds_until_given_up(0, 10'000), 4.2);
  EXPECT_LT(seconds_until_given_up(64, 64'000), 5.5);
}

TEST(Patience, LastsWithAServerThatKeepsUpOrIsSeldomWaitedFor) {
  EXPECT_EQ(seconds_until_given_up(520, 0), 100);
  EXPECT_EQ(seconds_until_given_up(0, 1'050'000), 100);
  EXPECT_EQ(seconds_until_given_up(0, 0, 11), 100);
}

TEST(Patience, OutlastsASuspendedProcess) {
  Patience patience(Patience::Seconds(4));
  patience.waited(Patience::Seconds(3600));
  EXPECT_FALSE(patience.has_run_out());
}

}  // namespace
}  // namespace kiln::baker
