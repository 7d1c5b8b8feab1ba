#include "steps/import_step.hpp"

#include "base/soundness.hpp"
#include "custom/custom_bakers.hpp"
#include "steps/baker_context.hpp"
#include "steps/step_settings.hpp"

namespace kiln::baker {

std::optional<FileKind> CustomImporters::kind_made_of(std::string_view path) const {
  const detail::Importer* importer = importer_for(path, custom_);
  return importer != nullptr ? std::optional(kind_made_by(*importer)) : std::nullopt;
}

Result<Bytes> CustomImporters::import(std::string_view path, StepContext& context) const {
  const ImportFile::Output* imported = context.need(ImportFile{std::string(path)});
  if (imported == nullptr) return Error{ErrorCode::Damaged, ""};  // that step has said why
  return imported->bytes.load();
}

std::optional<ImportFile::Output> ImportFile::run(StepContext& context) const {
  const detail::Importer& importer = require_present(importer_for(file, step_settings(context).custom));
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
