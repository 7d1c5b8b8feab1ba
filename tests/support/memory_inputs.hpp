// A project's files, in memory.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "source/inputs.hpp"

namespace kiln::test {

class MemoryInputs final : public baker::Inputs {
 public:
  void write(const std::string& path, std::string content) { files_[path] = Bytes::adopt(std::move(content)); }

  Result<Bytes> read(std::string_view path) override {
    const auto file = files_.find(path);
    if (file == files_.end()) return Error{ErrorCode::NotFound, "No such file or directory"};
    return file->second;
  }

  bool exists(std::string_view path) override { return files_.contains(path); }

  std::vector<baker::FolderEntry> list(std::string_view folder) override {
    const std::string prefix = folder.empty() ? "" : std::string(folder) + "/";
    std::map<std::string, bool> names;
    for (const auto& [path, content] : files_) {
      if (!path.starts_with(prefix)) continue;
      const std::size_t slash = path.find('/', prefix.size());
      names[path.substr(prefix.size(), slash - prefix.size())] = slash != std::string::npos;
    }
    std::vector<baker::FolderEntry> entries;
    entries.reserve(names.size());
    for (const auto& [name, is_folder] : names) entries.push_back({name, is_folder});
    return entries;
  }

 private:
  std::map<std::string, Bytes, std::less<>> files_;
};

}  // namespace kiln::test
