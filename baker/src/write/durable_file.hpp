// Replaces files so that a crash or a power cut leaves each either as it was or whole. No file is changed in place,
// because readers map them, and no symbolic link inside a folder is followed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "kiln/hash.hpp"
#include "kiln/result.hpp"
#include "source/stamp.hpp"

namespace kiln::baker {

struct OpenFolder {
  // Both create the folder if it is missing.
  static Result<OpenFolder> open(const std::filesystem::path& path);
  Result<OpenFolder> open_inner(const std::string& name) const;

  // Nothing unless `name` is a regular file, of that size if one is given.
  std::optional<ContentHash> hash_of(const std::string& name, std::optional<std::size_t> size = {}) const;
  bool holds(const std::string& name, const ContentHash& hash, std::size_t size) const {
    return hash_of(name, size) == hash;
  }

  Stamp stamp(const std::string& name) const { return stamp_of(descriptor.get(), name.c_str(), {}); }

  // Of the regular files, in no order.
  std::vector<std::string> file_names() const;

  // Waits until the folder's names are on the disk.
  Result<> flush() const;

  std::filesystem::path path;
  Descriptor descriptor;
};

// A file on its way into a folder: write(), flush(), then commit(). Until then it has a temporary name, and is removed
// with this object. The steps are apart because flushing is several times quicker once all files are written.
class DurableFile {
 public:
  DurableFile(const OpenFolder& folder, std::string name);
  DurableFile(const DurableFile&) = delete;
  DurableFile& operator=(const DurableFile&) = delete;
  ~DurableFile();

  Result<> write(std::span<const std::byte> bytes);
  Result<> flush() const;
  Result<> commit();

  // In place of write(), for a file that comes in pieces: create(), write_at() for each, then close(). Where the
  // file system allows, it has no name at all until then, so a killed process leaves nothing.
  Result<> create();
  Result<> write_at(std::uint64_t offset, std::span<const std::byte> bytes);
  Result<> close();

  // After create(): gives it the permissions of the file that it will replace, if there is one.
  Result<> keep_permissions();

  // Whether `name` is of the kind that a killed process leaves behind.
  static bool is_temporary(std::string_view name);

 private:
  Result<> create_named();
  Error failure() const;

  const OpenFolder& folder_;
  std::string name_;
  std::string temporary_;  // empty unless that file exists
  Descriptor file_;        // while it is being written
};

// `path` is normal, and counts from `root`. Creates the folders that are missing.
// A file that has these bytes already is not touched.
Result<> replace_if_different(const std::filesystem::path& root, std::string_view path,
                              std::span<const std::byte> bytes);

// Whether `name` is 32 lower-case hexadecimal digits between `prefix` and `suffix`.
bool is_hash_name(std::string_view name, std::string_view prefix, std::string_view suffix);

}  // namespace kiln::baker
