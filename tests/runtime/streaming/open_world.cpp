#include "open_world.hpp"

#include <algorithm>

namespace kiln::test {

std::string placed(std::string_view id, double x, double z, std::string_view components, std::string_view more) {
  return fmt::format(R"("{}": {{"components": {{"Transform": {{"position": [{}, 0, {}]}}, {}}}, {}}},)", id, x, z,
                     components, more);
}

std::string row_of_cells(int count) {
  std::string text;
  for (int cell = 0; cell < count; ++cell)
    text += placed(fmt::format("c{}", cell), 10 * cell + 5, 5, fmt::format(R"("Score": {{"points": {}}})", cell));
  return text;
}

OpenWorld::OpenWorld(std::string_view entities, std::string_view settings) : GameProject("") {
  write_world(entities, settings);
}

void OpenWorld::write_world(std::string_view entities, std::string_view settings) const {
  write(kScene, fmt::format(R"({{"kiln": 1, "cell_size": 10, "entities": {{{}}}, {}}})", entities, settings));
}

Names sections_in(const World& world) {
  Names names;
  for (const ChunkInfo& chunk : world.chunks()) {
    if (!chunk.section.empty()) names.emplace(chunk.section);
  }
  return names;
}

Viewer viewer_at(int cell, double radius) {
  return {.position = {10.0 * cell + 5, 0, 5}, .load_radius = radius};
}

Entity entity_in(const World& world, std::string_view id) {
  const Entity entity = world.find(id);
  if (!entity) throw std::runtime_error("there is no " + std::string(id));
  return entity;
}

Journey::Journey(Content opened, StreamerOptions options, const LoadOptions& load)
    : content(std::move(opened)),
      streamer(world, std::move(options)),
      instance(value_of(streamer.open(content, kScene, load))),
      viewer(streamer.add_viewer(viewer_at(-100))) {}

void Journey::go(int cell) {
  streamer.move_viewer(viewer, viewer_at(cell).position);
  streamer.finish();
  EXPECT_TRUE(succeeded(world.check_invariants()));
  EXPECT_TRUE(succeeded(world.status()));
}

Result<Bytes> GatedFiles::open(std::string_view name) {
  std::unique_lock lock(mutex_);
  openers_.push_back(std::this_thread::get_id());
  is_holding_ |= name == held_;
  changed_.notify_all();
  changed_.wait(lock, [&] { return name != held_; });
  return memory_.open(name);
}

void GatedFiles::tamper(FunctionRef<void(std::map<std::string, std::string, std::less<>>&)> edit) {
  const std::lock_guard lock(mutex_);
  edit(memory_.files);
}

void GatedFiles::hold(std::string name) {
  const std::lock_guard lock(mutex_);
  held_ = std::move(name);
  is_holding_ = false;
  changed_.notify_all();
}

void GatedFiles::await_held() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_holding_; });
}

std::size_t GatedFiles::opens_on(std::thread::id thread) {
  const std::lock_guard lock(mutex_);
  return std::ranges::count(openers_, thread);
}

std::string file_of_section(const Content& content, std::string_view section) {
  const std::vector<SectionInfo> sections = content.sections(kScene);
  return std::ranges::find(sections, section, &SectionInfo::name)->file;
}

}  // namespace kiln::test
