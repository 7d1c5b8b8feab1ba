// A project that has game.fbs and one scene.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <ostream>
#include <string>
#include <string_view>

#include "game.hpp"
#include "support/test_project.hpp"

namespace kiln {

template <>
inline constexpr bool kStoredAsSoa<game::Spark> = false;
template <>
inline constexpr bool kStoredAsSoa<game::Ember> = true;

inline std::ostream& operator<<(std::ostream& stream, Entity entity) {
  return stream << "entity " << entity.index << '.' << entity.generation;
}

}  // namespace kiln

namespace kiln::test {

inline constexpr std::string_view kScene = "a.scene.json";

class GameProject : public TestProject {
 public:
  // `entities` is what stands between the braces of the scene's "entities".
  explicit GameProject(std::string_view entities);

  void write_scene(std::string_view entities) const;
  TestScene load(WorldOptions options = {}) { return bake_and_load(kScene, std::move(options)); }

  // The file of the scene's first section.
  std::filesystem::path section_file() const;
};

// The entities "e0", "e1" and so on. Each has the components that `components` gives for its number.
std::string crowd(int count, const std::function<std::string(int)>& components);

// A crowd in which "eN" has a Score of N and a Bonus of 1.
std::string scorers(int count);

// Shows the error's message when it fails.
testing::AssertionResult succeeded(const Result<>& result);

// Of all the world's chunks.
std::uint64_t private_bytes(const World& world);

std::string file_text(const std::filesystem::path& path);

// A copy of baked output that a test can tamper with. Each file gets a block of its exact size, so that
// AddressSanitizer sees a read past its end.
class MemoryFiles : public Files {
 public:
  explicit MemoryFiles(const std::filesystem::path& output);

  Result<Bytes> open(std::string_view name) override;

  std::map<std::string, std::string, std::less<>> files;
};

// A glTF file with one node, whose mesh is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0).
inline constexpr std::string_view kTriangle = R"({"asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0,0,0], "max": [1,1,0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

}  // namespace kiln::test
