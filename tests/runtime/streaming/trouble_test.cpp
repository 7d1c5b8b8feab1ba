#include "open_world.hpp"

namespace kiln::test {
namespace {

using StoredFiles = std::map<std::string, std::string, std::less<>>;

class StreamingTrouble : public testing::Test {
 protected:
  StreamingTrouble() {
    project.write("loot.blob.json", R"({"kiln": 1, "type": "Loot", "value": {}})");
    project.bake_and_open();
    files = std::make_shared<GatedFiles>(project.output());
    const auto note = [this](const StreamTrouble& trouble) {
      constexpr const char* kKinds[] = {"failed", "slow", "cancelled"};
      heard.insert(fmt::format("{} {}", trouble.section, kKinds[static_cast<int>(trouble.kind)]));
      if (trouble.kind == StreamTrouble::Kind::Failed) errors.push_back(trouble.error.code);
    };
    journey.emplace(value_of(Content::open(files)),
                    StreamerOptions{.slow_after = std::chrono::milliseconds(300), .on_trouble = note});
    journey->streamer.set_viewer(journey->viewer, viewer_at(1, 100));
  }
  ~StreamingTrouble() override { files->hold(""); }

  std::string file(std::string_view section) const { return file_of_section(journey->content, section); }

  void update_until(const std::function<bool()>& holds) {
    while (!holds()) {
      journey->streamer.update(std::chrono::milliseconds(1));
      std::this_thread::yield();
    }
  }

  // The section "1,0" fails, the others load, and so does it once its files are mended.
  void expect_failure(ErrorCode code, FunctionRef<void(StoredFiles&)> harm) {
    StoredFiles sound;
    files->tamper([&](StoredFiles& stored) {
      sound = stored;
      harm(stored);
    });
    journey->go(1);
    EXPECT_EQ(sections_in(journey->world), (Names{"global", "0,0", "2,0"}));
    EXPECT_EQ(errors, std::vector{code});
    EXPECT_TRUE(heard.contains("1,0 failed"));
    EXPECT_EQ(journey->streamer.progress(), (StreamProgress{.wanted = 4, .loaded = 3, .failed = 1, .done = true}));

    files->tamper([&](StoredFiles& stored) { stored = sound; });
    journey->streamer.retry();
    journey->go(1);
    EXPECT_EQ(journey->world.entity_count(), 5);
  }

  OpenWorld project{row_of_cells(3) + placed("chest", 15, 5, R"("Drops": {"loot": "loot.blob.json"})") +
                    R"("king": {})"};
  std::shared_ptr<GatedFiles> files;
  Names heard;
  std::vector<ErrorCode> errors;
  std::optional<Journey> journey;
};

TEST_F(StreamingTrouble, AMissingFile) {
  expect_failure(ErrorCode::NotFound, [&](StoredFiles& stored) { stored.erase(file("1,0")); });
}

TEST_F(StreamingTrouble, AShortFile) {
  expect_failure(ErrorCode::Damaged, [&](StoredFiles& stored) { stored[file("1,0")].pop_back(); });
}

TEST_F(StreamingTrouble, ADamagedFile) {
  expect_failure(ErrorCode::Damaged, [&](StoredFiles& stored) {
    std::string& bytes = stored[file("1,0")];
    bytes[bytes.find("chest")] ^= 1;
  });
}

TEST_F(StreamingTrouble, ADamagedBlob) {
  expect_failure(ErrorCode::Damaged,
                 [&](StoredFiles& stored) { stored[journey->content.assets().at(0).file].back() ^= 1; });
}

TEST_F(StreamingTrouble, WithoutGlobalNothingLoadsAndNothingHangs) {
  files->tamper([&](StoredFiles& stored) { stored.erase(file("global")); });
  journey->go(1);
  EXPECT_EQ(journey->streamer.progress(), (StreamProgress{.wanted = 4, .failed = 4, .done = true}));
  EXPECT_TRUE(heard.contains("global failed"));
}

TEST_F(StreamingTrouble, ASlowFileIsReportedAndHoldsUpNoOther) {
  files->hold(file("1,0"));
  update_until([&] { return heard.contains("1,0 slow") && journey->world.entity_count() == 3; });
  EXPECT_FALSE(journey->streamer.progress().done);

  files->hold("");
  journey->go(1);
  EXPECT_EQ(journey->world.entity_count(), 5);
  EXPECT_EQ(files->opens_on(std::this_thread::get_id()), 1);  // the catalog
}

TEST_F(StreamingTrouble, ATeleportCancelsWhatIsBeingRead) {
  files->hold(file("1,0"));
  update_until([&] { return journey->world.entity_count() == 3; });
  files->await_held();

  journey->go(1000);
  EXPECT_TRUE(heard.contains("1,0 cancelled"));
  files->hold("");
  journey->go(1000);
  EXPECT_EQ(sections_in(journey->world), Names{"global"});
}

TEST_F(StreamingTrouble, ASceneIsUnloadedWhileItIsBeingRead) {
  files->hold(file("1,0"));
  update_until([&] { return journey->world.entity_count() == 3; });
  files->await_held();

  journey->world.unload(journey->instance);
  journey->go(1);
  EXPECT_TRUE(heard.contains("1,0 cancelled"));
  EXPECT_EQ(journey->world.entity_count(), 0);
  files->hold("");
  ASSERT_TRUE(journey->streamer.open(journey->content, kScene));
  journey->go(1);
  EXPECT_EQ(journey->world.entity_count(), 5);
}

}  // namespace
}  // namespace kiln::test
