#include "resolve/sources.hpp"

namespace kiln::baker {

const std::string* FileFinder::find(std::string_view typed, JsonValue where, Diagnostics& diagnostics) {
  auto known = found_.find(typed);
  if (known == found_.end()) known = found_.emplace(typed, find_file(inputs_, "", typed)).first;
  return report_found(known->second, where, diagnostics) ? &known->second.path : nullptr;
}

}  // namespace kiln::baker
