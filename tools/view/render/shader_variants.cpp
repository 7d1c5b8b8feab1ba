#include "render/shader_variants.hpp"

#include <string>
#include <utility>

#include "render/bindings.hpp"
#include "shader_texts.hpp"

namespace kiln::view {
namespace {

std::string as_constants(const ShaderFeatures& features) {
  const MaterialFeatures& material = features.material;
  std::string text = "const int kBoundSlots = " + std::to_string(material.slots) + ";\n";
  for (const auto& [name, is_on] :
       {std::pair("kMorphs", features.morphs), std::pair("kSkins", features.skins),
        std::pair("kRebuildsZ", material.rebuilds_z), std::pair("kIsMasked", material.is_masked),
        std::pair("kIsUnlit", material.is_unlit), std::pair("kIsGlossy", material.is_glossy)}) {
    text.append("const bool ").append(name).append(is_on ? " = true;\n" : " = false;\n");
  }
  return text;
}

}  // namespace

const GlProgram& ShaderVariants::program_for(ShaderFeatures features) {
  // Without shading, only what cuts holes matters.
  if (!features.shades) {
    const MaterialFeatures all = std::exchange(features.material, {});
    if (all.is_masked) features.material = {.slots = all.slots & 1U << kBaseColorUnit, .is_masked = true};
  }
  if (const auto known = programs_.find(features); known != programs_.end()) return known->second;

  const std::string shared = as_constants(features) + kBlocksGlsl;
  const std::string fragment = shared + kMaterialGlsl + (features.shades ? kShadeFrag : kIdentifyFrag);
  return programs_.try_emplace(features, shared + kMeshVert, fragment).first->second;
}

}  // namespace kiln::view
