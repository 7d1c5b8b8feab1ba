// Finds the line and column of an Origin. Sources are not kept after they are resolved, so it reads them again.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "resolve/resolved.hpp"
#include "source/inputs.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

class Locator {
 public:
  using Read = std::function<std::optional<SourceText>(const std::string& path)>;

  explicit Locator(Inputs& inputs);
  explicit Locator(Read read) : read_(std::move(read)) {}

  Location locate(const Resolved& entities, Origin origin);
  Location locate_row(const Resolved& entities, std::uint32_t row) { return locate(entities, entities.origin_of(row)); }

 private:
  Read read_;
  std::map<std::string, std::optional<SourceText>> sources_;
};

}  // namespace kiln::baker
