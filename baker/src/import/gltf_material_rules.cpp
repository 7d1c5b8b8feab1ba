#include "import/gltf_rules.hpp"

namespace kiln::baker {
namespace rule {
namespace {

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

constexpr GltfRule kLooks[] = {
    objects("images", kImage),
    objects("samplers", kSampler),
    objects("textures", kTexture),
    objects("materials", kMaterial),
};

}  // namespace
}  // namespace rule

std::span<const GltfRule> material_rules() {
  return rule::kLooks;
}

}  // namespace kiln::baker
