// Finds the line and column of an Origin. Sources are not kept after they are resolved, so it reads them again.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "resolve/resolved.hpp"
#include "source/inputs.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// Reports nothing: that was done when it was resolved.
std::optional<JsonDocument> read_again(const std::string& path, Inputs& inputs);

class Locator {
 public:
  using Read = std::function<std::optional<JsonDocument>(const std::string& path)>;

  explicit Locator(Inputs& inputs);
  explicit Locator(Read read) : read_(std::move(read)) {}

  Location locate(const std::string& path, std::uint32_t value);
  Location locate(const Resolved& entities, Origin origin) { return locate(entities.files[origin.file], origin.value); }
  Location locate_row(const Resolved& entities, std::uint32_t row) { return locate(entities, entities.origin_of(row)); }

  // The same for a reference. A link from an import rule is looked for by its text: a model keeps no place in
  // kiln.json, which any edit of that file would shift.
  Location locate(const Resolved& entities, const Reference& reference);

 private:
  const std::optional<JsonDocument>& source(const std::string& path);

  Read read_;
  std::map<std::string, std::optional<JsonDocument>> sources_;
};

}  // namespace kiln::baker
