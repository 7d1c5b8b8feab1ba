#include "bakery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "kiln/baker/bake.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kEntitiesInLayer = 50'000;

void write_project(const Recipe& recipe, const std::filesystem::path& project) {
  std::filesystem::create_directories(project);
  if (!recipe.schema.empty()) std::filesystem::copy(recipe.schema, project);
  std::ofstream(project / kScene) << R"({"kiln": 1, "include": ["*.layer.json"], "entities": {}})";
  for (std::size_t first = 0; first < recipe.entities; first += kEntitiesInLayer) {
    std::ofstream layer(project / fmt::format("{}.layer.json", first));
    layer << R"({"kiln": 1, "entities": {)";
    for (std::size_t number = first; number < std::min(first + kEntitiesInLayer, recipe.entities); ++number)
      layer << (number == first ? "\n\"" : ",\n\"") << id_of(number) << "\": {" << recipe.entity(number) << '}';
    layer << "}}\n";
  }
}

}  // namespace

std::string id_of(std::size_t number) {
  return fmt::format("e{:08}", number);
}

std::string json_of(Vec3 value) {
  return fmt::format("[{}, {}, {}]", value.x, value.y, value.z);
}

Bakery::Bakery(std::size_t entities, const std::filesystem::path& kept)
    : entities_(entities), is_temporary_(kept.empty()) {
  if (!is_temporary_) {
    folder_ = std::filesystem::absolute(kept);
    std::filesystem::create_directories(folder_);
    return;
  }
  std::string name = std::filesystem::temp_directory_path() / "kiln-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  folder_ = name;
}

Bakery::~Bakery() {
  std::error_code ignored;
  if (is_temporary_) std::filesystem::remove_all(folder_, ignored);
}

Bakery& Bakery::tenfold() {
  if (!tenfold_) tenfold_ = std::make_unique<Bakery>(10 * entities_, folder_ / "tenfold");
  return *tenfold_;
}

std::string Bakery::baked(const Recipe& recipe) {
  const std::filesystem::path output = folder_ / "baked" / recipe.name;
  if (std::filesystem::exists(output)) return output;

  const std::filesystem::path project = folder_ / "source";
  write_project(recipe, project);
  const baker::BakeReport report = baker::bake({.selection = {.inputs = {project}}, .output = output});
  if (!report.ok) throw std::runtime_error(baker::to_text(report.diagnostics.at(0)));
  // Or the kernel would write the source to disk in the middle of a measurement.
  std::filesystem::remove_all(project);
  return output;
}

}  // namespace kiln::bench
