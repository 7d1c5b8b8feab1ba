// Reports what is wrong at a place in a glTF file. Places are JSON paths, such as `meshes[2].primitives[0].indices`.
// RapidJSON's document keeps no positions, so the text is parsed again for its lines and columns, if there is a report.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "source/diagnostics.hpp"
#include "source/json.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

class GltfReport {
 public:
  // The lines of a GLB's JSON, or of what an importer made, would mean nothing to the reader.
  GltfReport(SourceText json, bool hides_lines, Diagnostics& diagnostics, const Limits& limits);

  const SourceText& json() const { return json_; }
  const Limits& limits() const { return limits_; }
  bool failed() const { return failed_; }

  // An empty place is the file as a whole.
  void error(std::string_view place, std::string_view message);
  void warning(std::string_view place, std::string_view message);

  // For a fault that has been reported elsewhere.
  void fail() { failed_ = true; }

  // For a fault that an exporter would repeat all over a file: only the first place with this message is reported.
  void warning_once(std::string_view place, std::string_view message);

  // Reports why the text cannot be parsed.
  void syntax_error();
  void error_at(std::uint32_t offset, std::string_view message);

 private:
  void add_errors_in_text(Diagnostics found);
  Location locate(std::string_view place);
  std::optional<JsonValue> child_of(JsonValue parent, std::string_view key);

  SourceText json_;
  bool hides_lines_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  std::set<std::string> warned_;
  bool failed_ = false;
  bool parsed_ = false;
  std::optional<JsonDocument> document_;
  std::map<std::uint32_t, std::map<std::string, JsonValue, std::less<>>> children_;  // by the parent's offset
};

}  // namespace kiln::baker
