#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <string>
#include <vector>

#include "fake_server.hpp"
#include "sample_bytes.hpp"
#include "store/store.hpp"
#include "support/temporary_folder.hpp"

namespace kiln::baker::stored {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SharedCache : public testing::Test {
 protected:
  // Each name is a machine, with a local cache of its own. The empty one has none.
  Store open(std::string_view machine = "") {
    options.folder = machine.empty() ? "" : folder / machine;
    return {options, &cancel};
  }

  void answer(const std::string& request, int status) {
    server.set_rule([=](const std::string& arrived) { return arrived.starts_with(request) ? status : 0; });
  }

  void fill(const std::vector<std::string>& contents) {
    Store store = open();
    for (const std::string& content : contents) put(store, content);
    ASSERT_THAT(store.finish(), IsEmpty());
  }

  static void put_with_record(Store& store, std::string_view content) {
    put(store, content);
    store.put_record(Tier::Shared, name_of(content), bytes("record"), std::array{name_of(content)});
  }

  TemporaryFolder folder;
  FakeServer server;
  CacheOptions options{.remote = server.url(), .remote_patience = 60s};
  std::atomic<bool> cancel = false;
};

TEST_F(SharedCache, GivesAnotherMachineWhatOnePutAndThatKeepsIt) {
  Store first = open("first");
  put_with_record(first, "object");
  put(first, "object");
  first.flush();
  Store second = open("second");

  EXPECT_EQ(text(second.get_record(Tier::Shared, name_of("object"))), "record");
  EXPECT_TRUE(has(second, "object"));
  EXPECT_TRUE(has(second, "object"));
  EXPECT_FALSE(has(second, "other"));
  put(second, "object");

  EXPECT_THAT(second.finish(), IsEmpty());
  EXPECT_EQ(server.count("GET object"), 2);
  EXPECT_EQ(server.count("PUT object"), 1);
}

TEST_F(SharedCache, FetchesSideBySideOnlyWhatIsLacking) {
  const std::vector<std::string> contents = {"a", "b", "c", noise(9 << 20, 1), std::string(9 << 20, 'x'), "local"};
  fill(contents);
  std::vector<ContentHash> names = {name_of("absent"), name_of("a")};
  for (const std::string& content : contents) names.push_back(name_of(content));
  Store store = open("machine");
  has(store, "local");

  answer("GET", FakeServer::kHold);
  auto fetching = std::async(std::launch::async, [&] { store.fetch_objects(names); });
  EXPECT_TRUE(server.await_count("GET object", 1 + 4));
  answer("GET", FakeServer::kServe);
  fetching.get();

  // The one that is large as sent is broken off, and fetched again alone.
  EXPECT_EQ(server.count("GET object"), 1 + 6 + 1);
  answer("", 500);
  for (const std::string& content : contents) EXPECT_TRUE(has(store, content));
  EXPECT_THAT(store.finish(), IsEmpty());
}

TEST_F(SharedCache, SharesOnlyWhatTheServerLacksOrHasCutShort) {
  fill({"cut short"});
  server.files.begin()->second.pop_back();
  fill({"there"});
  Store alone({.folder = folder / "machine"}, nullptr);
  Store store = open("machine");
  for (const char* content : {"cut short", "there", "lacking"}) {
    put(alone, content);
    store.share_object(name_of(content));
  }
  store.share_object(name_of("nowhere"));
  store.put_record(Tier::Shared, {1, 1}, bytes("record"), std::array{name_of("nowhere")});

  EXPECT_THAT(store.finish(), IsEmpty());
  EXPECT_EQ(server.count("PUT object"), 2 + 2);
  EXPECT_EQ(server.count("PUT record"), 0);
  Store other = open();
  EXPECT_TRUE(has(other, "cut short") && has(other, "lacking"));
}

TEST_F(SharedCache, SendsARecordOnlyAfterItsObjects) {
  answer("PUT object", FakeServer::kHold);
  Store store = open();
  put_with_record(store, "object");
  store.put_record(Tier::Shared, {1, 1}, bytes("needs nothing"));
  ASSERT_TRUE(server.await_count("PUT record", 1));

  EXPECT_FALSE(store.get_record(Tier::Shared, name_of("object")));
  EXPECT_EQ(server.count("PUT record"), 1);
  answer("", FakeServer::kServe);
  store.flush();
  EXPECT_TRUE(store.get_record(Tier::Shared, name_of("object")));
}

TEST_F(SharedCache, DropsTheRecordsOfAnObjectThatIsRefused) {
  answer("PUT object", 413);
  Store store = open();
  put_with_record(store, "object");
  store.flush();
  store.put_record(Tier::Shared, {1, 1}, bytes("later"), std::array{name_of("object")});

  EXPECT_THAT(store.finish(), ElementsAre(HasSubstr("too large")));
  EXPECT_EQ(server.count("PUT record"), 0);
  EXPECT_TRUE(store.can_write(Tier::Shared));
}

TEST_F(SharedCache, KeepsTheLastOfARecordsVersions) {
  Store store = open();
  for (int version = 0; version <= 50; ++version)
    store.put_record(Tier::Shared, {1, 1}, bytes(std::to_string(version)));
  store.flush();

  EXPECT_EQ(text(store.get_record(Tier::Shared, {1, 1})), "50");
}

TEST_F(SharedCache, ReplacesAnObjectThatItFoundDamaged) {
  const std::string content = noise(300'000, 1);
  fill({content});
  server.files.begin()->second[200'000] ^= 1;
  Store store = open("machine");

  EXPECT_FALSE(store.get_object(name_of(content)));
  put(store, content);

  EXPECT_THAT(store.finish(), ElementsAre(HasSubstr("damaged")));
  Store other = open();
  EXPECT_TRUE(has(other, content));
}

TEST_F(SharedCache, StaysReadableWhenWritesAreRefused) {
  fill({"there"});
  answer("PUT", 403);
  Store store = open();
  put(store, "new");
  store.flush();

  EXPECT_FALSE(store.can_write(Tier::Shared));
  EXPECT_TRUE(has(store, "there"));
  EXPECT_THAT(store.finish(), ElementsAre(HasSubstr("HTTP 403")));
}

TEST_F(SharedCache, RidesOutAPassingFault) {
  fill({"there"});
  server.set_rule([faults = 2](const std::string&) mutable { return faults-- > 0 ? 503 : FakeServer::kServe; });
  Store store = open();

  EXPECT_TRUE(has(store, "there"));
  EXPECT_THAT(store.finish(), IsEmpty());
}

TEST_F(SharedCache, IsGivenUpForGoodOnceItHasHung) {
  answer("", FakeServer::kHold);
  options.remote_patience = 100ms;
  Store store = open("machine");

  EXPECT_FALSE(has(store, "one"));
  EXPECT_FALSE(store.can_read(Tier::Shared));
  EXPECT_FALSE(has(store, "two"));
  EXPECT_TRUE(put(store, "two"));
  EXPECT_THAT(store.finish(), ElementsAre(HasSubstr("too slow")));
  EXPECT_LE(server.count("GET object") + server.count("PUT object"), 1);
}

TEST_F(SharedCache, HoldsWritersBackWhenTheQueueIsFullAndCancellingEndsEveryWait) {
  answer("", FakeServer::kHold);
  Store store = open();
  const std::string record = noise(10 << 20, 1);
  std::atomic<unsigned> queued = 0;
  auto writing = std::async(std::launch::async, [&] {
    for (; queued < 20; ++queued) store.put_record(Tier::Shared, {1, queued}, bytes(record));
    store.flush();
  });
  auto reading = std::async(std::launch::async, [&] { return has(store, "object"); });
  EXPECT_TRUE(server.await_count("PUT record", 4) && server.await_count("GET object", 1));

  EXPECT_EQ(writing.wait_for(300ms), std::future_status::timeout);
  EXPECT_LE(queued, 6U);  // 64 MiB
  cancel = true;
  EXPECT_EQ(writing.wait_for(20s), std::future_status::ready);
  EXPECT_EQ(reading.wait_for(20s), std::future_status::ready);
  EXPECT_THAT(store.finish(), IsEmpty());
}

}  // namespace
}  // namespace kiln::baker::stored
