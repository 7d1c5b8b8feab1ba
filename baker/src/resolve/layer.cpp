#include "resolve/layer.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/blocks.hpp"
#include "kiln/baker/spelling.hpp"
#include "resolve/entity_reader.hpp"
#include "source/file_kinds.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kEntitiesPerPiece = 16384;

class LayerReader {
 public:
  LayerReader(Layer& layer, Sources& sources, Diagnostics& diagnostics)
      : layer_(layer),
        sources_(sources),
        diagnostics_(diagnostics),
        is_scene_(sources.inputs().kind_of(layer.path) == FileKind::Scene) {}

  // Whether no entities can be missing because of an error.
  bool read(JsonValue root) {
    static constexpr std::string_view kSceneKeys[] = {"kiln",    "cell_size",      "entities",
                                                      "include", "relative_cells", "static"};
    static constexpr std::string_view kLayerKeys[] = {"kiln", "cell_size", "entities", "group", "static"};
    for (const auto [key, value] : root.members()) {
      const std::string_view name = key.text();
      if (name == "entities") {
        read_entities(value);
      } else if (name == "static") {
        layer_.settings.is_static = read_bool(value, diagnostics_);
      } else if (name == "cell_size") {
        read_cell_size(value, is_scene_ || root.find("group"));
      } else if (name == "relative_cells" && is_scene_) {
        if (read_bool(value, diagnostics_).value_or(false)) layer_.settings.relative_cells_value = value.number();
      } else if (name == "relative_cells") {
        diagnostics_.error(key.location(), "\"relative_cells\" holds for a whole scene; put it in the scene's file");
      } else if (name == "include" && is_scene_) {
        read_includes({key, value});
      } else if (name == "group" && !is_scene_) {
        read_group(value);
      } else if (name != "kiln" && name != "$schema") {
        using Keys = std::span<const std::string_view>;
        report_unknown_key(key, is_scene_ ? "a scene" : "a layer", is_scene_ ? Keys(kSceneKeys) : Keys(kLayerKeys),
                           diagnostics_);
      }
    }
    return complete_;
  }

 private:
  void read_cell_size(JsonValue value, bool allowed) {
    const std::optional<double> size = read_number(value, diagnostics_);
    if (!allowed) {
      diagnostics_.error(value.location(), "a layer needs a \"group\" to have a \"cell_size\" of its own");
    } else if (size && *size <= 0) {
      diagnostics_.error(value.location(), "\"cell_size\" must be greater than zero");
    } else {
      layer_.settings.cell_size = size;
      layer_.settings.cell_size_value = value.number();
    }
  }

  void read_group(JsonValue value) {
    if (!expect(value, JsonKind::String, "\"group\"", diagnostics_)) return;
    if (value.text().empty() || value.text().find('@') != std::string_view::npos) {
      diagnostics_.error(value.location(), "a group's name cannot be empty or contain \"@\"");
    }
    layer_.settings.group = value.text();
  }

  void read_includes(JsonMember list) {
    const std::size_t errors = diagnostics_.error_count();
    const auto is_layer = [](FileKind kind) { return kind == FileKind::Layer; };
    layer_.settings.includes = expand_patterns(list, is_layer, "a .layer.json", sources_.inputs(), diagnostics_);
    complete_ &= diagnostics_.error_count() == errors;
  }

  void read_entities(JsonValue object) {
    complete_ &= expect(object, JsonKind::Object, "\"entities\"", diagnostics_);
    const BulkArray<JsonMember> entities = object.list_members();
    const Placeables placeables(entities, {}, Placeables::kInLayer, sources_, diagnostics_);
    if (!placeables.check_size(entities, object, diagnostics_)) {
      complete_ = false;
      return;
    }

    const std::size_t count = block_count(entities.size(), kEntitiesPerPiece);
    layer_.pieces.assign(count, {.files = {layer_.path}});
    std::vector<Diagnostics> reports(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t piece) {
      const std::size_t begin = piece * kEntitiesPerPiece;
      const std::size_t end = std::min(entities.size(), begin + kEntitiesPerPiece);
      Resolved& into = layer_.pieces[piece];
      const std::uint64_t rows = placeables.rows_of(begin, end);
      into.table.expect_rows(rows);
      into.placings.reserve(rows);
      EntityReader reader(sources_, into, reports[piece]);
      for (std::size_t index = begin; index < end; ++index) {
        reader.read(entities[index], EntityReader::Role::InScene, placeables.of(index));
      }
    });
    for (Diagnostics& report : reports) diagnostics_.merge(std::move(report));
  }

  Layer& layer_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  bool is_scene_;
  bool complete_ = true;
};

}  // namespace

Layer resolve_layer(const std::string& path, Sources& sources, Diagnostics& diagnostics) {
  const std::optional<JsonDocument> document = read_document(path, sources.inputs(), diagnostics);
  Layer layer{.path = path};
  const bool complete = document && LayerReader(layer, sources, diagnostics).read(document->root());
  layer.ids = {layer.pieces, complete};
  return layer;
}

}  // namespace kiln::baker
