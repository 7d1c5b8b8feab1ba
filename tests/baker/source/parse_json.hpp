// JSON documents from text written in a test.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "source/json.hpp"

namespace kiln::baker {

struct ParsedJson {
  explicit ParsedJson(std::string_view text) {
    const auto source = SourceText::decode("a.json", std::as_bytes(std::span(text)), diagnostics);
    if (source) document = JsonDocument::parse(*source, diagnostics);
  }

  JsonValue root() const { return document.value().root(); }

  // `line:column: message` for each diagnostic, with its notes in square brackets.
  std::string reported() const {
    const auto entry = [](const Location& at, const std::string& message) {
      return std::to_string(at.line) + ":" + std::to_string(at.column) + ": " + message;
    };
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
      text += (text.empty() ? "" : "\n") + entry(diagnostic.location, diagnostic.message);
      for (const Note& note : diagnostic.notes) text += " [" + entry(note.location, note.message) + "]";
    }
    return text;
  }

  Diagnostics diagnostics;
  std::optional<JsonDocument> document;
};

}  // namespace kiln::baker
