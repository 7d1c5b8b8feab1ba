#include "vcs/rewrite/project_texts.hpp"

#include <set>
#include <vector>

#include "schema/model.hpp"
#include "source/documents.hpp"
#include "source/read_file.hpp"
#include "vcs/rewrite/addresses.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

class TextCollector {
 public:
  TextCollector(ProjectFiles& project, Diagnostics& diagnostics) : project_(project), diagnostics_(diagnostics) {}

  void add(const std::string& path) {
    const FileKind kind = kind_by_suffix(path);
    const bool has_mentions = path == kProjectFile || (kind != FileKind::Image && kind != FileKind::Other);
    if (has_mentions && !project_.has_importer(path) && seen_.insert(path).second) pending_.push_back(path);
  }

  ProjectTexts read_all() && {
    while (!pending_.empty()) {
      const std::string path = std::move(pending_.back());
      pending_.pop_back();
      read(path);
    }
    return std::move(texts_);
  }

 private:
  void read(const std::string& path) {
    Diagnostics problems;
    const std::optional<Bytes> bytes = read_file(path, project_, problems);
    std::optional<EditableFile> file =
        bytes ? EditableFile::read(path, *bytes, project_.limits(), problems) : std::nullopt;
    if (file) {
      if (file->json) add_named_files(path, file->root());
      texts_.emplace(path, *std::move(file));
    } else if (is_authoring_file(path)) {
      diagnostics_.merge(std::move(problems));
    } else {
      const Diagnostic& first = problems.all().front();
      diagnostics_.warning(first.location, "any references in this file are left as they are: " + first.message);
    }
  }

  // Globs skip names that start with a dot, but a path can lead there.
  void add_named_files(const std::string& path, JsonValue root) {
    reword_mentions(path, root, project_.schemas(), [&](const Mention& mention) -> std::optional<std::string> {
      if (mention.naming == Naming::Listed) {
        for (const std::string& file : listed_files(mention.text(), project_)) add(file);
      } else if (const std::string_view typed = typed_file(mention, project_); !typed.empty()) {
        add(project_.find(typed).path);
      }
      return std::nullopt;
    });
  }

  ProjectFiles& project_;
  Diagnostics& diagnostics_;
  std::set<std::string> seen_;
  std::vector<std::string> pending_;
  ProjectTexts texts_;
};

}  // namespace

std::optional<ProjectTexts> read_project_texts(ProjectFiles& project, const std::string& also,
                                               Diagnostics& diagnostics) {
  std::optional<ProjectTexts> texts;
  if (const Schemas* schemas = project.schemas()) {
    TextCollector collector(project, diagnostics);
    for (const std::string& path : glob(project, "**/*")) collector.add(path);
    for (const SchemaFile& schema : schemas->model().files) {
      if (!schema.builtin) collector.add(schema.path);
    }
    if (project.exists(also)) collector.add(also);
    texts = std::move(collector).read_all();
    diagnostics.merge(project.listing_problems());
  } else {
    diagnostics.merge(project.schema_problems());
  }
  if (diagnostics.error_count() == 0) return texts;
  diagnostics.error({}, "references cannot be found in what cannot be read; mend that first");
  return std::nullopt;
}

}  // namespace kiln::baker::vcs::rewrite
