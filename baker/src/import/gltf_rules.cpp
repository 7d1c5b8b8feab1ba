#include "import/gltf_rules.hpp"

#include <vector>

namespace kiln::baker {
namespace rule {
namespace {

constexpr GltfRule kBuffer[] = {required(size("byteLength")), text("uri")};
constexpr GltfRule kView[] = {
    required(index("buffer", "buffers")),
    required(size("byteLength")),
    size("byteOffset"),
    integer("byteStride"),
};

constexpr int kIndexTypes[] = {5121, 5123, 5125};
constexpr int kComponentTypes[] = {5120, 5121, 5122, 5123, 5125, 5126};
constexpr std::string_view kElementTypes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
constexpr GltfRule kSparseIndices[] = {
    required(index("bufferView", "bufferViews")),
    integer("byteOffset"),
    required(integer("componentType", kIndexTypes)),
};
constexpr GltfRule kSparseValues[] = {required(index("bufferView", "bufferViews")), integer("byteOffset")};
constexpr GltfRule kSparse[] = {
    required(integer("count")),
    required(object("indices", kSparseIndices)),
    required(object("values", kSparseValues)),
};
constexpr GltfRule kAccessor[] = {
    index("bufferView", "bufferViews"),
    size("byteOffset"),
    required(integer("componentType", kComponentTypes)),
    required(size("count")),
    required(text("type", kElementTypes)),
    boolean("normalized"),
    object("sparse", kSparse),
};

constexpr int kModes[] = {0, 1, 2, 3, 4, 5, 6};
constexpr GltfRule kPrimitiveExtensions[] = {object("KHR_draco_mesh_compression")};
constexpr GltfRule kPrimitive[] = {
    required(index("attributes", "accessors", Many::Map)),
    index("indices", "accessors"),
    index("material", "materials"),
    integer("mode", kModes),
    object("extensions", kPrimitiveExtensions),
};
constexpr GltfRule kMesh[] = {text("name"), objects("primitives", kPrimitive)};

constexpr GltfRule kNodeExtensions[] = {object("EXT_mesh_gpu_instancing")};
constexpr GltfRule kNode[] = {
    text("name"),
    index("children", "nodes", Many::Array),
    index("mesh", "meshes"),
    index("skin", "skins"),
    index("camera", "cameras"),
    numbers("matrix", 16),
    numbers("translation", 3),
    numbers("rotation", 4),
    numbers("scale", 3),
    object("extensions", kNodeExtensions),
    anything("extras"),
};
constexpr GltfRule kScene[] = {index("nodes", "nodes", Many::Array)};

constexpr GltfRule kTopLevel[] = {
    objects("buffers", kBuffer),
    objects("bufferViews", kView),
    objects("accessors", kAccessor),
    objects("meshes", kMesh),
    objects("nodes", kNode),
    objects("scenes", kScene),
    index("scene", "scenes"),
    objects("skins"),
    objects("cameras"),
};

std::vector<GltfRule> top_level() {
  std::vector<GltfRule> all(std::begin(kTopLevel), std::end(kTopLevel));
  all.insert(all.end(), material_rules().begin(), material_rules().end());
  return all;
}

}  // namespace
}  // namespace rule

const GltfRule& gltf_rules() {
  static const std::vector<GltfRule> members = rule::top_level();
  static const GltfRule file = rule::object("", members);
  return file;
}

}  // namespace kiln::baker
