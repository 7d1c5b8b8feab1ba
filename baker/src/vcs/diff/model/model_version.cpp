#include "vcs/diff/model/model_version.hpp"

#include <fmt/core.h>

#include "import/glb.hpp"
#include "import/import_image.hpp"
#include "import/import_meshes.hpp"
#include "import/import_nodes.hpp"
#include "kiln/baker/spelling.hpp"
#include "source/folder_inputs.hpp"
#include "source/paths.hpp"
#include "source/selection.hpp"
#include "vcs/diff/model/model_part.hpp"

namespace kiln::baker::vcs {
namespace {

class NoInputs final : public Inputs {
 public:
  Result<Bytes> read(std::string_view /*path*/) override { return Error{ErrorCode::NotFound, "there is no such file"}; }
  bool exists(std::string_view /*path*/) override { return false; }
  std::vector<FolderEntry> list(std::string_view /*folder*/) override { return {}; }
};

// The importer refuses a model that requires an extension that it does not know, but such a one can be compared. The
// key is spoilt where it stands, so that every line and column stays.
SourceText without_requirements(JsonValue root, Diagnostics& diagnostics) {
  for (const JsonMember member : root.members()) {
    if (member.key.text() != "extensionsRequired") continue;
    std::string text(root.source().text());
    text[member.key.offset() + 1] = '_';
    return SourceText::decode(root.source().path(), std::as_bytes(std::span(text)), diagnostics)
        .value_or(root.source());
  }
  return root.source();
}

// No edit of a kiln.json would help a version that is in no project.
void drop_advice(const Limits& limits, std::string& message) {
  for (const LimitKey& key : limit_keys()) {
    const std::string advice = limits.advice(key.limit);
    if (limits.*key.limit == kHighestLimits.*key.limit || !message.ends_with(advice)) continue;
    message.resize(message.size() - advice.size());
    message += fmt::format("; {} has its default, since this version is not a file in a project", in_quotes(key.name));
  }
}

}  // namespace

ModelVersion::ModelVersion(const FileVersion& file, const std::filesystem::path& on_disk)
    : name_(file.name), inputs_(std::make_unique<NoInputs>()) {
  if (!on_disk.empty()) find_folder(on_disk);
  // Nesting costs nothing, and the other version may be in no project. Sizes do cost, so only a project raises those.
  limits_.json_nesting = kHighestLimits.json_nesting;
  const std::string_view bytes = file.bytes.empty() ? R"({"asset": {"version": "2.0"}})" : file.bytes;
  parse(Bytes(std::as_bytes(std::span(bytes)), nullptr));
  if (has_failed()) return;
  for (const GltfBuffer& buffer : document_->buffers) {
    if (is_external(buffer.uri) && !buffer.is_fallback && !read_if_there(*buffer.uri)) has_buffers_ = false;
  }
}

// As in a bake, nothing outside the project is read.
void ModelVersion::find_folder(const std::filesystem::path& on_disk) {
  Diagnostics ignored;
  const std::optional<Selected> selected = select({.inputs = {on_disk}}, ignored);
  if (!selected || selected->files.empty()) return;
  inputs_ = std::make_unique<FolderInputs>(selected->root);
  path_ = selected->files.front();
  limits_ = read_limits(*inputs_, ignored);
  is_on_disk_ = true;
}

void ModelVersion::parse(const Bytes& file) {
  const Result<GlbChunks> chunks = is_glb(file) ? split_glb(file) : GlbChunks{.json = file};
  if (!chunks) return errors_.error({}, chunks.error().message);
  binary_ = chunks->binary;
  const std::optional<SourceText> text = SourceText::decode(path_, chunks->json.span(), errors_);
  if (!text) return;
  Diagnostics found;  // a repeated key is no fault in glTF
  json_ = JsonDocument::parse(*text, found, limits_);
  if (!json_) return errors_.merge(std::move(found));
  document_ = parse_gltf(report_.emplace(without_requirements(root(), errors_), is_glb(file), errors_, limits_));
  if (document_) raw_.nodes = import_nodes(*document_, *report_);
}

std::optional<Bytes> ModelVersion::read_if_there(const std::string& uri) {
  Result<UriContent> content = read_uri(uri, folder_of(path_), *inputs_);
  if (content) return std::move(content->bytes);
  if (!is_external(uri)) {
    errors_.error({}, content.error().message);
  } else {
    unread_.push_back(fmt::format("the data in {} was not compared{}", in_quotes(uri),
                                  is_on_disk_ ? ": " + content.error().message : ", since it is a file of its own"));
  }
  return std::nullopt;
}

void ModelVersion::read_data(bool with_buffers) {
  if (with_buffers) {
    raw_.meshes = import_meshes(*document_, data_.emplace(*document_, binary_, *inputs_, *report_), *report_);
  } else {
    for (const GltfMesh& mesh : document_->meshes) raw_.meshes.push_back({.name = mesh.name});
  }
  for (const GltfImage& image : document_->images) {
    std::optional<Bytes>& bytes = image_bytes_.emplace_back();
    if (image.uri) bytes = read_if_there(*image.uri);
    if (!image.uri && image.view >= 0 && data_) bytes = data_->view(image.view);
    std::optional<RawImage>& raw = raw_.images.emplace_back();
    if (!bytes) continue;
    if (Result<RawImage> known = import_image(*bytes, limits_)) raw = *std::move(known);
  }
}

std::vector<Diagnostic> ModelVersion::diagnostics() const {
  std::vector<Diagnostic> all = errors_.all();
  std::erase_if(all, [](const Diagnostic& diagnostic) { return diagnostic.severity != Severity::Error; });
  if (all.empty()) {
    for (const std::string& message : unread_) all.push_back({.severity = Severity::Warning, .message = message});
  }
  for (Diagnostic& diagnostic : all) {
    diagnostic.location.file = name_;
    if (!is_on_disk_) drop_advice(limits_, diagnostic.message);
  }
  return all;
}

}  // namespace kiln::baker::vcs
