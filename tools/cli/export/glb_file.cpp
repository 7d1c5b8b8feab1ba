#include "export/glb_file.hpp"

#include <limits>
#include <utility>

#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

using baker::JsonWriter;

void pad(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

void append_word(std::string& bytes, std::size_t word) {
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

void append_chunk(std::string& file, std::string_view type, std::string_view content) {
  append_word(file, content.size());
  file.append(type).append(content);
}

void write_names(JsonWriter& json, std::string_view key, const std::set<std::string_view>& names) {
  if (names.empty()) return;
  json.key(key).begin_array();
  for (const std::string_view name : names) json.string(name);
  json.end_array();
}

}  // namespace

std::uint32_t GlbFile::add(std::string_view array, std::string_view json) {
  Array& target = arrays_[array];
  if (target.count != 0) target.elements += ",\n";
  target.elements += json;
  return target.count++;
}

std::uint32_t GlbFile::add_once(std::string_view array, const std::string& json) {
  const auto [entry, is_new] = arrays_[array].added_once.try_emplace(json);
  if (is_new) entry->second = add(array, json);
  return entry->second;
}

std::uint32_t GlbFile::add_view(std::span<const std::uint8_t> bytes, ViewUse use, std::uint32_t stride) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("buffer").uint64(0);
  json.key("byteOffset").uint64(buffer_.size()).key("byteLength").uint64(bytes.size());
  if (stride != 0) json.key("byteStride").uint64(stride);
  if (use == ViewUse::Vertices || use == ViewUse::Indices) json.key("target").int64(static_cast<int>(use));
  json.end_object();

  buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  pad(buffer_, '\0');
  return add("bufferViews", text);
}

void GlbFile::require_extension(std::string_view name) {
  used_.insert(name);
  required_.insert(name);
}

void GlbFile::set_root_extension(std::string_view name, std::string json) {
  used_.insert(name);
  root_extensions_[name] = std::move(json);
}

Result<std::string> GlbFile::finish() const {
  constexpr std::size_t kHeaderSize = 12;
  constexpr std::size_t kChunkHeaderSize = 8;
  const std::string text = json();
  const std::size_t size =
      kHeaderSize + kChunkHeaderSize + text.size() + (buffer_.empty() ? 0 : kChunkHeaderSize + buffer_.size());
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    return Error{ErrorCode::Limit, "the world does not fit in a GLB, whose limit is 4 GiB"};
  }

  std::string file = "glTF";
  file.reserve(size);
  append_word(file, 2);
  append_word(file, size);
  append_chunk(file, "JSON", text);
  if (!buffer_.empty()) append_chunk(file, {"BIN\0", 4}, buffer_);
  return file;
}

std::string GlbFile::json() const {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("asset").raw(R"({"version": "2.0", "generator": "Kiln"})");
  write_names(json, "extensionsUsed", used_);
  write_names(json, "extensionsRequired", required_);
  if (!root_extensions_.empty()) {
    json.key("extensions").begin_object();
    for (const auto& [name, value] : root_extensions_) json.key(name).raw(value);
    json.end_object();
  }
  if (arrays_.contains("scenes")) json.key("scene").uint64(0);
  for (const auto& [name, array] : arrays_) json.key(name).begin_array().raw(array.elements).end_array();
  if (!buffer_.empty()) {
    json.key("buffers").begin_array().begin_object().key("byteLength").uint64(buffer_.size()).end_object().end_array();
  }
  json.end_object();
  pad(text, ' ');
  return text;
}

}  // namespace kiln::cli
