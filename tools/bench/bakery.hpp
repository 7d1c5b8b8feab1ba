// Bakes the benchmarks' scenes from JSON with the real baker, each when it is first asked for, in a temporary folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "kiln/math.hpp"
#include "kiln/result.hpp"

namespace kiln::bench {

inline constexpr std::string_view kScene = "bench.scene.json";

struct Recipe {
  std::string name;  // recipes of one name are one scene
  std::filesystem::path schema;
  std::size_t entities = 0;
  std::function<std::string(std::size_t number)> entity;  // what stands between its braces
};

// Ids sort as their numbers do.
std::string id_of(std::size_t number);

std::string json_of(Vec3 value);

class Bakery {
 public:
  // Unless `kept` is empty, it is the folder, and stays.
  Bakery(std::size_t entities, const std::filesystem::path& kept);
  Bakery(const Bakery&) = delete;
  Bakery& operator=(const Bakery&) = delete;
  ~Bakery();

  // The size of a full scene.
  std::size_t entities() const { return entities_; }

  // One whose full scene is ten times as large.
  Bakery& tenfold();

  // For a topic's own files.
  const std::filesystem::path& folder() const { return folder_; }

  // The folder of the baked output, which has the scene kScene.
  std::string baked(const Recipe& recipe);

 private:
  std::size_t entities_;
  std::filesystem::path folder_;
  bool is_temporary_;
  std::unique_ptr<Bakery> tenfold_;
};

inline void check(const Result<>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

template <class T>
T check(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

}  // namespace kiln::bench
