#include "resolve/locator.hpp"

#include "resolve/documents.hpp"

namespace kiln::baker {

Locator::Locator(Inputs& inputs)
    : read_([&inputs](const std::string& path) {
        Diagnostics reported_before;
        return read_source(path, inputs, reported_before);
      }) {}

Location Locator::locate(const Resolved& entities, Origin origin) {
  const std::string& path = entities.files[origin.file];
  if (origin.offset == kNone) return {.file = path};
  const auto [source, is_new] = sources_.try_emplace(path);
  if (is_new) source->second = read_(path);
  // The file may have been saved again since.
  const bool found = source->second && origin.offset < source->second->text().size();
  return found ? source->second->locate(origin.offset) : Location{.file = path};
}

}  // namespace kiln::baker
