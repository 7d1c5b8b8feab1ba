// A stamp saves reading a file again: while the stamp is the same, so is the content. It hashes the inode, the size and
// both times, so an edit that restores the size and the modification time still changes it.
#pragma once

#include <chrono>
#include <cstdint>

namespace kiln::baker {

using Stamp = std::uint64_t;
inline constexpr Stamp kNoStamp = 0;

// Of a regular file or a folder. None for a link, on a file system whose times cannot be relied on, or if it changed
// less than `settling` ago, since a further change might then leave the same times. Take it before reading.
Stamp stamp_of(int folder, const char* path, std::chrono::nanoseconds settling);

// Whether any process has the file open or mapped for writing. Linux tells only the file's owner, and root.
bool has_writer(int folder, const char* path);

// After this, a file that was changed before it has a stamp with no `settling`. It takes a few milliseconds.
void wait_for_file_clock();

}  // namespace kiln::baker
