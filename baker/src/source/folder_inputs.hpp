// A project's files, on disk.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

// Reads only regular files below the root. A symbolic link is followed if it ends up inside the root. One that does
// not, a pipe and a device are listed as files and exist, so that reading them can say what is wrong. A link to a
// folder that its own path has passed through is not listed, so a walk always ends. Nor are baked sections and
// blobs, so that an output folder inside the project does not make each bake change its input.
class FolderInputs final : public Inputs {
 public:
  explicit FolderInputs(std::filesystem::path root);

  Result<Bytes> read(std::string_view path) override;
  bool pads(std::string_view /*path*/) const override { return true; }
  bool exists(std::string_view path) override;
  std::vector<FolderEntry> list(std::string_view folder) override;
  Result<std::vector<FolderEntry>> try_to_list(std::string_view folder) override;
  bool is_folder(std::string_view path) override;
  Stamp stamp(std::string_view path) override;
  bool is_open_for_writing(std::string_view path) override;

 private:
  struct Place;

  Result<Place> locate(std::string_view path) const;
  Result<Place> locate_without_links(std::string_view path) const;
  Result<std::string> resolve_links(std::string_view path) const;
  bool leads_back(std::string_view folder, const std::string& target) const;
  std::optional<FolderEntry> describe_link(std::string_view folder, std::string name) const;
  bool is_plain_folder(std::string_view folder);
  Result<> count_way_to(std::string_view folder);

  std::filesystem::path root_;  // with no links in it
  Descriptor root_folder_;
  std::shared_mutex mutex_;                                          // for the rest
  std::map<std::string, bool, std::less<>> plain_folders_;           // whether no link is on the way to it
  std::set<std::string, std::less<>> folders_with_links_;            // of those that have been listed
  std::map<std::string, std::set<std::string>> ways_through_links_;  // to each real folder, by two or more
  bool has_too_many_ways_ = false;
};

}  // namespace kiln::baker
