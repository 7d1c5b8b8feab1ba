// What a comparison of any kind has found, and the forms in which that is printed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kiln/baker/diff.hpp"

namespace kiln::cli {

using baker::Change;

struct FileChanges {
  std::string path;  // in the project; empty if only two files were compared, and for baked blobs
  std::vector<Change> changes;
};

// The files that only the new baked output has.
struct Download {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

struct Differences {
  void add(std::string path, std::vector<Change> changes) {
    if (!changes.empty()) files.push_back({std::move(path), std::move(changes)});
  }

  void add(std::string path, baker::DiffReport report) {
    ok = ok && report.ok;
    complete = complete && report.ok && report.complete;
    diagnostics.insert(diagnostics.end(), report.diagnostics.begin(), report.diagnostics.end());
    add(std::move(path), std::move(report.changes));
  }

  std::vector<FileChanges> files;  // each has a change
  std::optional<Download> download;
  std::vector<baker::Diagnostic> diagnostics;
  bool ok = true;  // as in baker::DiffReport, like the next
  bool complete = true;
};

struct DiffStyle {
  bool colour = false;
  bool grouped = false;  // like changes of many entities share a line
};

// The text lacks summary_of(), which git's driver does not print.
std::string diff_text(const Differences& differences, DiffStyle style);
std::string diff_markdown(const Differences& differences, DiffStyle style);
std::string diff_json(const Differences& differences);

}  // namespace kiln::cli
