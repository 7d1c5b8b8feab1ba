// Entries as files in a folder. There are no locks: a file appears whole, and any may vanish at any time. Its
// modification time says when it was last used.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "kiln/bytes.hpp"
#include "store/cancellation.hpp"
#include "store/entry.hpp"
#include "store/usage_log.hpp"
#include "store/whole_file.hpp"

namespace kiln::baker {

// Safe to use from many threads.
class LocalTier {
 public:
  LocalTier(const std::filesystem::path& folder, std::uint64_t max_size, Cancellation cancel);
  ~LocalTier();

  bool can_write() const { return can_write_; }

  // The entry's content. A damaged entry is removed.
  std::optional<Bytes> read_content(const EntryKey& key);

  // The entry as it is kept, if it is intact.
  std::optional<Bytes> read_entry(const EntryKey& key);

  // Without reading it, so it may yet prove damaged.
  bool has_file(const EntryKey& key) const;

  bool write_entry(const EntryKey& key, FileParts entry);

  // Trims if need be. Returns the warning, or nothing.
  std::string finish();

 private:
  // Empty if a link is in the way.
  std::string path_of(const EntryKey& key) const;
  std::optional<Bytes> read_file(const std::string& path, const EntryKey& key) const;
  bool make_folder();
  bool leaves_room(std::uint64_t size) const;
  void log_usage();
  void warn(const std::string& problem);
  void fail_write(int reason);

  std::filesystem::path folder_;
  std::string entries_folder_;
  std::uint64_t max_size_;
  Cancellation cancel_;
  UsageLog usage_;
  bool is_usable_ = true;
  mutable std::array<std::atomic<bool>, 256> is_no_link_{};  // of each subfolder, once it has been looked at

  std::once_flag prepared_;
  std::uint64_t block_size_ = 4096;
  std::atomic<bool> can_write_ = true;
  std::atomic<bool> has_written_ = false;
  std::atomic<int> failures_in_a_row_ = 0;
  std::atomic<std::uint64_t> unlogged_ = 0;

  std::mutex warning_mutex_;
  std::string warning_;
};

}  // namespace kiln::baker
