// Reads schemas from memory, and keeps what was reported as "file:line:column: severity: message".
#pragma once

#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "schema/name_index.hpp"
#include "schema/schemas.hpp"
#include "support/memory_inputs.hpp"

namespace kiln::test {

inline std::vector<std::string> reported(const baker::Diagnostics& diagnostics) {
  std::vector<std::string> lines;
  for (const baker::Diagnostic& each : diagnostics.all()) {
    lines.push_back(fmt::format("{}:{}:{}: {}: {}", each.location.file, each.location.line, each.location.column,
                                each.severity == baker::Severity::Error ? "error" : "warning", each.message));
  }
  return lines;
}

struct SchemaReading {
  std::optional<baker::Schemas> schemas;
  std::vector<std::string> reported;
};

// Takes paths and texts. The first is the project's schema; the others are there to be included.
inline SchemaReading read_schemas(const std::vector<std::pair<std::string, std::string>>& files) {
  MemoryInputs inputs;
  for (const auto& [path, text] : files) inputs.write(path, text);
  baker::Diagnostics diagnostics;
  std::optional<baker::Schemas> schemas = baker::Schemas::read({&files[0].first, 1}, inputs, diagnostics);
  return {std::move(schemas), reported(diagnostics)};
}

inline SchemaReading read_schema(const std::string& text) {
  return read_schemas({{"a.fbs", text}});
}

inline std::string checkout_file(const std::string& path) {
  std::ifstream file(KILN_SOURCE_DIR "/" + path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The schemas from which every_field.hpp is generated.
inline const baker::Schemas& every_field_schemas() {
  const auto fixture = [](const std::string& path) {
    return std::pair(path, checkout_file("tests/baker/schema/fixtures/" + path));
  };
  static const baker::Schemas schemas =
      read_schemas({fixture("every_field.fbs"), fixture("parts/shapes.fbs"), fixture("parts/awkward.fbs")})
          .schemas.value();
  return schemas;
}

inline const BlobLayout& blob_layout(const baker::Schemas& schemas, std::string_view name) {
  return schemas.blobs()[schemas.blob_index().find(name).value()].layout;
}

}  // namespace kiln::test
