#include "support/test_project.hpp"

namespace kiln::test {

TestScene::TestScene(Content opened, std::string_view scene, WorldOptions options)
    : content(std::move(opened)), world(std::move(options)), instance(value_of(world.load(content, scene))) {}

Entity TestScene::entity(std::string_view id) const {
  const Entity found = world.find(instance, id);
  if (!found) throw std::runtime_error("the scene has no entity " + std::string(id));
  return found;
}

TestProject::TestProject() {
  std::filesystem::create_directory(root());
}

void TestProject::write(std::string_view path, std::string_view text) const {
  folder_.write((root() / path).string(), text);
}

baker::BakeReport TestProject::bake(unsigned jobs) {
  baker::BakeReport report = baker::bake(
      {.selection = {.inputs = {root()}}, .output = output(), .target = target, .jobs = jobs, .custom = custom});
  errors_.clear();
  for (const baker::Diagnostic& diagnostic : report.diagnostics) {
    const std::string text = baker::to_text(diagnostic);
    errors_ += text.substr(0, text.find('\n') + 1);
  }
  return report;
}

Content TestProject::open(Checksums checksums) const {
  return value_of(Content::open(output().string(), checksums));
}

Content TestProject::bake_and_open(Checksums checksums) {
  if (!bake().ok) throw std::runtime_error("the bake failed:\n" + errors_);
  return open(checksums);
}

TestScene TestProject::bake_and_load(std::string_view scene, WorldOptions options) {
  return {bake_and_open(), scene, std::move(options)};
}

}  // namespace kiln::test
