#include "fuzz/file_map.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

#include "format/pack.hpp"

namespace kiln::fuzz {
namespace {

class ServedFiles final : public Files {
 public:
  explicit ServedFiles(FileMap files) : files_(std::move(files)) {}

  Result<Bytes> open(std::string_view name) override { return read(name, 0, SIZE_MAX); }

  Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) override {
    if (const auto file = files_.find(name); file != files_.end()) {
      const std::string_view whole = file->second;
      return Bytes::aligned_copy(view_of(whole.substr(std::min<std::uint64_t>(offset, whole.size()), size)));
    }
    if (format::hash_in_name(name)) return Error{ErrorCode::NotFound, std::string(name)};
    std::fputs("the runtime asked for a file that is not a baked one\n", stderr);
    std::abort();  // no exception may pass through the runtime
  }

 private:
  FileMap files_;
};

}  // namespace

FileMap read_folder(const std::filesystem::path& folder) {
  FileMap files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    std::ostringstream text;
    text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    files[entry.path().lexically_relative(folder).string()] = text.str();
  }
  return files;
}

void update_folder(const std::filesystem::path& folder, const FileMap& files) {
  std::filesystem::create_directories(folder);
  const FileMap present = read_folder(folder);
  for (const auto& [name, bytes] : present) {
    if (!files.contains(name)) std::filesystem::remove(folder / name);
  }
  for (const auto& [name, bytes] : files) {
    if (const auto old = present.find(name); old != present.end() && old->second == bytes) continue;
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }
}

void write_folder(const std::filesystem::path& folder, const FileMap& files) {
  std::filesystem::remove_all(folder);
  update_folder(folder, files);
}

std::shared_ptr<Files> serve(FileMap files) {
  return std::make_shared<ServedFiles>(std::move(files));
}

}  // namespace kiln::fuzz
