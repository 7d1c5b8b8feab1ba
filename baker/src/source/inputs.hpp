// The only way in which the baker sees a project's files, so that all it depends on can be recorded.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"
#include "source/file_kinds.hpp"
#include "source/limits.hpp"
#include "source/stamp.hpp"

namespace kiln::baker {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

// Paths are relative to the project's root and normal: see normalize_path(). Safe to use from several threads.
class Inputs {
 public:
  virtual ~Inputs() = default;

  // The error is NotFound for a missing file. Its message is the cause alone, without the path, or empty if the cause
  // has been reported already, as by a custom importer.
  virtual Result<Bytes> read(std::string_view path) = 0;

  // Whether what read() gives is followed in memory by SourceText::kPadding zeros.
  virtual bool pads(std::string_view /*path*/) const { return false; }

  // Whether there is a file, not a folder, at `path`.
  virtual bool exists(std::string_view path) = 0;

  // Sorted bytewise; empty for a missing folder. The root is "".
  virtual std::vector<FolderEntry> list(std::string_view folder) = 0;

  // The same, with the cause if a folder is there and cannot be listed. For list() such a one is empty.
  virtual Result<std::vector<FolderEntry>> try_to_list(std::string_view folder) { return list(folder); }

  virtual bool is_folder(std::string_view path) { return !list(path).empty(); }

  // The files that match a normal pattern, from list() and exists(): see glob().
  virtual std::vector<std::string> find_matches(std::string_view pattern);

  // Of a file or a folder. While it is the same, so is what read(), exists() and list() give.
  virtual Stamp stamp(std::string_view /*path*/) { return kNoStamp; }

  // If it is, a write through a mapping may change it and not its stamp. Ask after stamp(), and before read().
  virtual bool is_open_for_writing(std::string_view /*path*/) { return false; }

  virtual FileKind kind_of(std::string_view path) const { return kind_by_suffix(path); }

  // What the project allows its files to ask for.
  virtual const Limits& limits() { return kDefaultLimits; }

  // Only Limits::for_imports() of them need be right, so that a change to another cooks nothing again.
  virtual const Limits& import_limits() { return limits(); }

  // The same files, as no importer has touched them.
  virtual Inputs& files_on_disk() { return *this; }

  // Whether read() gives what a custom importer made of the file, whose lines would mean nothing to the reader.
  virtual bool is_imported(std::string_view /*path*/) const { return false; }
};

}  // namespace kiln::baker
