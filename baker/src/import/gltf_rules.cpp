#include "import/gltf_rules.hpp"

#include <vector>

namespace kiln::baker {
namespace rule {
namespace {

constexpr GltfRule kFallback[] = {boolean("fallback")};
constexpr GltfRule kBufferExtensions[] = {
    object("EXT_meshopt_compression", kFallback),
    object("KHR_meshopt_compression", kFallback),
};
constexpr GltfRule kBuffer[] = {required(size("byteLength")), text("uri"), object("extensions", kBufferExtensions)};

constexpr GltfRule kMeshopt[] = {
    required(index("buffer", "buffers")), required(size("byteLength")), size("byteOffset"),
    required(integer("byteStride")),      required(integer("count")),   required(text("mode", kMeshoptModes)),
    text("filter", kMeshoptFilters),
};
constexpr GltfRule kViewExtensions[] = {
    object("EXT_meshopt_compression", kMeshopt),
    object("KHR_meshopt_compression", kMeshopt),
};
// glTF allows only 252, and other tools more. A count times this cannot overflow.
constexpr std::uint64_t kLargestStride = 1024;
constexpr GltfRule kView[] = {
    required(index("buffer", "buffers")),         required(size("byteLength")),          size("byteOffset"),
    up_to(kLargestStride, integer("byteStride")), object("extensions", kViewExtensions),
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
    anything("min"),
    anything("max"),
};

constexpr int kModes[] = {0, 1, 2, 3, 4, 5, 6};
constexpr GltfRule kDraco[] = {
    required(index("bufferView", "bufferViews")),
    required(many(integer("attributes"), Many::Map)),
};
constexpr GltfRule kMapping[] = {
    required(index("material", "materials")),
    required(index("variants", "extensions.KHR_materials_variants.variants", Many::Array)),
};
constexpr GltfRule kMappings[] = {objects("mappings", kMapping)};
constexpr GltfRule kPrimitiveExtensions[] = {
    object("KHR_draco_mesh_compression", kDraco),
    object("KHR_materials_variants", kMappings),
};
constexpr GltfRule kPrimitive[] = {
    required(index("attributes", "accessors", Many::Map)),
    index("indices", "accessors"),
    index("material", "materials"),
    integer("mode", kModes),
    index("targets", "accessors", Many::Maps),
    object("extensions", kPrimitiveExtensions),
};
constexpr GltfRule kMesh[] = {text("name"), objects("primitives", kPrimitive), numbers("weights", 0),
                              anything("extras")};

constexpr GltfRule kInstances[] = {index("attributes", "accessors", Many::Map)};
constexpr GltfRule kNodeLight[] = {required(index("light", "extensions.KHR_lights_punctual.lights"))};
constexpr GltfRule kNodeExtensions[] = {
    object("EXT_mesh_gpu_instancing", kInstances),
    object("KHR_lights_punctual", kNodeLight),
};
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
    numbers("weights", 0),
    object("extensions", kNodeExtensions),
    anything("extras"),
};
constexpr GltfRule kScene[] = {text("name"), index("nodes", "nodes", Many::Array)};

constexpr GltfRule kSkin[] = {
    text("name"),
    required(index("joints", "nodes", Many::Array)),
    index("inverseBindMatrices", "accessors"),
};

constexpr GltfRule kPointer[] = {text("pointer")};
constexpr GltfRule kTargetExtensions[] = {object("KHR_animation_pointer", kPointer)};
constexpr GltfRule kTarget[] = {index("node", "nodes"), required(text("path")),
                                object("extensions", kTargetExtensions)};
constexpr GltfRule kChannel[] = {required(integer("sampler")), required(object("target", kTarget))};
constexpr GltfRule kKeys[] = {
    required(index("input", "accessors")),
    required(index("output", "accessors")),
    text("interpolation", kInterpolations),
};
constexpr GltfRule kAnimation[] = {text("name"), objects("channels", kChannel), objects("samplers", kKeys)};

constexpr std::string_view kProjections[] = {"perspective", "orthographic"};
constexpr GltfRule kLens[] = {
    number("aspectRatio"), number("yfov"), number("xmag"), number("ymag"), number("znear"), number("zfar"),
};
constexpr GltfRule kCamera[] = {
    required(text("type", kProjections)),
    object("perspective", kLens),
    object("orthographic", kLens),
};

constexpr GltfRule kCone[] = {number("innerConeAngle"), number("outerConeAngle")};
constexpr GltfRule kLight[] = {
    required(text("type", kLightTypes)),
    numbers("color", 3),
    number("intensity"),
    number("range"),
    object("spot", kCone),
};
constexpr GltfRule kLights[] = {objects("lights", kLight)};
constexpr GltfRule kVariant[] = {text("name")};
constexpr GltfRule kVariants[] = {objects("variants", kVariant)};
constexpr GltfRule kRootExtensions[] = {
    object("KHR_lights_punctual", kLights),
    object("KHR_materials_variants", kVariants),
};

constexpr GltfRule kTopLevel[] = {
    objects("buffers", kBuffer),
    objects("bufferViews", kView),
    objects("accessors", kAccessor),
    objects("meshes", kMesh),
    objects("nodes", kNode),
    objects("scenes", kScene),
    index("scene", "scenes"),
    objects("skins", kSkin),
    objects("animations", kAnimation),
    objects("cameras", kCamera),
    object("extensions", kRootExtensions),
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
