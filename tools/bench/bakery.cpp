#include "bakery.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "kiln/baker/bake.hpp"

namespace kiln::bench {
namespace {

void write_project(const Recipe& recipe, const std::filesystem::path& project) {
  std::filesystem::create_directories(project);
  if (!recipe.schema.empty()) std::filesystem::copy(recipe.schema, project);
  std::ofstream scene(project / kScene);
  scene << R"({"kiln": 1, "entities": {)";
  for (std::size_t number = 0; number < recipe.entities; ++number) {
    scene << (number == 0 ? "\n\"" : ",\n\"") << id_of(number) << "\": {" << recipe.entity(number) << '}';
  }
  scene << "}}\n";
}

}  // namespace

std::string id_of(std::size_t number) {
  return fmt::format("e{:08}", number);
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
