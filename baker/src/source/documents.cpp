#include "source/documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kiln/baker/spelling.hpp"
#include "source/json_values.hpp"
#include "source/paths.hpp"
#include "source/read_file.hpp"

namespace kiln::baker {

namespace {

std::vector<std::string> expand_glob(JsonValue pattern, bool (*wanted)(FileKind), std::string_view description,
                                     Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<std::string> normal = read_glob(pattern, diagnostics);
  if (!normal) return {};
  const std::string& text = *normal;
  const std::vector<std::string> matches = glob(inputs, *normal);
  std::vector<std::string> files;
  std::ranges::copy_if(matches, std::back_inserter(files),
                       [&](const std::string& file) { return wanted(inputs.kind_of(file)); });
  // Nothing can be mistyped in "**/*.prefab.json": the project just has none yet.
  if (normal->starts_with("**/*.") && normal->find('/', 3) == std::string::npos && wanted(inputs.kind_of(*normal)))
    return files;
  if (matches.empty()) {
    diagnostics.warning(pattern.location(), fmt::format("no file matches {}", in_quotes(text)));
  } else if (files.empty()) {
    diagnostics.warning(pattern.location(), fmt::format("no file that matches {}, such as {}, is {}", in_quotes(text),
                                                        in_quotes(matches.front()), description));
  }
  return files;
}

}  // namespace

std::optional<std::string> read_glob(JsonValue pattern, Diagnostics& diagnostics) {
  std::string text(pattern.text());
  if (text.find('\\') != std::string::npos) {
    std::ranges::replace(text, '\\', '/');
    diagnostics.warning(pattern.location(), fmt::format("paths take forward slashes: write {}", in_quotes(text)));
  }
  std::optional<std::string> normal = normalize_path("", text);
  if (!normal)
    diagnostics.error(pattern.location(), fmt::format("{} is outside the project's folder", in_quotes(text)));
  return normal;
}

std::optional<SourceText> read_source(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<Bytes> bytes = read_file(path, inputs, diagnostics);
  if (!bytes) return std::nullopt;
  const std::optional<SourceText> source = inputs.pads(path) ? SourceText::decode_padded(path, *bytes, diagnostics)
                                                             : SourceText::decode(path, bytes->span(), diagnostics);
  return source && inputs.is_imported(path) ? source->without_lines() : source;
}

std::optional<JsonDocument> read_document(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  std::optional<SourceText> source = read_source(path, inputs, diagnostics);
  if (!source) return std::nullopt;
  std::optional<JsonDocument> document = JsonDocument::parse(*std::move(source), diagnostics, inputs.limits());
  if (document && !check_format_version(document->root(), diagnostics)) return std::nullopt;
  return document;
}

std::optional<JsonDocument> peek_at_project_file(Inputs& inputs) {
  if (!inputs.exists(kProjectFile)) return std::nullopt;
  Diagnostics reported_later;
  const Result<Bytes> bytes = inputs.read(kProjectFile);
  const auto source =
      bytes ? SourceText::decode(std::string(kProjectFile), bytes->span(), reported_later) : std::nullopt;
  return source ? JsonDocument::parse(*source, reported_later, kHighestLimits) : std::nullopt;
}

bool report_found(const FoundFile& found, JsonValue where, Diagnostics& diagnostics) {
  if (found.path.empty()) {
    diagnostics.error(where.location(), found.problem);
  } else if (!found.problem.empty()) {
    diagnostics.warning(where.location(), found.problem);
  }
  return !found.path.empty();
}

std::vector<std::string> expand_patterns(JsonMember list, bool (*wanted)(FileKind), std::string_view description,
                                         Inputs& inputs, Diagnostics& diagnostics) {
  expect(list.value, JsonKind::Array, in_quotes(list.key.text()), diagnostics);
  FileFinder finder(inputs);
  std::set<std::string> files;
  for (const JsonValue pattern : list.value.elements()) {
    if (!expect(pattern, JsonKind::String, "a path", diagnostics)) continue;
    if (is_glob(pattern.text())) {
      for (std::string& file : expand_glob(pattern, wanted, description, inputs, diagnostics))
        files.insert(std::move(file));
    } else if (const FoundFile& found = finder.find(pattern.text()); report_found(found, pattern, diagnostics)) {
      if (wanted(inputs.kind_of(found.path))) {
        files.insert(found.path);
      } else {
        diagnostics.error(pattern.location(), fmt::format("{} is not {}", in_quotes(found.path), description));
      }
    }
  }
  return {files.begin(), files.end()};
}

}  // namespace kiln::baker
