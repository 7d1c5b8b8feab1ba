#include "vcs/rewrite/editable_file.hpp"

#include <cstring>

#include "import/glb.hpp"
#include "source/file_kinds.hpp"
#include "source/json_values.hpp"
#include "vcs/authored_file.hpp"
#include "vcs/canonical_form.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

// A GLB has its own length at byte 8, and that of its JSON at byte 12. The JSON starts at byte 20.
std::string glb_with_json(std::string_view glb, std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  std::uint32_t lengths[2];
  std::memcpy(lengths, glb.data() + 8, sizeof lengths);
  std::string bytes(glb);
  bytes.replace(20, lengths[1], json);
  const auto size = static_cast<std::uint32_t>(json.size());
  lengths[0] += size - lengths[1];
  lengths[1] = size;
  std::memcpy(bytes.data() + 8, lengths, sizeof lengths);
  return bytes;
}

std::optional<std::string> canonical_text(const std::string& path, std::string_view text) {
  Diagnostics unreadable;
  const std::optional<AuthoredFile> file = AuthoredFile::read(path, text, unreadable);
  if (!file) return std::nullopt;
  return encode(canonical_form(file->root()), file->style);
}

}  // namespace

std::optional<EditableFile> EditableFile::read(const std::string& path, const Bytes& bytes, const Limits& limits,
                                               Diagnostics& diagnostics) {
  const FileKind kind = kind_by_suffix(path);
  const bool is_binary = kind == FileKind::Model && is_glb(bytes);
  const Result<GlbChunks> chunks = is_binary ? split_glb(bytes) : GlbChunks{bytes};
  if (!chunks) {
    diagnostics.error({.file = path}, chunks.error().message);
    return std::nullopt;
  }
  std::optional<SourceText> source = SourceText::decode(path, chunks->json.span(), diagnostics);
  if (!source) return std::nullopt;
  if (kind == FileKind::Schema) return EditableFile{*source};

  const std::size_t errors = diagnostics.error_count();
  std::optional<JsonDocument> json =
      JsonDocument::parse(is_binary ? source->without_lines() : *source, diagnostics, limits);
  if (!json) return std::nullopt;
  // A model may repeat a key.
  if (kind != FileKind::Model &&
      (!check_format_version(json->root(), diagnostics) || diagnostics.error_count() != errors))
    return std::nullopt;
  return EditableFile{*source, std::move(json)};
}

std::string with_text(const EditableFile& file, const Bytes& bytes, std::string text) {
  const std::string& path = file.source.path();
  const FileKind kind = kind_by_suffix(path);
  if (kind == FileKind::Model && is_glb(bytes)) return glb_with_json(bytes.text(), std::move(text));
  if (kind != FileKind::Model && file.json && canonical_text(path, file.source.text()) == file.source.text())
    text = canonical_text(path, text).value_or(text);
  return encode_characters(std::move(text), style_of(bytes.text(), file.source.text()));
}

}  // namespace kiln::baker::vcs::rewrite
