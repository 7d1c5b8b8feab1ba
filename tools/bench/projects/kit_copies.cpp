#include "projects/kit_copies.hpp"

#include <fmt/core.h>
#include <rapidjson/document.h>
#include <rapidjson/writer.h>
#include <zlib.h>

#include <cstring>
#include <set>
#include <stdexcept>

#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

using rapidjson::Value;

std::string little_endian(std::size_t number) {
  return {static_cast<char>(number), static_cast<char>(number >> 8), static_cast<char>(number >> 16),
          static_cast<char>(number >> 24)};
}

std::string big_endian(std::size_t number) {
  const std::string bytes = little_endian(number);
  return {bytes.rbegin(), bytes.rend()};
}

std::string png_with_comment(std::string png, unsigned number) {
  constexpr std::size_t kEndChunk = 12;
  const std::string chunk = fmt::format("tEXtCopy{}{}", '\0', number);
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  return png.insert(png.size() - kEndChunk, big_endian(chunk.size() - 4) + chunk + big_endian(crc));
}

std::span<Value> list_at(Value& object, const char* key) {
  return object.HasMember(key) ? std::span(object[key].Begin(), object[key].End()) : std::span<Value>();
}

unsigned size_at(const Value& object, const char* key, unsigned otherwise = 0) {
  return object.HasMember(key) ? object[key].GetUint() : otherwise;
}

// A model with one buffer, and positions in floats.
class KitModel {
 public:
  explicit KitModel(const std::filesystem::path& path) : is_glb_(path.extension() == ".glb") {
    std::string text = read_source(path);
    if (is_glb_) {
      std::uint32_t size = 0;
      text.copy(reinterpret_cast<char*>(&size), sizeof size, kGlbHeader);
      buffer_ = text.substr(kGlbHeader + 2 * kChunkHeader + size);
      text = text.substr(kGlbHeader + kChunkHeader, size);
    }
    if (json_.Parse(text.c_str()).HasParseError()) throw std::runtime_error("cannot read " + path.string());
    if (!is_glb_) buffer_ = read_source(path.parent_path() / json_["buffers"][0]["uri"].GetString());
  }

  void vary(unsigned number) {
    // A power of two changes no triangle's shape.
    for (const unsigned accessor : lengths()) scale(json_["accessors"][accessor], static_cast<float>(1U << number));
    for (Value& node : list_at(json_, "nodes")) {
      if (!node.HasMember("name")) continue;
      node["name"].SetString(fmt::format("{}_{}", node["name"].GetString(), number).c_str(), json_.GetAllocator());
    }
    for (Value& image : list_at(json_, "images")) {
      if (image.HasMember("bufferView")) add_comment(json_["bufferViews"][size_at(image, "bufferView")], number);
    }
  }

  void write(const std::filesystem::path& path) {
    buffer_.append(-buffer_.size() % 4, '\0');
    json_["buffers"][0]["byteLength"].SetUint64(buffer_.size());
    rapidjson::StringBuffer written;
    rapidjson::Writer writer(written);
    json_.Accept(writer);
    std::string text = written.GetString();
    text.append(-text.size() % 4, ' ');
    if (!is_glb_) {
      write_source(path.parent_path() / json_["buffers"][0]["uri"].GetString(), buffer_);
      return write_source(path, text);
    }
    const std::string chunks =
        little_endian(text.size()) + "JSON" + text + little_endian(buffer_.size()) + "BIN" + '\0' + buffer_;
    write_source(path, "glTF" + little_endian(2) + little_endian(kGlbHeader + chunks.size()) + chunks);
  }

 private:
  static constexpr std::size_t kGlbHeader = 12;
  static constexpr std::size_t kChunkHeader = 8;

  // The accessors that are in metres.
  std::set<unsigned> lengths() {
    std::set<unsigned> accessors;
    for (Value& mesh : list_at(json_, "meshes")) {
      for (Value& primitive : list_at(mesh, "primitives"))
        accessors.insert(size_at(primitive["attributes"], "POSITION"));
    }
    for (Value& animation : list_at(json_, "animations")) {
      for (Value& channel : list_at(animation, "channels")) {
        if (std::string_view(channel["target"]["path"].GetString()) != "translation") continue;
        accessors.insert(size_at(animation["samplers"][size_at(channel, "sampler")], "output"));
      }
    }
    return accessors;
  }

  void scale(Value& accessor, float factor) {
    const Value& view = json_["bufferViews"][size_at(accessor, "bufferView")];
    const std::size_t start = size_at(view, "byteOffset") + size_at(accessor, "byteOffset");
    const std::size_t stride = size_at(view, "byteStride", 3 * sizeof(float));
    for (std::size_t i = 0, count = size_at(accessor, "count"); i < 3 * count; ++i) {
      char* const at = &buffer_.at(start + i / 3 * stride + i % 3 * sizeof(float));
      float value = 0;
      std::memcpy(&value, at, sizeof value);
      value *= factor;
      std::memcpy(at, &value, sizeof value);
    }
    for (const char* key : {"min", "max"}) {
      for (Value& bound : list_at(accessor, key)) bound.SetDouble(bound.GetDouble() * factor);
    }
  }

  // The image grows, and so moves to the end of the buffer.
  void add_comment(Value& view, unsigned number) {
    const std::string png =
        png_with_comment(buffer_.substr(size_at(view, "byteOffset"), size_at(view, "byteLength")), number);
    view.RemoveMember("byteOffset");
    view.AddMember("byteOffset", static_cast<unsigned>(buffer_.size()), json_.GetAllocator());
    view["byteLength"].SetUint64(png.size());
    buffer_ += png;
  }

  bool is_glb_;
  rapidjson::Document json_;
  std::string buffer_;
};

}  // namespace

std::string absence_of_kits(const std::filesystem::path& kits) {
  return std::filesystem::is_directory(kits) ? "" : fmt::format("there is no folder {}; see --corpus", kits.string());
}

void write_kit_copy(const std::filesystem::path& kits, std::span<const std::filesystem::path> models, unsigned number,
                    const std::filesystem::path& project) {
  const auto copy_of = [&](const std::filesystem::path& path) {
    return project / std::to_string(number) / path.lexically_relative(kits);
  };
  for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(kits)) {
    if (path.extension() == ".png") write_source(copy_of(path), png_with_comment(read_source(path), number));
  }
  for (const std::filesystem::path& path : models) {
    KitModel model(path);
    model.vary(number);
    model.write(copy_of(path));
  }
}

}  // namespace kiln::bench
