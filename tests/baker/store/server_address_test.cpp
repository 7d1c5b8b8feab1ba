#include "store/server_address.hpp"

#include <gtest/gtest.h>

namespace kiln::baker {
namespace {

TEST(ServerAddress, PutsThePathBetweenPrefixAndQuery) {
  EXPECT_EQ(parse_server_address("http://host", "")->url_of("a/b"), "http://host/a/b");
  EXPECT_EQ(parse_server_address("HTTPS://[::1]:8/game//\n", "")->url_of("a"), "HTTPS://[::1]:8/game/a");
  EXPECT_EQ(parse_server_address("https://me:pw@host/x/?sig=1/2", "")->url_of("a"), "https://me:pw@host/x/a?sig=1/2");
}

TEST(ServerAddress, ShowsNoSecret) {
  EXPECT_EQ(parse_server_address("https://me:se@cret@host:8/x?sig=secret", "secret")->shown, "https://host:8/x");
}

TEST(ServerAddress, RefusesWhatIsNoHttpUrlWithoutQuotingIt) {
  for (const char* url : {"secret", "secret:80/x", "file:///secret", "ftp://secret", "http://", "http:///secret",
                          "http://:80/secret", "http://me:secret", "http://me:12/secret@host",
                          "http://me:1#secret@host", "http://host/a secret", "http://host/\r\nsecret: 1"}) {
    const auto address = parse_server_address(url, "");
    ASSERT_FALSE(address) << url;
    EXPECT_EQ(address.error().message.find("secret"), std::string::npos);
  }
}

TEST(ServerAddress, TrimsATokenButRefusesALineBreakWithinIt) {
  EXPECT_EQ(parse_server_address("http://host", " abc\r\n")->token, "abc");
  EXPECT_FALSE(parse_server_address("http://host", "abc\nX-Other: 1"));
}

}  // namespace
}  // namespace kiln::baker
