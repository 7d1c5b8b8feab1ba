// A project as `kiln fmt` and `kiln mv` see it: its files as they are on disk, and its schemas.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/baker/bake.hpp"
#include "schema/schemas.hpp"
#include "source/file_finder.hpp"
#include "source/folder_inputs.hpp"

namespace kiln::baker::vcs::rewrite {

// Knows what kind of file a custom importer makes, but runs none. Lists each folder once. Not for several threads.
class ProjectFiles final : public Inputs {
 public:
  // `root` is absolute, with no links in it.
  ProjectFiles(std::filesystem::path root, const CustomBakers* custom);

  Result<Bytes> read(std::string_view path) override { return disk_.read(path); }
  bool exists(std::string_view path) override { return disk_.exists(path); }
  std::vector<FolderEntry> list(std::string_view folder) override;
  std::vector<std::string> find_matches(std::string_view pattern) override;
  FileKind kind_of(std::string_view path) const override;
  const Limits& limits() override;

  const std::filesystem::path& root() const { return root_; }
  std::vector<std::string> files_at_or_below(const std::string& path);  // sorted; also those that globs skip
  bool has_importer(std::string_view path) const;
  bool is_in_inner_project(std::string_view path);  // whose paths count from its own root
  const FoundFile& find(std::string_view typed) { return finder_.find(typed); }

  // Null if they or kiln.json cannot be read.
  const Schemas* schemas();
  const Diagnostics& schema_problems() const { return schema_problems_; }

  // The folders that could not be listed, as errors.
  const Diagnostics& listing_problems() const { return listing_problems_; }

 private:
  std::filesystem::path root_;
  const CustomBakers* custom_;
  FolderInputs disk_;
  FileFinder finder_{*this};
  std::map<std::string, std::vector<FolderEntry>, std::less<>> listings_;
  std::map<std::string, std::vector<std::string>, std::less<>> matches_;
  std::optional<Limits> limits_;
  bool has_read_schemas_ = false;
  std::optional<Schemas> schemas_;
  Diagnostics schema_problems_;
  Diagnostics listing_problems_;
};

// Whether its name is that of a scene, layer, prefab, blob or kiln.json.
bool is_authoring_file(std::string_view path);

// The nearest folder with a kiln.json, from `folder` upwards.
std::optional<std::filesystem::path> nearest_project(std::filesystem::path folder);

// Absolute, with no links among its folders. It need not exist.
std::filesystem::path located(const std::filesystem::path& typed);

// As a path of the project. Nothing if it is outside.
std::optional<std::string> path_below(const std::filesystem::path& root, const std::filesystem::path& path);

// A root that was asked for. Reports one that is no folder.
std::optional<std::filesystem::path> checked_root(const std::filesystem::path& typed, Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite
