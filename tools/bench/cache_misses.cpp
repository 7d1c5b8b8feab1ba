#include "cache_misses.hpp"

#include <meshoptimizer.h>
#include <simdjson.h>

#include "bakery.hpp"
#include "kiln/content.hpp"
#include "kiln/mesh_reading.hpp"

namespace kiln::bench {
namespace {

void count_draw(const std::vector<std::uint32_t>& indices, const std::vector<Vec3>& positions, CacheMisses& total) {
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return positions.at(indices[i + corner]); };
    if (at(0) != at(1) && at(1) != at(2) && at(2) != at(0)) ++total.triangles;
  }
  total.misses +=
      meshopt_analyzeVertexCache(indices.data(), indices.size(), positions.size(), 16, 0, 0).vertices_transformed;
}

std::uint64_t number_or(simdjson::dom::element object, const char* key, std::uint64_t otherwise) {
  std::uint64_t number = 0;
  return object[key].get(number) == simdjson::SUCCESS ? number : otherwise;
}

class PackedGlb {
 public:
  explicit PackedGlb(const std::filesystem::path& path) : file_(simdjson::padded_string::load(path.string())) {
    constexpr std::size_t kJsonStart = 20;
    constexpr std::size_t kChunkHeader = 8;
    const std::string_view bytes = file_;
    std::uint32_t json_size = 0;
    bytes.substr(kJsonStart - kChunkHeader).copy(reinterpret_cast<char*>(&json_size), sizeof json_size);
    const std::string_view text = bytes.substr(kJsonStart, json_size);
    root_ = parser_.parse(text.data(), text.size());
    buffer_ = bytes.substr(kJsonStart + json_size + kChunkHeader);
  }

  void count(CacheMisses& total) const {
    constexpr std::uint64_t kTriangles = 4;
    constexpr std::uint64_t kUInt16 = 5123;
    for (const simdjson::dom::element mesh : root_["meshes"]) {
      for (const simdjson::dom::element primitive : mesh["primitives"]) {
        if (number_or(primitive, "mode", kTriangles) != kTriangles) continue;
        const simdjson::dom::element indices = element("accessors", primitive["indices"]);
        const simdjson::dom::element positions = element("accessors", primitive["attributes"]["POSITION"]);
        const std::size_t index_size = number_or(indices, "componentType", 0) == kUInt16 ? 2 : 4;
        count_draw(read<std::uint32_t>(indices, index_size), read<Vec3>(positions, sizeof(Vec3)), total);
      }
    }
  }

 private:
  simdjson::dom::element element(const char* array, std::uint64_t index) const { return root_[array].at(index); }

  template <class Value>
  std::vector<Value> read(simdjson::dom::element accessor, std::size_t size) const {
    const simdjson::dom::element view = element("bufferViews", accessor["bufferView"]);
    const std::size_t start = number_or(view, "byteOffset", 0) + number_or(accessor, "byteOffset", 0);
    const std::size_t stride = number_or(view, "byteStride", size);
    std::vector<Value> values(number_or(accessor, "count", 0), Value(0));
    for (std::size_t i = 0; i < values.size(); ++i) {
      buffer_.copy(reinterpret_cast<char*>(&values[i]), size, start + i * stride);
    }
    return values;
  }

  simdjson::padded_string file_;
  simdjson::dom::parser parser_;
  simdjson::dom::element root_;
  std::string_view buffer_;
};

}  // namespace

CacheMisses misses_in_baked(const std::filesystem::path& output) {
  const Content content = check(Content::open(output));
  CacheMisses total;
  for (const AssetInfo& asset : content.assets()) {
    if (asset.type != BlobTraits<Mesh>::layout.name) continue;
    const Blob<Mesh> mesh = check(content.blob<Mesh>(asset.id));
    check(check_mesh(*mesh));
    for (const MeshPrimitive primitive : mesh->primitives()) {
      if (primitive.topology() != Topology::Triangles) continue;
      count_draw(read_indices(primitive), read_positions(*mesh, primitive), total);
    }
  }
  return total;
}

CacheMisses misses_in_glbs(const std::filesystem::path& folder) {
  CacheMisses total;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) PackedGlb(entry.path()).count(total);
  return total;
}

}  // namespace kiln::bench
