#include "game_project.hpp"

#include <fstream>
#include <sstream>

namespace kiln::test {

GameProject::GameProject(std::string_view entities) {
  write("game.fbs", file_text(KILN_GAME_SCHEMA));
  write_scene(entities);
}

void GameProject::write_scene(std::string_view entities) const {
  write(kScene, fmt::format(R"({{"kiln": 1, "entities": {{{}}}}})", entities));
}

std::filesystem::path GameProject::section_file() const {
  return std::filesystem::canonical(output() / open().sections(kScene).at(0).file);
}

std::string crowd(int count, const std::function<std::string(int)>& components) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += fmt::format(R"("e{}": {{"components": {{{}}}}},)", number, components(number));
  }
  return text;
}

std::string scorers(int count) {
  return crowd(count, [](int number) { return fmt::format(R"("Score": {{"points": {}}}, "Bonus": {{}})", number); });
}

testing::AssertionResult succeeded(const Result<>& result) {
  return result ? testing::AssertionSuccess() : testing::AssertionFailure() << result.error().message;
}

std::uint64_t private_bytes(const World& world) {
  std::uint64_t bytes = 0;
  for (const ChunkInfo& chunk : world.chunks()) bytes += chunk.private_bytes;
  return bytes;
}

std::string file_text(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

MemoryFiles::MemoryFiles(const std::filesystem::path& output) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(output)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(output).string()] = file_text(entry.path());
  }
}

Result<Bytes> MemoryFiles::open(std::string_view name) {
  const auto file = files.find(name);
  if (file == files.end()) return Error{ErrorCode::NotFound, std::string(name)};
  return Bytes::aligned_copy(std::as_bytes(std::span(file->second)));
}

}  // namespace kiln::test
