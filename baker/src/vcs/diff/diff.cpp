#include "kiln/baker/diff.hpp"

#include "vcs/authored_file.hpp"
#include "vcs/diff/authored_diff.hpp"

namespace kiln::baker {

DiffReport diff(const FileVersion& before, const FileVersion& after, const DiffOptions& /*options*/) {
  Diagnostics diagnostics;
  const auto old_file = vcs::AuthoredFile::read_or_empty(before.name, before.bytes, diagnostics);
  const auto new_file = vcs::AuthoredFile::read_or_empty(after.name, after.bytes, diagnostics);
  if (!old_file || !new_file) return {.diagnostics = diagnostics.all()};
  DiffReport report{true, vcs::diff_authored(old_file->root(), new_file->root()), diagnostics.all()};
  if (before.bytes.empty() != after.bytes.empty())
    report.changes.insert(report.changes.begin(), {before.bytes.empty() ? Change::Kind::Added : Change::Kind::Removed});
  return report;
}

}  // namespace kiln::baker
