// Adds files to a folder, all of them or none, and never in place of one that is there.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kiln::cli {

// Until keep() is called, what it has created is removed with it, folders included.
class NewFiles {
 public:
  explicit NewFiles(std::filesystem::path root) : root_(std::move(root)) {}
  NewFiles(const NewFiles&) = delete;
  NewFiles& operator=(const NewFiles&) = delete;
  ~NewFiles();

  // False if something has that name already, even a link that leads nowhere. Throws Failure if it cannot write,
  // or if a link on the way leads out of the folder.
  bool add(std::string_view name, std::string_view text);

  // The names of the files that were added.
  std::vector<std::string> keep();

 private:
  void make_folder(const std::filesystem::path& folder);

  std::filesystem::path root_;
  std::vector<std::filesystem::path> created_;  // a folder comes before what is in it
  std::vector<std::string> names_;
};

}  // namespace kiln::cli
