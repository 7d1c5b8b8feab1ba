// A kiln command that also bakes collision shapes, with one custom baker of each kind.
#include <algorithm>
#include <glm/common.hpp>
#include <kiln/baker/custom_bakers.hpp>
#include <kiln/cli/command_line.hpp>
#include <kiln/components.hpp>
#include <limits>

#include "read_obj.hpp"
#include "weld.hpp"

namespace {

using namespace collision;
using namespace kiln::baker;

Shape::Draft shape_of(kiln::Mesh mesh, std::string_view variant, BlobContext& /*context*/) {
  return weld(variant == "box" ? triangles_of_box(mesh.bounds_min(), mesh.bounds_max()) : triangles_of(mesh));
}

void add_collider(EntityEditor& entity, SceneContext& context) {
  const Solid solid = *entity.get<Solid>();
  if (solid.shape) return entity.set(Collider{solid.shape});

  const kiln::Asset mesh = entity.get<kiln::MeshInstance>().value_or(kiln::MeshInstance{}).mesh;
  if (!mesh) return context.error("a Solid needs a shape, or an entity with a mesh");
  entity.set(Collider{context.derive<Shape, kiln::Mesh>(mesh, solid.fit == Fit::Box ? "box" : "", shape_of)});
}

StaticBox box_around(const EntityEditor& entity, Shape shape) {
  const kiln::WorldTransform world = entity.get<kiln::WorldTransform>().value_or(kiln::WorldTransform{});
  const kiln::Vec3 far(std::numeric_limits<float>::max());
  StaticBox box{entity.handle(), far, -far};
  for (const kiln::Vec3 corner : shape.corners()) {
    const kiln::Vec3 placed =
        world.position + world.x_axis * corner.x + world.y_axis * corner.y + world.z_axis * corner.z;
    box.min = glm::min(box.min, placed);
    box.max = glm::max(box.max, placed);
  }
  return box;
}

void list_static_boxes(SectionEditor& section, SceneContext& context) {
  std::vector<StaticBox> boxes;
  for (const EntityEditor* entity : section.entities()) {
    const Shape shape = context.blob<Shape>(entity->get<Collider>().value_or(Collider{}).shape);
    if (shape && !shape.corners().empty() && !entity->has<kiln::Transform>())
      boxes.push_back(box_around(*entity, shape));
  }
  std::ranges::stable_sort(boxes, {}, [](const StaticBox& box) { return box.min.x; });
  if (!boxes.empty()) section.add("static_boxes").set_buffer(boxes);
}

}  // namespace

int main(int argc, char** argv) {
  CustomBakers bakers;
  bakers.add_blob_importer<Shape>("obj", ".obj", read_obj);
  bakers.add_entity_baker<Solid>("collider", add_collider);
  bakers.add_section_pass("static boxes", list_static_boxes);
  return kiln::cli::run_command_line(argc, argv, &bakers);
}
