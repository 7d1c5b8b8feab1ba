// Files in memory: baked output, packs, or a project's sources.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "kiln/content.hpp"

namespace kiln::fuzz {

using FileMap = std::map<std::string, std::string, std::less<>>;

inline std::span<const std::byte> view_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

inline std::span<std::byte> edit_of(std::string& text) {
  return std::as_writable_bytes(std::span(text));
}

FileMap read_folder(const std::filesystem::path& folder);

// Leaves nothing else in it.
void write_folder(const std::filesystem::path& folder, const FileMap& files);

// The same, but touches only the files that differ. It leaves empty folders.
void update_folder(const std::filesystem::path& folder, const FileMap& files);

// Each read gets a block of its exact size, so that AddressSanitizer sees what goes past its end. Asking for a name
// that is neither among them nor a baked file's is a fault: on a disk it could lead out of the folder.
std::shared_ptr<Files> serve(FileMap files);

}  // namespace kiln::fuzz
