#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "kiln/baker/cache.hpp"
#include "sample_bytes.hpp"
#include "store/store.hpp"
#include "support/temporary_folder.hpp"

namespace kiln::baker::stored {
namespace {

namespace fs = std::filesystem;

class LocalCache : public testing::Test {
 protected:
  Store open(std::uint64_t max_size = kDefaultCacheSize) { return {{.folder = cache, .max_size = max_size}, &cancel}; }

  fs::path file_of(std::string_view content) const {
    const std::string digits = name_of(content).hex();
    return cache / "entries-v1" / digits.substr(0, 2) / (digits + ".object");
  }

  static void age(const fs::path& path, int hours) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
  }

  TemporaryFolder folder;
  fs::path cache = folder / "cache";
  std::atomic<bool> cancel = false;
};

TEST_F(LocalCache, KeepsObjectsAndTheLatestRecordForLaterStores) {
  {
    Store store = open();
    EXPECT_TRUE(put(store, "object"));
    store.put_record(Tier::Local, name_of("object"), bytes("old"));
    store.put_record(Tier::Local, name_of("object"), bytes("new"));
    EXPECT_THAT(store.finish(), testing::IsEmpty());
  }
  Store store = open();
  EXPECT_TRUE(has(store, "object"));
  EXPECT_EQ(text(store.get_record(Tier::Local, name_of("object"))), "new");
  EXPECT_FALSE(store.get_object(name_of("other")));
  EXPECT_EQ(cache_stats(cache)->entries, 2U);
  EXPECT_EQ(cache_stats(cache)->unpacked_size, 9U);
  EXPECT_THAT(folder.read("cache/entries-v1/CACHEDIR.TAG"),
              testing::StartsWith("Signature: 8a477f597d28d172789f06886806bc55"));
}

TEST_F(LocalCache, IsNotCreatedByReadingCountingOrTrimming) {
  Store store = open();
  EXPECT_FALSE(has(store, "object"));
  EXPECT_THAT(store.finish(), testing::IsEmpty());
  EXPECT_EQ(cache_stats(cache)->entries, 0U);
  EXPECT_EQ(trim_cache(cache, 0)->entries, 0U);
  EXPECT_FALSE(fs::exists(cache));
}

TEST_F(LocalCache, MissesWhateverIsInAnEntrysPlaceAndRepairsIt) {
  Store store = open();
  const std::string content = noise(5000, 1);
  const fs::path path = file_of(content);
  put(store, content);
  put(store, "other");
  folder.write("precious", "mine");
  const std::vector<std::function<void()>> damages = {
      [&] { fs::resize_file(path, 0); },
      [&] { fs::resize_file(path, 4000); },
      [&] { fs::resize_file(path, std::uint64_t{64} << 30); },
      [&] { std::fstream(path).seekp(3000) << "flipped"; },
      [&] { fs::copy_file(file_of("other"), path, fs::copy_options::overwrite_existing); },
      [&] { fs::remove(path), fs::create_directory(path); },
      [&] { fs::remove(path), fs::create_directories(path / "inner"); },
      [&] { fs::remove(path), ::mkfifo(path.c_str(), 0600); },
      [&] { fs::remove(path), fs::create_symlink(folder / "precious", path); },
      [&] { fs::remove_all(cache); }};

  for (const auto& damage : damages) {
    SCOPED_TRACE(&damage - damages.data());
    damage();
    EXPECT_TRUE(put(store, content));
    ASSERT_TRUE(has(store, content));
    damage();
    EXPECT_FALSE(store.get_object(name_of(content)));
    EXPECT_TRUE(put(store, content));
    ASSERT_TRUE(has(store, content));
  }
  EXPECT_EQ(folder.read("precious"), "mine");
  EXPECT_THAT(store.finish(), testing::IsEmpty());
}

TEST_F(LocalCache, WarnsOnceIfItsFolderCannotBeMade) {
  folder.write("cache", "a file");
  Store store = open();

  EXPECT_FALSE(put(store, "one"));
  EXPECT_FALSE(put(store, "two"));
  EXPECT_FALSE(store.can_write(Tier::Local));
  EXPECT_THAT(store.finish(), testing::ElementsAre(testing::HasSubstr(cache.string())));
  EXPECT_FALSE(cache_stats(cache));
}

TEST_F(LocalCache, TrimsWhatWasUsedLongestAgo) {
  Store store = open();
  int hours = 10;
  for (const char* content : {"read", "put again", "old", "new"}) {
    put(store, content);
    age(file_of(content), hours--);
  }
  has(store, "read");
  put(store, "put again");

  const auto removed = trim_cache(cache, cache_stats(cache)->size - 1);

  EXPECT_EQ(removed->entries, 1U);
  EXPECT_EQ(removed->unpacked_size, 3U);
  EXPECT_FALSE(has(store, "old"));
  EXPECT_TRUE(has(store, "read") && has(store, "put again") && has(store, "new"));
}

TEST_F(LocalCache, TrimsItsOwnOldLitterAndNothingOfAnyoneElses) {
  Store store = open();
  put(store, "object");
  const fs::path inner = file_of("object").parent_path();
  const std::string entry_name = std::string(32, '0') + ".object";
  folder.write("elsewhere/" + entry_name, "mine");
  fs::create_directory_symlink(folder / "elsewhere", cache / "entries-v1/00");
  const std::vector<fs::path> kept = {cache / "notes", cache / entry_name, cache / "entries-v1/notes", inner / "notes",
                                      inner / entry_name};
  for (const fs::path& path : kept) folder.write(path.string(), "mine"), age(path, 100);
  folder.write((inner / "kiln-unfinished-1-1").string(), "of a running bake");
  folder.write((inner / "kiln-unfinished-1-2").string(), "of a killed one");
  age(inner / "kiln-unfinished-1-2", 1);

  EXPECT_EQ(trim_cache(cache, 0)->entries, 1U);

  for (const fs::path& path : kept) EXPECT_TRUE(fs::exists(path)) << path;
  EXPECT_EQ(folder.read("elsewhere/" + entry_name), "mine");
  EXPECT_TRUE(fs::exists(inner / "kiln-unfinished-1-1"));
  EXPECT_FALSE(fs::exists(inner / "kiln-unfinished-1-2"));
}

TEST_F(LocalCache, StaysWithinItsSizeOverManyBakesWhateverBecomesOfItsLog) {
  constexpr std::uint64_t kCap = 200'000;
  for (unsigned bake = 0; bake < 60; ++bake) {
    if (bake == 30) folder.write("cache/entries-v1/usage", "garbage");
    if (bake == 40) fs::remove(cache / "entries-v1/usage");
    Store store = open(kCap);
    put(store, noise(15'000, bake));
    EXPECT_THAT(store.finish(), testing::IsEmpty());
    ASSERT_LE(cache_stats(cache)->size, kCap) << bake;
  }
  EXPECT_GT(cache_stats(cache)->size, kCap / 2);

  open(0).finish();
  EXPECT_EQ(cache_stats(cache)->entries, 0U);
}

TEST_F(LocalCache, IsNotSurveyedWhileItIsWithinItsSize) {
  Store store = open();
  put(store, "one");
  const fs::path litter = file_of("one").replace_filename("kiln-unfinished-1-1");
  folder.write(litter.string(), "a survey would remove this");
  age(litter, 1);

  store.finish();

  EXPECT_TRUE(fs::exists(litter));
}

TEST_F(LocalCache, ShowsReadersWholeRecordsWhileOthersWriteAndTrim) {
  const std::string versions[] = {std::string(90'000, 'a'), noise(50'000, 1)};
  const auto write = [&](unsigned which) {
    Store store = open();
    for (int round = 0; round < 200; ++round) {
      store.put_record(Tier::Local, {1, 1}, bytes(versions[which]));
      const std::string found = text(store.get_record(Tier::Local, {1, 1}));
      EXPECT_TRUE(found == versions[0] || found == versions[1] || found == "(miss)");
      if (which == 0 && round % 10 == 0) {
        EXPECT_TRUE(trim_cache(cache, 0));
      }
    }
    EXPECT_THAT(store.finish(), testing::IsEmpty());
  };
  const std::jthread threads[] = {std::jthread(write, 0), std::jthread(write, 1), std::jthread(write, 1)};
}

TEST_F(LocalCache, DoesNothingOnceCancelled) {
  Store store = open();
  put(store, "one");
  cancel = true;

  EXPECT_FALSE(has(store, "one"));
  EXPECT_FALSE(put(store, "two"));
  EXPECT_THAT(store.finish(), testing::IsEmpty());
  EXPECT_EQ(cache_stats(cache)->entries, 1U);
}

}  // namespace
}  // namespace kiln::baker::stored
