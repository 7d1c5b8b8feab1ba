#include "kiln/baker/diff.hpp"

#include <tbb/parallel_invoke.h>

#include "vcs/authored_file.hpp"
#include "vcs/diff/authored_diff.hpp"
#include "vcs/diff/lfs_diff.hpp"
#include "vcs/diff/model/model_diff.hpp"

namespace kiln::baker {
namespace vcs {
namespace {

// A version that has been tried as an authoring file, which spares those a second parse.
struct TriedVersion {
  void read(const FileVersion& version) {
    file = AuthoredFile::read_or_empty(version.name, version.bytes, diagnostics);
    is_model = !file && looks_like_model(version.bytes);
  }

  std::optional<AuthoredFile> file;
  Diagnostics diagnostics;
  bool is_model = false;
};

DiffReport diff_contents(const FileVersion& before, const FileVersion& after, const DiffOptions& options) {
  if (is_lfs_version(before) || is_lfs_version(after)) return diff_lfs_pointers(before, after);
  TriedVersion old;
  TriedVersion now;
  tbb::parallel_invoke([&] { old.read(before); }, [&] { now.read(after); });
  if (old.file && now.file) return {true, diff_authored(old.file->root(), now.file->root())};

  Diagnostics diagnostics;
  for (const auto& [tried, version] : {std::pair(&old, &before), {&now, &after}}) {
    if (!tried->is_model) diagnostics.merge(std::move(tried->diagnostics));
    if (tried->file && !version->bytes.empty() && (old.is_model || now.is_model))
      diagnostics.error({.file = version->name}, "this is not a model, and the other file is");
  }
  if (diagnostics.error_count() != 0) return {.diagnostics = diagnostics.all()};
  return diff_models(before, after, options);
}

}  // namespace
}  // namespace vcs

DiffReport diff(const FileVersion& before, const FileVersion& after, const DiffOptions& options) {
  DiffReport report = vcs::diff_contents(before, after, options);
  if (report.ok && before.bytes.empty() != after.bytes.empty()) {
    report.changes.insert(report.changes.begin(), {before.bytes.empty() ? Change::Kind::Added : Change::Kind::Removed});
  }
  return report;
}

}  // namespace kiln::baker
