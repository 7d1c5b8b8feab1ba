// A pack on its way to the disk, entry by entry. It gets its name only when it is whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "format/pack.hpp"
#include "kiln/bytes.hpp"
#include "write/durable_file.hpp"

namespace kiln::baker {

struct PackedEntry {
  PackedEntry() = default;
  // Fills in the entry's packed size and checksum.
  PackedEntry(const format::PackEntry& described, Bytes packed);

  format::PackEntry entry;
  Bytes bytes;
};

class PackFile {
 public:
  PackFile(const OpenFolder& folder, std::string name) : folder_(folder), file_(folder, std::move(name)) {}

  // It takes the permissions of the file that it will replace.
  Result<> create();
  Result<> append(const PackedEntry& packed);

  // Gives the file's size.
  Result<std::uint64_t> finish();

 private:
  Result<> put(std::span<const std::byte> bytes);
  Result<> write_pending();
  std::uint64_t size() const { return written_ + pending_.size(); }

  const OpenFolder& folder_;
  DurableFile file_;
  std::vector<format::PackEntry> entries_;
  std::uint64_t written_ = 0;
  std::vector<std::byte> pending_ = std::vector<std::byte>(sizeof(format::Header));  // which is filled in last
};

}  // namespace kiln::baker
