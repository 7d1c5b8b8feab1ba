// A project's files, on disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/descriptor.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

// Reads only regular files below the root. A symbolic link is followed if it ends up inside the root. One that does
// not, a pipe and a device are listed as files and exist, so that reading them can say what is wrong. A link to a
// folder that its own path has passed through is not listed, so a walk always ends.
class FolderInputs final : public Inputs {
 public:
  explicit FolderInputs(std::filesystem::path root);

  Result<Bytes> read(std::string_view path) override;
  bool exists(std::string_view path) override;
  std::vector<FolderEntry> list(std::string_view folder) override;

 private:
  struct Place;

  Result<Place> locate(std::string_view path) const;
  Result<Place> locate_without_links(std::string_view path) const;
  Result<std::string> resolve_links(std::string_view path) const;
  bool leads_back(std::string_view folder, const std::string& target) const;
  std::optional<FolderEntry> describe_link(std::string_view folder, std::string name) const;

  std::filesystem::path root_;  // with no links in it
  Descriptor root_folder_;
};

}  // namespace kiln::baker
