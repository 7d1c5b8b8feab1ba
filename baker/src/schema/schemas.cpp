#include "schema/schemas.hpp"

#include <fmt/core.h>
#include <algorithm>

#include <utility>

#include "schema/check/attributes.hpp"
#include "schema/check/blobs.hpp"
#include "schema/check/components.hpp"
#include "schema/check/compounds.hpp"
#include "schema/check/names.hpp"
#include "schema/check/roles.hpp"
#include "schema/model.hpp"
#include "schema/name_index.hpp"
#include "schema/parse/load_files.hpp"
#include "schema/parse/parse_model.hpp"
#include "schema/parse/tokens.hpp"

namespace kiln::baker {
namespace {

ContentHash hash_tokens(const LoadedFiles& loaded) {
  std::string all;
  for (std::size_t file = 0; file < loaded.files.size(); ++file) {
    if (loaded.files[file].builtin) continue;
    all += fmt::format("file {}:{}", loaded.files[file].path.size(), loaded.files[file].path);
    for (const Token& token : tokenize(loaded.sources[file].text(), 0).tokens)
      all.append(std::to_string(token.text.size())).append(":").append(token.text);
  }
  return hash_content(std::as_bytes(std::span(all)));
}

}  // namespace

struct Schemas::State {
  SchemaModel model;
  SchemaPlaces places;
  NameIndex component_index;
  NameIndex blob_index;
  std::vector<ComponentSchema> components;
  std::vector<BlobSchema> blobs;
  ContentHash fingerprint;
};

std::optional<Schemas> Schemas::read(std::span<const std::string> paths, Inputs& inputs, Diagnostics& diagnostics) {
  const std::size_t earlier_errors = diagnostics.error_count();
  LoadedFiles loaded = load_files(paths, inputs, diagnostics);
  // Without one of the files, every use of its types would be reported too.
  if (diagnostics.error_count() != earlier_errors) return std::nullopt;

  SchemaText text(diagnostics);
  for (const SourceText& source : loaded.sources) text.append(source);
  const auto state = std::make_shared<State>();
  state->fingerprint = hash_tokens(loaded);
  SchemaModel& model = state->model;
  model.files = std::move(loaded.files);
  if (!parse_model(text, inputs.limits(), model)) return std::nullopt;

  assign_roles(model, text);
  check_attributes(model, text);
  read_former_names(model, text);
  state->component_index = index_types(model, "component", text);
  state->blob_index = index_types(model, "blob", text);
  complete_compounds(model, state->blob_index, text);
  state->components = describe_components(model, state->component_index, text);
  if (diagnostics.error_count() != earlier_errors) return std::nullopt;
  state->blobs = describe_blobs(model, state->blob_index);

  state->places = text.places();

  Schemas schemas;
  schemas.state_ = state;
  return schemas;
}

std::span<const ComponentSchema> Schemas::components() const {
  return state_->components;
}

Location Schemas::locate(std::uint32_t place) const {
  return state_->places.locate(place);
}

std::span<const BlobSchema> Schemas::blobs() const {
  return state_->blobs;
}

const ComponentSchema* Schemas::find_component(std::string_view name) const {
  const std::optional<std::uint32_t> index = state_->component_index.find(name);
  return index ? &state_->components[*index] : nullptr;
}

const ComponentSchema* Schemas::component_with_id(std::uint64_t id) const {
  const std::span<const ComponentSchema> all = components();
  const auto found = std::ranges::lower_bound(all, id, {}, [](const ComponentSchema& one) { return one.layout.id; });
  return found != all.end() && found->layout.id == id ? &*found : nullptr;
}

const BlobSchema* Schemas::blob_with_name(std::string_view full_name) const {
  const std::span<const BlobSchema> all = blobs();
  const auto found = std::ranges::find(all, full_name, [](const BlobSchema& one) { return one.layout.name; });
  return found != all.end() ? &*found : nullptr;
}

std::span<const std::string_view> Schemas::component_names() const {
  return state_->component_index.names();
}

ContentHash Schemas::fingerprint() const {
  return state_->fingerprint;
}

const NameIndex& Schemas::component_index() const {
  return state_->component_index;
}

const NameIndex& Schemas::blob_index() const {
  return state_->blob_index;
}

const SchemaModel& Schemas::model() const {
  return state_->model;
}

}  // namespace kiln::baker
