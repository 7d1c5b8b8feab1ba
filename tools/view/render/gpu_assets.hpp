// Keeps on the GPU the meshes, materials and images that a world has loaded.
#pragma once

#include <functional>
#include <string>

#include "kiln/world.hpp"
#include "render/gpu_material.hpp"
#include "render/gpu_mesh.hpp"
#include "render/gpu_texture.hpp"
#include "render/shared_by_content.hpp"

namespace kiln::view {

class GpuAssets {
 public:
  // It listens for assets, so make it before anything is loaded. `warn` hears of what is left out.
  GpuAssets(World& world, std::function<void(std::string)> warn);
  GpuAssets(const GpuAssets&) = delete;
  GpuAssets& operator=(const GpuAssets&) = delete;
  ~GpuAssets() { world_.remove_listener(listener_); }

  const SharedByContent<GpuMesh>& meshes() const { return meshes_; }
  const SharedByContent<GpuMaterial>& materials() const { return materials_; }
  const SharedByContent<GpuTexture>& textures() const { return textures_; }
  const GpuMaterial& default_material() const { return default_material_; }

 private:
  void hear(const AssetEvent& event);
  std::optional<GpuMesh> make_mesh(const AssetEvent& event) const;
  std::optional<GpuTexture> make_texture(const AssetEvent& event) const;

  World& world_;
  ListenerId listener_;
  std::function<void(std::string)> warn_;
  SharedByContent<GpuMesh> meshes_;
  SharedByContent<GpuMaterial> materials_;
  SharedByContent<GpuTexture> textures_;
  GpuMaterial default_material_{Material(), 0};
};

}  // namespace kiln::view
