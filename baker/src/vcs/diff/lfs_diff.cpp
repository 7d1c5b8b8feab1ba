#include "vcs/diff/lfs_diff.hpp"

#include <sstream>

#include "source/source_text.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs {
namespace {

// As JSON; empty if it has no such line.
std::string lfs_value(const FileVersion& pointer, std::string_view key) {
  std::istringstream words{std::string(pointer.bytes)};
  for (std::string word, value; words >> word >> value;) {
    if (word != key) continue;
    const bool is_number = value.find_first_not_of("0123456789") == std::string::npos && !value.starts_with('0');
    return is_number ? value : json_string(value);
  }
  return {};
}

}  // namespace

bool is_lfs_version(const FileVersion& version) {
  return is_lfs_pointer(std::as_bytes(std::span(version.bytes)));
}

DiffReport diff_lfs_pointers(const FileVersion& before, const FileVersion& after) {
  const auto is_file = [](const FileVersion& version) { return !version.bytes.empty() && !is_lfs_version(version); };
  Diagnostic notice{.location = {.file = (is_lfs_version(after) ? after : before).name},
                    .message = std::string(kLfsPointerMessage)};
  if (is_file(before) || is_file(after)) return {.diagnostics = {notice}};

  DiffReport report{.ok = true};
  for (const char* key : {"oid", "size"}) {
    const Change change{.field = key, .before = lfs_value(before, key), .after = lfs_value(after, key)};
    if (change.before != change.after) report.changes.push_back(change);
  }
  report.complete = report.changes.empty();
  notice.severity = Severity::Warning;
  if (!report.complete) report.diagnostics.push_back(notice);
  return report;
}

}  // namespace kiln::baker::vcs
