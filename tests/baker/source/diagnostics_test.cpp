#include "source/diagnostics.hpp"

#include <gtest/gtest.h>

namespace kiln::baker {
namespace {

TEST(Diagnostics, WarningsAreKeptButNotCountedAsErrors) {
  Diagnostics first;
  first.warning({.file = "a"}, "odd");
  Diagnostics second;
  second.error({.file = "b"}, "wrong");

  first.merge(second);

  EXPECT_EQ(first.error_count(), 1U);
  ASSERT_EQ(first.all().size(), 2U);
  EXPECT_EQ(first.all()[1].message, "wrong");
}

}  // namespace
}  // namespace kiln::baker
