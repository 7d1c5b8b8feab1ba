#include "resolve/locator.hpp"

#include "resolve/documents.hpp"

namespace kiln::baker {

Location Locator::locate(const Resolved& entities, Origin origin) {
  const std::string& path = entities.files[origin.file];
  if (origin.offset == kNone) return {.file = path};
  const auto [source, is_new] = sources_.try_emplace(path);
  if (Diagnostics reported_before; is_new) source->second = read_source(path, inputs_, reported_before);
  // The file may have been saved again since.
  const bool found = source->second && origin.offset < source->second->text().size();
  return found ? source->second->locate(origin.offset) : Location{.file = path};
}

}  // namespace kiln::baker
