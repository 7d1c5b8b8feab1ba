#include "source/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kiln::baker {
namespace {

namespace fs = std::filesystem;

struct Input {
  fs::path typed;
  fs::path path;  // absolute, with no links among its folders
  bool is_folder = false;
};

std::optional<Input> find_input(const fs::path& typed, Diagnostics& diagnostics) {
  std::error_code error;
  const fs::path target = fs::canonical(typed, error);
  if (error) {
    diagnostics.error({.file = typed.string()}, error.message());
    return std::nullopt;
  }
  if (fs::is_directory(target, error)) return Input{typed, target, true};
  return Input{typed, fs::canonical(fs::absolute(typed, error).parent_path(), error) / typed.filename(), false};
}

bool is_project(const fs::path& folder) {
  std::error_code error;
  return fs::exists(folder / kProjectFile, error);
}

std::optional<fs::path> project_around(fs::path folder) {
  for (; !is_project(folder); folder = folder.parent_path()) {
    if (folder == folder.parent_path()) return std::nullopt;
  }
  return folder;
}

// A folder that is given alone is a project, with or without a kiln.json.
fs::path root_of(const Input& input, bool is_alone) {
  const fs::path folder = input.is_folder ? input.path : input.path.parent_path();
  return input.is_folder && is_alone ? folder : project_around(folder).value_or(folder);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

// Loose files in several folders share the folder above them all.
std::optional<fs::path> shared_root(const std::vector<Input>& inputs, Diagnostics& diagnostics) {
  const fs::path first = root_of(inputs.front(), inputs.size() == 1);
  fs::path shared = first;
  for (const Input& input : inputs) {
    const fs::path own = root_of(input, inputs.size() == 1);
    if (own != first && (is_project(own) || is_project(first))) {
      diagnostics.error({.file = input.typed.string()},
                        fmt::format("this is not in the same project as {}; bake them apart, or give --root",
                                    inputs.front().typed.string()));
      return std::nullopt;
    }
    while (!is_within(own, shared)) shared = shared.parent_path();
  }
  return shared;
}

std::optional<fs::path> given_root(const fs::path& typed, Diagnostics& diagnostics) {
  const std::optional<Input> root = find_input(typed, diagnostics);
  if (root && !root->is_folder) diagnostics.error({.file = typed.string()}, "the root must be a folder");
  return root && root->is_folder ? std::optional(root->path) : std::nullopt;
}

}  // namespace

std::optional<Selected> select(const Selection& selection, Diagnostics& diagnostics) {
  std::vector<fs::path> typed = selection.inputs;
  if (typed.empty()) typed.push_back(selection.root.empty() ? "." : selection.root);
  std::vector<Input> inputs;
  for (const fs::path& path : typed) {
    if (std::optional<Input> input = find_input(path, diagnostics)) inputs.push_back(*std::move(input));
  }
  if (inputs.size() != typed.size()) return std::nullopt;

  const auto root = selection.root.empty() ? shared_root(inputs, diagnostics) : given_root(selection.root, diagnostics);
  if (!root) return std::nullopt;
  Selected selected{.root = *root};
  if (selection.root.empty() && !is_project(*root)) selected.outer_project = project_around(*root);
  for (const Input& input : inputs) {
    if (!is_within(input.path, *root)) {
      diagnostics.error({.file = input.typed.string()}, fmt::format("this is outside the root, {}", root->string()));
      return std::nullopt;
    }
    const std::string path = input.path == *root ? "" : input.path.lexically_relative(*root).generic_string();
    if (path == kProjectFile) {
      selected.folders.emplace_back();
    } else {
      (input.is_folder ? selected.folders : selected.files).push_back(path);
    }
  }
  return selected;
}

}  // namespace kiln::baker
