#include "build/import_step.hpp"

#include "build/baker_context.hpp"
#include "custom/custom_bakers.hpp"

namespace kiln::baker {

Result<Bytes> StepContext::read(std::string_view path) {
  if (!is_imported(path) || !exists(path)) return files_on_disk().read(path);
  const ImportFile::Output* imported = need(ImportFile{std::string(path)});
  if (imported == nullptr) return Error{ErrorCode::Damaged, std::string(kImportFailed)};
  return imported->bytes;
}

FileKind StepContext::kind_of(std::string_view path) const {
  const detail::Importer* importer = importer_for(path, settings().custom);
  return importer != nullptr ? kind_made_by(*importer) : kind_by_suffix(path);
}

bool StepContext::is_imported(std::string_view path) const {
  return importer_for(path, settings().custom) != nullptr;
}

std::optional<ImportFile::Output> ImportFile::run(StepContext& context) const {
  const detail::Importer& importer = *importer_for(file, context.settings().custom);
  BakerContext own(context);
  std::optional<Bytes> made;
  const auto locate = [&] { return Location{.file = file}; };
  own.call(importer.name, locate, [&] {
    if (const std::optional<Bytes> bytes = own.read(file)) made = importer.run({file, *bytes}, own);
    if (made && importer.blob_type != nullptr) own.check_blob(*importer.blob_type, *made);
    if (!made && context.diagnostics().error_count() == 0) own.error("the importer gave nothing, and no reason");
  });
  if (!made || context.diagnostics().error_count() != 0) return std::nullopt;
  return Output{*std::move(made), own.take_made().sources};
}

}  // namespace kiln::baker
