#include "render/gpu_assets.hpp"

#include "kiln/mesh_reading.hpp"

namespace kiln::view {

GpuAssets::GpuAssets(World& world, std::function<void(std::string)> warn) : world_(world), warn_(std::move(warn)) {
  listener_ = world_.on_asset([this](const AssetEvent& event) { hear(event); });
}

void GpuAssets::hear(const AssetEvent& event) {
  // What is replaced may even have been of another type.
  meshes_.remove(event.asset);
  materials_.remove(event.asset);
  textures_.remove(event.asset);
  if (event.kind == AssetEvent::Kind::Unloading) return;

  if (event.type == "kiln.Mesh") {
    meshes_.add(event.asset, event.content, [&] { return make_mesh(event); });
  } else if (event.type == "kiln.Material") {
    materials_.add(event.asset, event.content,
                   [&] { return GpuMaterial(world_.blob<Material>(event.asset), event.content.low); });
  } else if (event.type == "kiln.Image") {
    textures_.add(event.asset, event.content, [&] { return make_texture(event); });
  }
}

// The world itself reports a blob that it cannot give.
std::optional<GpuMesh> GpuAssets::make_mesh(const AssetEvent& event) const {
  const auto mesh = world_.blob<Mesh>(event.asset);
  if (!mesh) return std::nullopt;
  const Result<> sound = check_mesh(mesh);
  if (sound) return GpuMesh(mesh, event.content.low);
  warn_(std::string(event.path) + " is not drawn: " + sound.error().message);
  return std::nullopt;
}

std::optional<GpuTexture> GpuAssets::make_texture(const AssetEvent& event) const {
  const auto image = world_.blob<Image>(event.asset);
  if (!image) return std::nullopt;
  Result<GpuTexture> texture = upload_image(image);
  if (texture) return *std::move(texture);
  warn_(std::string(event.path) + " is left out of its materials: " + texture.error().message);
  return std::nullopt;
}

}  // namespace kiln::view
