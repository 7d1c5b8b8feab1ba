#include "resolve/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "source/documents.hpp"
#include "source/file_kinds.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

bool is_schema(FileKind kind) {
  return kind == FileKind::Schema;
}

// Returns the rules of the chosen one.
std::vector<ImportRule> read_targets(JsonValue targets, Project& project, Inputs& inputs, Diagnostics& diagnostics) {
  static constexpr std::string_view kKeys[] = {"import"};
  BakeTarget& chosen = project.target;
  std::vector<ImportRule> chosen_rules;
  expect(targets, JsonKind::Object, "\"targets\"", diagnostics);
  for (const auto [name, target] : targets.members()) {
    chosen.declared.emplace_back(name.text());
    if (name.text().empty()) diagnostics.error(name.location(), "a target's name cannot be empty");
    expect(target, JsonKind::Object, "a target", diagnostics);
    for (const auto [key, value] : target.members()) {
      if (key.text() != "import") {
        report_unknown_key(key, "a target", kKeys, diagnostics);
        continue;
      }
      std::ranges::move(read_import_rules(value, inputs, diagnostics),
                        std::back_inserter(name.text() == chosen.name ? chosen_rules : project.other_rules));
    }
  }
  return chosen_rules;
}

MovedPaths read_moved(JsonValue object, Inputs& inputs, Diagnostics& diagnostics) {
  expect(object, JsonKind::Object, "\"moved\"", diagnostics);
  MovedPaths moved;
  std::set<std::string> former_paths;
  std::vector<std::pair<std::string, JsonValue>> destinations;
  for (const auto [key, value] : object.members()) {
    const std::optional<std::string> from = read_glob(key, diagnostics);
    const std::optional<std::string> to =
        read_string(value, diagnostics) ? read_glob(value, diagnostics) : std::nullopt;
    if (!from || !to) continue;
    if (inputs.exists(*from)) {
      diagnostics.warning(
          key.location(),
          fmt::format("there is a file {} again, so what was stored under that path will find it, and not {}",
                      in_quotes(*from), in_quotes(*to)));
    }
    moved.add(*from, *to);
    former_paths.insert(*from);
    destinations.emplace_back(*to, value);
  }
  for (const auto& [path, where] : destinations) {
    // A folder is gone once its last file has moved on.
    const auto inside = former_paths.lower_bound(path + '/');
    bool has_moved_on = inside != former_paths.end() && inside->starts_with(path + '/');
    for (std::string_view part = path; !part.empty(); part = folder_of(part))
      has_moved_on |= former_paths.contains(std::string(part));
    if (has_moved_on || inputs.exists(path) || !inputs.list(path).empty()) continue;
    diagnostics.warning(where.location(), fmt::format("there is no file or folder {}", in_quotes(path)));
  }
  return moved;
}

}  // namespace

bool can_be_baked(FileKind kind) {
  return kind == FileKind::Scene || kind == FileKind::Prefab || kind == FileKind::Model;
}

std::vector<std::string> files_of_kind(Inputs& inputs, bool (*wanted)(FileKind)) {
  std::vector<std::string> files = glob(inputs, "**/*");
  std::erase_if(files, [&](const std::string& file) { return !wanted(inputs.kind_of(file)); });
  return files;
}

std::optional<Project> read_project(const std::string& target, Inputs& inputs, Diagnostics& diagnostics) {
  if (!inputs.exists(kProjectFile)) return Project{.schemas = files_of_kind(inputs, is_schema), .target = {target}};
  const std::optional<JsonDocument> document = read_document(std::string(kProjectFile), inputs, diagnostics);
  if (!document) return std::nullopt;

  static constexpr std::string_view kKeys[] = {"kiln",   "bake",  "bakers",  "import",
                                               "limits", "moved", "schemas", "targets"};
  Project project{.has_file = true, .target = {target}, .document = document};
  std::vector<ImportRule> target_rules;
  for (const auto [key, value] : document->root().members()) {
    if (key.text() == "schemas") {
      project.schemas = expand_patterns({key, value}, is_schema, "a .fbs schema", inputs, diagnostics);
    } else if (key.text() == "bake") {
      project.scenes = expand_patterns({key, value}, can_be_baked, kBakeable, inputs, diagnostics);
    } else if (key.text() == "import") {
      project.import_rules = read_import_rules(value, inputs, diagnostics);
    } else if (key.text() == "targets") {
      target_rules = read_targets(value, project, inputs, diagnostics);
    } else if (key.text() == "bakers") {
      project.bakers = read_strings(value, "\"bakers\"", diagnostics);
    } else if (key.text() == "moved") {
      project.moved = read_moved(value, inputs, diagnostics);
    } else if (key.text() != "kiln" && key.text() != "limits" && key.text() != "$schema") {
      report_unknown_key(key, kProjectFile, kKeys, diagnostics);
    }
  }
  project.import_rules.insert(project.import_rules.end(), target_rules.begin(), target_rules.end());
  if (!document->root().find("schemas")) project.schemas = files_of_kind(inputs, is_schema);
  return project;
}

}  // namespace kiln::baker
