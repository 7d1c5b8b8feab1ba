// The fixture of the tests of packs and patches: it makes them, opens them and damages them.
#pragma once

#include <gtest/gtest.h>
#include <zstd.h>

#include <atomic>

#include "../game_project.hpp"
#include "format/pack.hpp"
#include "format/pack_filters.hpp"
#include "kiln/baker/pack.hpp"
#include "kiln/hash.hpp"

namespace kiln::test {

inline constexpr std::size_t kEntrySize = 64;
using FileMap = std::map<std::string, std::string, std::less<>>;

// A file system that cannot map or open whole files, and gives unaligned buffers of the exact size.
class RangedFiles : public Files {
 public:
  Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) override {
    const std::string_view file = files.at(std::string(name));
    const std::string_view part = file.substr(std::min<std::uint64_t>(offset, file.size()), size);
    ++reads;
    bytes_read += part.size();
    if (fails) return Error{ErrorCode::Io, "the disc is scratched"};
    std::vector<char> copy(part.size() + 1);
    std::ranges::copy(part, copy.begin() + 1);
    return Bytes::adopt(std::move(copy)).slice(1, part.size());
  }

  Result<> verify() override { return is_sound ? Result<>() : Error{ErrorCode::Damaged, "the archive is torn"}; }

  FileMap files;
  bool is_sound = true;
  bool fails = false;
  std::atomic<std::size_t> reads = 0;
  std::atomic<std::size_t> bytes_read = 0;
};

// Each of the rooms "r0", "r1"… is a section, in which "eN" has the Score `first_score` + N.
inline std::string rooms(int count, int entities, int first_score = 0, std::string_view more = "") {
  std::string text;
  for (int number = 0; number < count * entities; ++number) {
    text += fmt::format(R"({}"e{}": {{"section": "r{}", "components": {{"Score": {{"points": {}}}{}}}}})",
                        number == 0 ? "" : ",", number, number / entities, number == 0 ? first_score : number, more);
  }
  return text;
}

inline std::string zstd_frame(std::span<const std::byte> bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 1));
  return frame;
}

struct PackDirectory {
  format::PackLayout layout;
  std::vector<format::PackEntry> entries;
};

class Packs : public testing::Test {
 protected:
  std::string path(std::string_view name) const { return folder_ / name; }

  // Bakes the scene and packs it, on disk and in `ranged`. Gives the bake's files.
  FileMap release(const std::string& name, std::string_view entities, baker::PackOptions options = {}) {
    std::filesystem::remove_all(project_.output());
    project_.write_scene(entities);
    options.output = path(name);
    options.jobs = 1;
    value_of(baker::pack(project_.bake_and_open(), options));
    ranged->files[name] = file_text(path(name));
    return MemoryFiles(project_.output()).files;
  }

  Result<Content> open(const std::string& pack, const std::vector<std::string>& patches = {},
                       Checksums checksums = Checksums::OnFirstUse) const {
    ContentOptions options{.checksums = checksums};
    for (const std::string& patch : patches) options.patches.emplace_back(ranged, patch);
    return Content::open({ranged, pack}, options);
  }

  // Empty if it opens.
  std::string refusal(const std::string& pack, const std::vector<std::string>& patches = {}) const {
    const Result<Content> content = open(pack, patches);
    return content ? "" : content.error().message;
  }

  // The pack "whole" and the patch "patch" of a tiny scene, and a stored pack "stored". Gives the patched files.
  FileMap release_tiny() {
    release("stored", rooms(2, 1), {.store = true});
    release("whole", rooms(2, 1));
    return release("patch", rooms(3, 1, 7), {.base = value_of(open("whole"))});
  }

  Result<Content> open_tiny(const std::string& name, Checksums checksums = Checksums::OnFirstUse) const {
    return name == "patch" ? open("whole", {name}, checksums) : open(name, {}, checksums);
  }

  // Rewrites the directory with a right checksum, as no accident would. Entries grow by bytes of 0xFF.
  void edit_directory(const std::string& name, const std::function<void(PackDirectory&)>& edit) const {
    std::string& file = ranged->files[name];
    auto header = format::value_at<format::Header>(std::as_bytes(std::span(file)), 0);
    const std::size_t start = file.size() - header.directory_size;
    const std::string frame = file.substr(start + sizeof(format::PackLayout));
    PackDirectory directory;
    directory.entries.resize(ZSTD_getFrameContentSize(frame.data(), frame.size()) / kEntrySize);
    ZSTD_decompress(directory.entries.data(), directory.entries.size() * kEntrySize, frame.data(), frame.size());
    edit(directory);

    const std::size_t entry_size = directory.layout.entry_size;
    std::vector<std::byte> entries(directory.entries.size() * entry_size, std::byte{0xFF});
    for (std::size_t index = 0; index < directory.entries.size(); ++index) {
      format::set_value_at(entries, index * entry_size, directory.entries[index]);
    }
    file = file.substr(0, start + sizeof(format::PackLayout)) + zstd_frame(entries);
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(file));
    format::set_value_at(bytes, start, directory.layout);
    header.directory_size = static_cast<std::uint32_t>(file.size() - start);
    header.file_size = file.size();
    header.directory_checksum = checksum(bytes.subspan(start));
    format::set_value_at(bytes, 0, header);
  }

  // Changes the last byte of its last file, or one that far before.
  void damage_last_entry(const std::string& name, std::size_t before = 0) const {
    std::string& file = ranged->files[name];
    const auto header = format::value_at<format::Header>(std::as_bytes(std::span(file)), 0);
    file[file.size() - header.directory_size - 1 - before] ^= 1;
  }

  std::shared_ptr<RangedFiles> ranged = std::make_shared<RangedFiles>();

 private:
  GameProject project_{""};
  baker::TemporaryFolder folder_;
};

// What the content gives for the names of `expected`; an error's message where it gives none.
inline FileMap read_back(const Content& content, const FileMap& expected) {
  FileMap files;
  for (const auto& [name, text] : expected) {
    const Result<Bytes> bytes = content.file(name);
    files[name] = bytes ? std::string(bytes->text()) : bytes.error().message;
  }
  return files;
}

}  // namespace kiln::test
