#include "console/wording.hpp"
#include "diagnostics_json.hpp"
#include "diff/change_words.hpp"
#include "diff/differences.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

void write_change_object(baker::JsonWriter& json, const std::string& path, const Change& change) {
  json.begin_object();
  if (!path.empty()) json.key("file").string(path);
  json.key("kind").string(word_for(change.kind)).key("subject").string(word_for(change.subject));
  if (change.subject != Change::Subject::File) json.key("id").string(change.id);
  if (!change.component.empty()) json.key("component").string(change.component);
  if (!change.field.empty()) json.key("field").string(change.field);
  if (!change.before.empty()) json.key("before").raw(without_controls(change.before));
  if (!change.after.empty()) json.key("after").raw(without_controls(change.after));
  json.end_object();
}

}  // namespace

std::string diff_json(const Differences& differences) {
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("ok").boolean(differences.ok).key("complete").boolean(differences.complete);
  json.key("changes").begin_array();
  for (const FileChanges& file : differences.files) {
    for (const Change& change : file.changes) write_change_object(json, file.path, change);
  }
  json.end_array();
  if (const auto& download = differences.download) {
    json.key("download").begin_object();
    json.key("files").uint64(download->files).key("bytes").uint64(download->bytes).end_object();
  }
  write_diagnostics(json, differences.diagnostics);
  json.end_object();
  text += '\n';
  return text;
}

}  // namespace kiln::cli
