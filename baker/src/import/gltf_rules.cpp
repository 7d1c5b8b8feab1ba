#include "import/gltf_rules.hpp"

namespace kiln::baker {
namespace {

using Key = std::string_view;
using Kind = GltfRule::Kind;
using Many = GltfRule::Many;

constexpr GltfRule boolean(Key key) {
  return {.key = key, .kind = Kind::Bool};
}

constexpr GltfRule text(Key key, std::span<const std::string_view> allowed = {}) {
  return {.key = key, .kind = Kind::String, .strings = allowed};
}

constexpr GltfRule number(Key key) {
  return {.key = key, .kind = Kind::Number};
}

constexpr GltfRule numbers(Key key, std::size_t length) {
  return {.key = key, .kind = Kind::Number, .many = Many::Array, .length = length};
}

constexpr GltfRule integer(Key key, std::span<const int> allowed = {}) {
  return {.key = key, .kind = Kind::Integer, .integers = allowed};
}

// Small enough that a count times a stride, plus offsets, cannot overflow.
constexpr GltfRule size(Key key) {
  return {.key = key, .kind = Kind::Integer, .most = std::uint64_t{1} << 53};
}

constexpr GltfRule index(Key key, const char* target, Many many = Many::One) {
  return {.key = key, .kind = Kind::Index, .many = many, .target = target};
}

constexpr GltfRule anything(Key key) {
  return {.key = key, .kind = Kind::Any};
}

constexpr GltfRule object(Key key, std::span<const GltfRule> members = {}) {
  return {.key = key, .members = members.data(), .member_count = members.size()};
}

constexpr GltfRule objects(Key key, std::span<const GltfRule> members = {}) {
  return {.key = key, .many = Many::Array, .members = members.data(), .member_count = members.size()};
}

constexpr GltfRule required(GltfRule rule) {
  rule.required = true;
  return rule;
}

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

constexpr int kMagFilters[] = {9728, 9729};
constexpr int kMinFilters[] = {9728, 9729, 9984, 9985, 9986, 9987};
constexpr int kWraps[] = {10497, 33071, 33648};
constexpr GltfRule kSampler[] = {
    integer("magFilter", kMagFilters),
    integer("minFilter", kMinFilters),
    integer("wrapS", kWraps),
    integer("wrapT", kWraps),
};
constexpr GltfRule kImage[] = {text("uri"), index("bufferView", "bufferViews")};
constexpr GltfRule kOtherSource[] = {index("source", "images")};
constexpr GltfRule kTextureExtensions[] = {
    object("EXT_texture_webp", kOtherSource),
    object("KHR_texture_basisu", kOtherSource),
};
constexpr GltfRule kTexture[] = {
    index("sampler", "samplers"),
    index("source", "images"),
    object("extensions", kTextureExtensions),
};

constexpr GltfRule kUvTransform[] = {
    numbers("offset", 2),
    number("rotation"),
    numbers("scale", 2),
    integer("texCoord"),
};
constexpr GltfRule kSlotExtensions[] = {object("KHR_texture_transform", kUvTransform)};
constexpr GltfRule kSlot[] = {
    required(index("index", "textures")),  integer("texCoord"), number("scale"), number("strength"),
    object("extensions", kSlotExtensions),
};
constexpr GltfRule kPbr[] = {
    numbers("baseColorFactor", 4),
    number("metallicFactor"),
    number("roughnessFactor"),
    object("baseColorTexture", kSlot),
    object("metallicRoughnessTexture", kSlot),
};
constexpr std::string_view kAlphaModes[] = {"OPAQUE", "MASK", "BLEND"};
constexpr GltfRule kMaterialExtensions[] = {object("KHR_materials_unlit")};
constexpr GltfRule kMaterial[] = {
    text("name"),
    object("pbrMetallicRoughness", kPbr),
    object("normalTexture", kSlot),
    object("occlusionTexture", kSlot),
    object("emissiveTexture", kSlot),
    numbers("emissiveFactor", 3),
    text("alphaMode", kAlphaModes),
    number("alphaCutoff"),
    boolean("doubleSided"),
    object("extensions", kMaterialExtensions),
};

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
    objects("images", kImage),
    objects("samplers", kSampler),
    objects("textures", kTexture),
    objects("materials", kMaterial),
    objects("nodes", kNode),
    objects("scenes", kScene),
    index("scene", "scenes"),
    objects("skins"),
    objects("cameras"),
};
constexpr GltfRule kFile = object("", kTopLevel);

}  // namespace

const GltfRule& gltf_rules() {
  return kFile;
}

}  // namespace kiln::baker
