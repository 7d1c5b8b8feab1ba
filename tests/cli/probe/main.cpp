// A kiln command whose custom bakers call everything that a context offers, and bake what they were told. So a call
// that the cache overlooks leaves a stale output.
#include <kiln/baker/custom_bakers.hpp>
#include <kiln/baker/json_writer.hpp>
#include <kiln/cli/command_line.hpp>
#include <kiln/components.hpp>
#include <kiln/meshes.hpp>
#include <string>

#include "probe.hpp"

int probe_revision();

namespace {

using namespace kiln::baker;
using namespace probe;

std::string text_in(const kiln::Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string digest_of(const kiln::Bytes& bytes) {
  return " " + std::to_string(kiln::Name::of(text_in(bytes)).hash);
}

// Each imported file names a path or a glob on its last line.
std::string last_line(const SourceFile& file) {
  const std::string text = text_in(file.bytes);
  return text.substr(text.rfind('\n') + 1);
}

// Each kind of baker looks in a folder of its own, so that no step's inputs cover for another's.
std::string surroundings(const std::string& folder, Context& context) {
  std::string seen = std::to_string(probe_revision()) + " " + std::string(context.target());
  if (context.exists(folder + "/flag")) seen += " flag";
  for (const std::string& path : context.glob(folder + "/**/*.item")) seen += " " + path;
  if (const auto tuning = context.read(folder + "/tuning.txt")) seen += " " + text_in(*tuning);
  return seen;
}

std::optional<std::string> import_row(const SourceFile& file, Context& context) {
  context.warning("rows are experimental", file.locate(file.bytes.size()));
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("kiln").int64(1).key("entities").begin_object();
  for (const std::string& path : context.glob(last_line(file))) {
    json.key("row " + path.substr(path.rfind('/') + 1)).begin_object().key("from").string(path).end_object();
  }
  json.end_object().end_object();
  return text;
}

std::optional<std::string> import_sign(const SourceFile& file, Context& context) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("kiln").int64(1).key("from").string(last_line(file)).key("components").begin_object();
  json.key("Probed").begin_object().key("seen").string(surroundings("importer", context)).end_object();
  json.end_object().end_object();
  return text;
}

std::optional<std::string> import_alias(const SourceFile& file, Context& context) {
  const auto named = context.read(last_line(file));
  return named ? std::optional(text_in(*named)) : std::nullopt;
}

std::optional<Memo::Draft> import_note(const SourceFile& file, BlobContext& context) {
  return Memo::Draft{.text = surroundings("note", context), .attached = context.asset(last_line(file))};
}

Memo::Draft derive_note(kiln::Bytes source, std::string_view variant, BlobContext& context) {
  if (variant == "warn") context.warning("derived from " + std::to_string(source.size()) + " bytes");
  return {.text = surroundings("derive", context) + digest_of(source) + std::string(variant),
          .attached = context.asset("derive/attached.txt")};
}

void bake_probe(EntityEditor& entity, SceneContext& context) {
  const Probe probe = *entity.get<Probe>();
  std::string seen = surroundings("entity", context) + std::string(context.path_of(probe.file));
  if (const kiln::Bytes* bytes = context.bytes(probe.file)) seen += digest_of(*bytes);
  if (const Memo note = context.blob<Memo>(probe.file)) {
    if (const kiln::Bytes* bytes = context.bytes(note.attached())) seen += digest_of(*bytes);
  }
  if (const auto mesh =
          context.blob<kiln::Mesh>(entity.get<kiln::MeshInstance>().value_or(kiln::MeshInstance{}).mesh)) {
    seen += " " + std::to_string(mesh.bounds_max().y);
  }
  if (entity.parent() != nullptr) seen += entity.parent()->id();
  if (probe.variant.view() == "line") seen += std::to_string(entity.location().line);
  if (probe.variant.view() == "warn") context.warning("probed on line " + std::to_string(entity.location().line));

  entity.set(Probed{.seen = context.name(seen),
                    .derived = probe.file
                                   ? context.derive<Memo, kiln::Bytes>(probe.file, probe.variant.view(), derive_note)
                                   : kiln::Asset(),
                    .added = context.add_blob(Memo::Draft{.text = seen}),
                    .named = context.asset("entity/attached.txt")});
}

void take_census(SectionEditor& section, SceneContext& context) {
  const std::string seen = surroundings("pass", context) + std::string(section.scene()) + std::string(section.name()) +
                           std::to_string(section.entities().size());
  section.add("census").set(Probed{.seen = context.name(seen)});
}

}  // namespace

int main(int argc, char** argv) {
  CustomBakers bakers;
  bakers.add_importer("row", ".row", ImportsAs::Layer, import_row);
  bakers.add_importer("sign", ".sign", ImportsAs::Prefab, import_sign);
  bakers.add_importer("model alias", ".model", ImportsAs::Model, import_alias);
  bakers.add_importer("image alias", ".image", ImportsAs::Image, import_alias);
  bakers.add_importer("bytes alias", ".bytes", ImportsAs::Bytes, import_alias);
  bakers.add_blob_importer<Memo>("note", ".note", import_note);
  bakers.add_entity_baker<Probe>("probe", bake_probe);
  bakers.add_section_pass("census", take_census);
  return kiln::cli::run_command_line(argc, argv, &bakers);
}
