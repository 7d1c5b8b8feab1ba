#include "diagnostics_json.hpp"

namespace kiln::cli {
namespace {

void write_notes(baker::JsonWriter& json, std::span<const baker::Note> notes) {
  json.key("notes").begin_array();
  for (const baker::Note& note : notes) {
    write_place(json.begin_object(), note.location);
    json.key("message").string(note.message).end_object();
  }
  json.end_array();
}

}  // namespace

void write_place(baker::JsonWriter& json, const baker::Location& location) {
  json.key("file").string(location.file).key("line").uint64(location.line).key("column").uint64(location.column);
}

void write_diagnostics(baker::JsonWriter& json, std::span<const baker::Diagnostic> diagnostics) {
  json.key("diagnostics").begin_array();
  for (const baker::Diagnostic& diagnostic : diagnostics) {
    json.begin_object().key("severity").string(diagnostic.severity == baker::Severity::Error ? "error" : "warning");
    write_place(json, diagnostic.location);
    json.key("message").string(diagnostic.message);
    if (!diagnostic.notes.empty()) write_notes(json, diagnostic.notes);
    json.end_object();
  }
  json.end_array();
}

}  // namespace kiln::cli
