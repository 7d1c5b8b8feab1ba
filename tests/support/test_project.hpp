// A project in a temporary folder, baked by the real baker and loaded by the real runtime. Steps that a test takes for
// granted throw when they fail, which fails the test with the cause.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "kiln/baker/bake.hpp"
#include "kiln/content.hpp"
#include "kiln/world.hpp"
#include "support/temporary_folder.hpp"

namespace kiln::test {

template <class T>
T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

// One scene in a world of its own.
struct TestScene {
  TestScene(Content opened, std::string_view scene, WorldOptions options = {});

  // These two throw if there is no such entity or component.
  Entity entity(std::string_view id) const;

  template <Component T>
  T get(std::string_view id) const {
    const auto value = world.get<T>(entity(id));
    if (value == nullptr) throw std::runtime_error(std::string(id) + " has no " + std::string(layout_of<T>().name));
    return *value;
  }

  Content content;
  World world;
  Instance instance;
};

class TestProject {
 public:
  TestProject();

  std::filesystem::path root() const { return folder_ / "project"; }
  std::filesystem::path output() const { return folder_ / "output"; }

  // Makes the folders on the way.
  void write(std::string_view path, std::string_view text) const;

  // One job keeps TBB's threads, which ThreadSanitizer cannot follow, out of the process.
  baker::BakeReport bake(unsigned jobs = 1);

  // The first line of each of the last bake's diagnostics, warnings too, each ending in a newline.
  std::string errors() const { return errors_; }

  Content open(Checksums checksums = Checksums::OnFirstUse) const;
  Content bake_and_open(Checksums checksums = Checksums::OnFirstUse);
  TestScene bake_and_load(std::string_view scene, WorldOptions options = {});

  const baker::CustomBakers* custom = nullptr;
  std::string target;

 private:
  baker::TemporaryFolder folder_;
  std::string errors_;
};

}  // namespace kiln::test
