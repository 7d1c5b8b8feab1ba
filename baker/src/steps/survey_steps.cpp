#include "steps/survey_steps.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "import/import_model.hpp"
#include "source/documents.hpp"
#include "source/paths.hpp"

namespace kiln::baker {
namespace {

class ManifestWriter final : public Inputs {
 public:
  ManifestWriter(StepContext& context, SurveyCook::Output& survey) : context_(context), survey_(survey) {
    survey.sources.limits = context.import_limits();
  }

  const Limits& limits() override { return survey_.sources.limits; }

  // Custom importers are not run: they may be the very work that is to be shared out.
  Result<Bytes> read(std::string_view path) override {
    Result<Bytes> bytes = context_.files_on_disk().read(path);
    if (!bytes) return bytes;
    const ContentHash hash = hash_content(bytes->span());
    const std::lock_guard lock(mutex_);
    if (survey_.sources.contents.emplace(path, hash).second) survey_.bytes += bytes->size();
    if (context_.is_imported(path)) return Error{ErrorCode::Damaged, "it has an importer"};
    return bytes;
  }

  bool exists(std::string_view path) override {
    if (!context_.exists(path)) return false;
    const std::lock_guard lock(mutex_);
    survey_.sources.existing.emplace(path);
    return true;
  }

  std::vector<FolderEntry> list(std::string_view folder) override {
    std::vector<FolderEntry> entries = context_.list(folder);
    const std::lock_guard lock(mutex_);
    survey_.sources.listings.emplace(folder, entries);
    return entries;
  }

 private:
  StepContext& context_;
  SurveyCook::Output& survey_;
  std::mutex mutex_;
};

class TextureVisitor final : public TextureCache {
 public:
  explicit TextureVisitor(FunctionRef<void(const TextureJob&)> visit) : visit_(visit) {}

  std::vector<Result<CookedAsset>> cook(std::span<const TextureJob> jobs) override {
    std::vector<Result<CookedAsset>> nothing;
    for (const TextureJob& job : jobs) {
      visit_(job);
      nothing.emplace_back(CookedAsset());
    }
    return nothing;
  }

 private:
  FunctionRef<void(const TextureJob&)> visit_;
};

std::uint64_t corners_in(const RawModel& model) {
  std::uint64_t corners = 0;
  for (const RawMesh& mesh : model.meshes) {
    if (mesh.same_as >= 0) continue;
    for (const RawPrimitive& primitive : mesh.primitives)
      corners += primitive.indices.empty() ? primitive.attributes.front().values.count : primitive.indices.size();
  }
  return corners;
}

}  // namespace

// Or else a walk through the folders would never end.
bool SourceManifest::is_sound() const {
  return std::ranges::all_of(listings, [](const auto& listing) {
    return std::ranges::none_of(listing.second, [](const FolderEntry& entry) { return entry.name.empty(); });
  });
}

std::optional<ListNamedFiles::Output> ListNamedFiles::run(StepContext& context) const {
  Output output;
  Diagnostics ignored;
  const std::optional<JsonDocument> document = read_document(file, context, ignored);
  if (!document) return output;

  std::set<std::string_view> texts;
  for (std::vector<JsonValue> waiting = {document->root()}; !waiting.empty();) {
    const JsonValue value = waiting.back();
    waiting.pop_back();
    if (value.kind() == JsonKind::String && value.text().find('.') != std::string_view::npos)
      texts.insert(value.text());
    for (const JsonValue element : value.elements()) waiting.push_back(element);
    for (const JsonMember member : value.members()) waiting.push_back(member.value);
  }
  for (const std::string_view text : texts) {
    const Address address = split_address(text, context);
    const FileKind kind = context.kind_of(address.file);
    const bool is_link = kind == FileKind::Scene && !address.part.empty();
    if (kind != FileKind::Other && kind != FileKind::Schema && !is_link) output.paths.emplace(address.file);
  }

  const std::optional<JsonValue> include = document->root().find("include");
  for (const JsonValue pattern : include ? include->elements() : JsonRange<JsonValue>()) {
    if (!is_glob(pattern.text())) continue;
    output.paths.erase(std::string(pattern.text()));
    if (std::optional<std::string> normal = read_glob(pattern, ignored)) output.layer_globs.insert(*std::move(normal));
  }
  return output;
}

std::optional<SurveyCook::Output> SurveyCook::run(StepContext& context) const {
  Output output;
  ManifestWriter inputs(context, output);
  const std::optional<std::uint64_t> corners = visit_textures(file, settings, inputs, [&](const TextureJob& job) {
    output.textures.push_back(
        {job.content, job.recipe, job.image->path, std::uint64_t{job.image->width} * job.image->height});
  });
  output.is_portable = corners.has_value();
  output.corners = corners.value_or(0);
  return output;
}

std::optional<std::uint64_t> visit_textures(const std::string& file, const TextureSettings& settings, Inputs& inputs,
                                            FunctionRef<void(const TextureJob&)> visit) {
  Diagnostics ignored;
  TextureVisitor visitor(visit);
  if (inputs.kind_of(file) == FileKind::Image) {
    const std::optional<RawImage> image = import_image_file(file, inputs, ignored);
    if (!image || !cook_image(*image, settings, &visitor, ignored)) return std::nullopt;
    return 0;
  }
  const std::optional<RawModel> model = import_model(file, inputs, ignored);
  if (!model || !cook_materials(file, model->materials, model->images, settings, 1, &visitor, ignored))
    return std::nullopt;
  return corners_in(*model);
}

}  // namespace kiln::baker
