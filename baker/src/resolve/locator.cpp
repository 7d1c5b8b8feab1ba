#include "resolve/locator.hpp"

#include "source/documents.hpp"

namespace kiln::baker {

std::optional<JsonDocument> read_again(const std::string& path, Inputs& inputs) {
  Diagnostics reported_before;
  std::optional<SourceText> source = read_source(path, inputs, reported_before);
  return source ? JsonDocument::parse(*std::move(source), reported_before, kHighestLimits) : std::nullopt;
}

Locator::Locator(Inputs& inputs) : read_([&inputs](const std::string& path) { return read_again(path, inputs); }) {}

Location Locator::locate(const std::string& path, std::uint32_t value) {
  if (value == kNone) return {.file = path};
  const auto [source, is_new] = sources_.try_emplace(path);
  if (is_new) source->second = read_(path);
  return source->second ? source->second->locate(value) : Location{.file = path};
}

}  // namespace kiln::baker
