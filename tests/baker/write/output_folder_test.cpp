#include "write/output_folder.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <map>
#include <thread>

#include "base/descriptor.hpp"
#include "support/temporary_folder.hpp"

namespace kiln::baker {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

std::string section(char digit) {
  return "sections/" + std::string(32, digit) + ".ksection";
}

std::string blob(char digit) {
  return "blobs/" + std::string(32, digit) + ".kblob";
}

// While it lives, writing past `size` bytes of a file fails, much as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t size) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{size, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

class Publish : public testing::Test {
 protected:
  Result<Published> bake(const Files& content, const std::string& catalog) const {
    std::vector<OutputFile> files;
    for (const auto& [name, bytes] : content) files.push_back({name, Bytes::adopt(bytes)});
    return publish(out, files, Bytes::adopt(catalog));
  }

  Files on_disk() const {
    Files files;
    for (const auto& entry : fs::recursive_directory_iterator(out)) {
      if (!entry.is_directory()) files[entry.path().lexically_relative(out)] = folder.read(entry.path().native());
    }
    return files;
  }

  Descriptor open_as_reader() const {
    Descriptor reader(::open(out.c_str(), O_RDONLY | O_DIRECTORY));
    EXPECT_EQ(::flock(reader.get(), LOCK_SH), 0);
    return reader;
  }

  TemporaryFolder folder;
  fs::path out = folder / "out";
};

TEST_F(Publish, CreatesTheFolderAndWritesEachFileOnce) {
  out = folder / "deep/er/out";
  const Bytes level = Bytes::adopt(std::string("level"));
  const OutputFile files[] = {{section('a'), level}, {blob('b'), {}}, {section('a'), level}};

  const Result<Published> published = publish(out, files, Bytes::adopt(std::string("one")));

  ASSERT_TRUE(published) << published.error().message;
  EXPECT_EQ(on_disk(), (Files{{section('a'), "level"}, {blob('b'), ""}, {"catalog.kiln", "one"}}));
  EXPECT_EQ(published->written, 3U);
  EXPECT_EQ(published->bytes_written, 8U);
}

TEST_F(Publish, EqualBakeLeavesEveryFileAlone) {
  ASSERT_TRUE(bake({{blob('a'), "mesh"}}, "one"));
  fs::create_hard_link(out / "catalog.kiln", folder / "first catalog");

  const Result<Published> published = bake({{blob('a'), "mesh"}}, "one");

  EXPECT_EQ(published->written, 0U);
  EXPECT_EQ(published->kept, 2U);
  EXPECT_TRUE(fs::equivalent(out / "catalog.kiln", folder / "first catalog"));
}

TEST_F(Publish, RepairsDamageWithoutChangingAFileInPlace) {
  std::string large;
  large.resize(9'000'000, 'x');
  const std::string damaged = large.substr(1) + "y";
  folder.write("out/" + blob('a'), damaged);
  fs::create_hard_link(out / blob('a'), folder / "mapped");

  ASSERT_TRUE(bake({{blob('a'), large}}, "one"));

  EXPECT_TRUE(folder.read("out/" + blob('a')) == large);
  EXPECT_TRUE(folder.read("mapped") == damaged);
}

TEST_F(Publish, RemovesItsOwnStaleFilesAndNoOthers) {
  const std::string temporary = ".kiln-" + std::string(32, '0') + ".tmp";
  Files others = {{"notes.txt", ""}, {"blobs/mine.kblob", ""}, {blob('A'), ""}, {blob('c') + ".bak", ""}};
  ASSERT_TRUE(bake({{section('a'), "old"}, {blob('b'), "both"}}, "one"));
  for (const auto& [name, bytes] : others) folder.write("out/" + name, bytes);
  folder.write("out/" + temporary, "");
  folder.write("out/blobs/" + temporary, "");

  EXPECT_EQ(bake({{blob('b'), "both"}}, "two")->removed, 3U);

  others.insert({{blob('b'), "both"}, {"catalog.kiln", "two"}});
  EXPECT_EQ(on_disk(), others);
}

TEST_F(Publish, StaleFilesStayWhileAReaderIsOpen) {
  ASSERT_TRUE(bake({{blob('a'), "old"}}, "one"));
  {
    const Descriptor reader = open_as_reader();
    ASSERT_TRUE(bake({{blob('b'), "new"}}, "two"));
    EXPECT_EQ(on_disk(), (Files{{blob('a'), "old"}, {blob('b'), "new"}, {"catalog.kiln", "two"}}));
  }
  EXPECT_EQ(bake({{blob('b'), "new"}}, "two")->removed, 1U);
}

TEST_F(Publish, FailedWriteLeavesTheOldOutput) {
  ASSERT_TRUE(bake({{blob('a'), "old"}}, "one"));

  const Result<Published> published = [&] {
    const FileSizeLimit limit(100);
    return bake({{blob('b'), "fits"}, {blob('c'), std::string(200, 'x')}}, "two");
  }();

  ASSERT_FALSE(published);
  EXPECT_THAT(published.error().message, HasSubstr(blob('c') + "\": File too large"));
  EXPECT_EQ(on_disk(), (Files{{blob('a'), "old"}, {"catalog.kiln", "one"}}));
}

TEST_F(Publish, CatalogStaysIfAFileCannotTakeItsName) {
  ASSERT_TRUE(bake({}, "one"));
  fs::create_directory(out / blob('a'));

  EXPECT_THAT(bake({{blob('a'), "new"}}, "two").error().message, HasSubstr("Is a directory"));
  EXPECT_EQ(on_disk(), (Files{{"catalog.kiln", "one"}}));
}

TEST_F(Publish, RefusesAFileAsTheFolder) {
  folder.write("out", "mine");

  EXPECT_THAT(bake({}, "one").error().message, HasSubstr("out\": Not a directory"));
  EXPECT_EQ(folder.read("out"), "mine");
}

TEST_F(Publish, RefusesOtherNames) {
  EXPECT_FALSE(bake({{"../" + blob('a'), ""}}, "one"));
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(Publish, ReplacesLinksAndPipesAtItsNames) {
  folder.write("mine", "mine");
  fs::create_directories(out / "blobs");
  fs::create_symlink(folder / "mine", out / blob('a'));
  fs::create_symlink(folder / "mine", out / "catalog.kiln");
  ASSERT_EQ(::mkfifo((out / blob('b')).c_str(), 0600), 0);

  ASSERT_TRUE(bake({{blob('a'), "mesh"}, {blob('b'), ""}}, "one"));

  EXPECT_EQ(on_disk(), (Files{{blob('a'), "mesh"}, {blob('b'), ""}, {"catalog.kiln", "one"}}));
  EXPECT_EQ(folder.read("mine"), "mine");
}

TEST_F(Publish, DoesNotWriteThroughALinkedFolder) {
  fs::create_directory(out);
  fs::create_directory(folder / "mine");
  fs::create_symlink(folder / "mine", out / "blobs");

  EXPECT_THAT(bake({{blob('a'), "mesh"}}, "one").error().message, HasSubstr("it is a symbolic link"));
  EXPECT_TRUE(fs::is_empty(folder / "mine"));
}

TEST_F(Publish, ConcurrentBakesAlwaysLeaveItLoadable) {
  // Each catalog here is the name of the one file that it needs.
  const auto bake_and_load = [&](std::string_view digits) {
    for (int round = 0; round < 40; ++round) {
      const std::string name = blob(digits[round % 2]);
      EXPECT_TRUE(bake({{name, "mesh"}}, name));
      const Descriptor reader = open_as_reader();
      EXPECT_EQ(folder.read("out/" + folder.read("out/catalog.kiln")), "mesh");
    }
  };
  const std::jthread other(bake_and_load, "ab");
  bake_and_load("bc");
}

}  // namespace
}  // namespace kiln::baker
