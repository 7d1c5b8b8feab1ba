#include "import/gltf_extensions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

// Baked, or of no consequence for what is drawn at rest. GPU instancing has its warning where a node uses it.
constexpr std::string_view kAccepted[] = {
    "EXT_mesh_gpu_instancing", "EXT_texture_webp",       "KHR_animation_pointer", "KHR_lights_punctual",
    "KHR_materials_unlit",     "KHR_materials_variants", "KHR_mesh_quantization", "KHR_texture_basisu",
    "KHR_texture_transform",   "KHR_xmp_json_ld",
};

constexpr std::string_view kMaterialsLeftOut[] = {
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_volume",
};

constexpr std::string_view kCompression[] = {
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
};

bool contains(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

void check_required_extensions(std::span<const std::string_view> names, GltfReport& report) {
  std::set<std::string_view> left_out;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string_view name = names[i];
    const std::string place = fmt::format("extensionsRequired[{}]", i);
    if (contains(kMaterialsLeftOut, name)) {
      left_out.insert(name);
    } else if (contains(kCompression, name)) {
      report.error(place, fmt::format("{} is not supported; export the model without compression", name));
    } else if (!contains(kAccepted, name)) {
      report.error(place, fmt::format("the model requires {}, an extension that Kiln does not know", in_quotes(name)));
    }
  }
  if (!left_out.empty()) {
    report.warning("extensionsRequired", fmt::format("materials are baked without {}", fmt::join(left_out, ", ")));
  }
}

}  // namespace kiln::baker
