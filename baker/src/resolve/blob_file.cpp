#include "resolve/blob_file.hpp"

#include <algorithm>

#include "resolve/asset_finder.hpp"
#include "schema/read_blob.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

class BlobReferences final : public References {
 public:
  BlobReferences(CookedBlob& blob, Sources& sources, Diagnostics& diagnostics)
      : blob_(blob),
        inputs_(sources.inputs()),
        assets_(sources, blob.asset_sources, diagnostics),
        diagnostics_(diagnostics) {}

  // No schema has got this far with a kiln.Entity in a blob.
  Entity entity(JsonValue /*text*/) override { return {}; }

  Asset asset(JsonValue text, std::string_view type) override { return assets_.find(text, type); }
  Name name(JsonValue text) override { return Name::of(text.text()); }

  Link link(JsonValue text) override {
    const Address address = split_address(text.text(), inputs_);
    if (inputs_.kind_of(address.file) != FileKind::Scene || address.part.empty()) {
      diagnostics_.error(text.location(), "a blob is in no scene, so a link must name one: \"keep.scene.json#gate\"");
      return {};
    }
    const std::string* scene = assets_.find_file(address.file, text);
    if (scene == nullptr) return {};
    blob_.links.push_back({*scene, std::string(address.part), text.location()});
    return {Name::of(*scene), Name::of(address.part)};
  }

 private:
  CookedBlob& blob_;
  const Inputs& inputs_;
  AssetFinder assets_;
  Diagnostics& diagnostics_;
};

}  // namespace

const BlobSchema* read_blob_type(const std::string& path, Sources& sources, Diagnostics& diagnostics) {
  const std::optional<JsonDocument> document = read_document(path, sources.inputs(), diagnostics);
  if (!document) return nullptr;
  static constexpr std::string_view kKeys[] = {"kiln", "type", "value"};
  for (const JsonMember member : document->root().members()) {
    if (member.key.text() == "$schema" || std::ranges::count(kKeys, member.key.text()) != 0) continue;
    report_unknown_key(member.key, "a blob", kKeys, diagnostics);
  }

  const std::optional<JsonValue> type = document->root().find("type");
  if (!type || !document->root().find("value")) {
    diagnostics.error(document->root().location(), "a blob needs a \"type\", naming a (blob) table, and a \"value\"");
    return nullptr;
  }
  if (!expect(*type, JsonKind::String, "\"type\"", diagnostics)) return nullptr;
  return blob_named(sources.vocabulary().schemas, *type, diagnostics);
}

std::optional<CookedBlob> cook_blob(const std::string& path, Sources& sources, Diagnostics& diagnostics) {
  const BlobSchema* type = sources.blob_type(path);
  if (type == nullptr) return std::nullopt;
  const std::optional<JsonDocument> document = read_document(path, sources.inputs(), diagnostics);
  const std::optional<JsonValue> value = document ? document->root().find("value") : std::nullopt;
  if (!value) return std::nullopt;

  CookedBlob blob;
  BlobReferences references(blob, sources, diagnostics);
  const Bytes bytes = read_blob(*value, *type, references, diagnostics);
  if (bytes.empty()) return std::nullopt;
  blob.asset = to_asset(path, type->layout, diagnostics.error_count() == 0 ? bytes : Bytes());
  return blob;
}

}  // namespace kiln::baker
