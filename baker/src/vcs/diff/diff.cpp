#include "kiln/baker/diff.hpp"

#include "vcs/authored_file.hpp"
#include "vcs/diff/authored_diff.hpp"

namespace kiln::baker {

DiffReport diff(const FileVersion& before, const FileVersion& after) {
  Diagnostics diagnostics;
  const auto old_file = vcs::AuthoredFile::read_or_empty(before.name, before.bytes, diagnostics);
  const auto new_file = vcs::AuthoredFile::read_or_empty(after.name, after.bytes, diagnostics);
  if (!old_file || !new_file) return {.diagnostics = diagnostics.all()};
  return {true, vcs::diff_authored(old_file->root(), new_file->root()), diagnostics.all()};
}

}  // namespace kiln::baker
