// The sample has a blob of every type. runtime/damage_test.cpp does the same for catalogs and sections.
#include <gtest/gtest.h>

#include <set>

#include "fuzz/sample.hpp"

namespace kiln::fuzz {
namespace {

TEST(BlobsOfEveryType, AreRefusedWhenCutAndFailVerificationWithAnyByteFlipped) {
  std::set<std::string_view> types;
  for (const AssetInfo& asset : sample_content().assets()) {
    types.insert(asset.type);
    FileMap output = sample_output();
    std::string& blob = output.at(asset.file);
    const std::string whole = blob;
    for (std::size_t at = 0; at < whole.size(); ++at) {
      blob = whole.substr(0, at);
      ASSERT_FALSE(Content::open(serve(output), Checksums::Trust)->bytes(asset.id)) << asset.path << " cut to " << at;
      blob = whole;
      blob[at] = static_cast<char>(blob[at] ^ 1 << at % 8);
      ASSERT_EQ(Content::open(serve(output), Checksums::Trust)->verify().size(), 1) << asset.path << " at " << at;
    }
  }
  EXPECT_EQ(types,
            (std::set<std::string_view>{"", "game.Loot", "kiln.Clip", "kiln.ClipList", "kiln.Image", "kiln.Material",
                                        "kiln.MaterialList", "kiln.Mesh", "kiln.Scene", "kiln.Skeleton"}));
}

TEST(BakedFiles, FailVerificationWithAByteMore) {
  ASSERT_TRUE(sample_content().verify().empty());
  for (const auto& [name, bytes] : sample_output()) {
    FileMap output = sample_output();
    output.at(name) += '\0';
    const Result<Content> content = Content::open(serve(output), Checksums::Trust);
    EXPECT_TRUE(!content || !content->verify().empty()) << name;
  }
}

}  // namespace
}  // namespace kiln::fuzz
