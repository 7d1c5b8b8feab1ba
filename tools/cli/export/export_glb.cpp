#include "export/export_glb.hpp"

#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_double4.hpp>
#include <glm/geometric.hpp>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "console/wording.hpp"
#include "export/camera_json.hpp"
#include "export/clip_casting.hpp"
#include "export/export_animation.hpp"
#include "export/float_accessors.hpp"
#include "export/glb_file.hpp"
#include "export/light_exporter.hpp"
#include "export/mesh_exporter.hpp"
#include "export/node_drawing.hpp"
#include "export/node_tree.hpp"
#include "export/rig_nodes.hpp"
#include "export/skin_exporter.hpp"
#include "export/split_matrix.hpp"
#include "export/write_vector.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/components.hpp"

namespace kiln::cli {
namespace {

// A game may have left the rotation a little off unit length, which glTF does not allow.
void write_transform(baker::JsonWriter& json, const Transform& transform) {
  const glm::dvec4 rotation(transform.rotation.x, transform.rotation.y, transform.rotation.z, transform.rotation.w);
  if (transform.position != Vec3(0)) write_vector(json, "translation", transform.position);
  if (glm::dvec3(rotation) != glm::dvec3(0)) write_vector(json, "rotation", Vec4(glm::normalize(rotation)));
  if (transform.scale != Vec3(1)) write_vector(json, "scale", transform.scale);
}

Error cannot_export(std::string_view what, const Error& cause) {
  return {cause.code, "cannot export " + std::string(what) + ": " + cause.message};
}

class WorldExporter {
 public:
  WorldExporter(const World& world, const Content& content, NodeTree tree)
      : world_(world), content_(content), tree_(std::move(tree)) {}

  Result<ExportedGlb> run(Animations animations) {
    // Rigs and skins add nodes, and give others new parents, so they go before any node is written.
    if (const Result<> done = for_each_node(&WorldExporter::prepare_node); !done) return done.error();
    skins_.finish();
    drawings_.resize(tree_.size());
    children_ = tree_.children();

    if (const Result<> done = for_each_node(&WorldExporter::add_node); !done) return done.error();
    meshes_.finish();
    lights_.finish();
    add_scene();

    const ClipCasting casting =
        animations == Animations::Include ? cast_clips(enabled_rigs_, world_, content_) : ClipCasting();
    for (const CastClip& cast : casting.clips) {
      const Result<> done = export_animation(cast, world_.blob<Clip>(cast.clip), {tree_, drawings_}, accessors_, file_);
      if (!done) return cannot_export("the clip " + in_quotes(cast.name), done.error());
    }

    // A damaged column reads as absent, and must not pass for an entity without that component.
    if (const Result<> status = world_.status(); !status) return status.error();
    Result<std::string> bytes = file_.finish();
    if (!bytes) return bytes.error();
    return ExportedGlb{*std::move(bytes), casting.rigs_over_limit};
  }

 private:
  Result<> for_each_node(Result<> (WorldExporter::*visit)(NodeIndex)) {
    for (NodeIndex index = 0; index < tree_.size(); ++index) {
      if (const Result<> done = (this->*visit)(index); !done) return cannot_export(described(index), done.error());
    }
    return {};
  }

  // The outer node of a shear has no name, but its child has.
  std::string described(NodeIndex index) const {
    const bool asks_child = tree_[index].name.empty() && index < children_.size() && !children_[index].empty();
    return in_quotes(tree_[asks_child ? children_[index].front() : index].name);
  }

  Result<RigNodes*> rig_of(Entity entity) {
    if (const auto known = rigs_.find(entity); known != rigs_.end()) return &known->second;
    Result<RigNodes> rig = RigNodes::restore(world_, entity, tree_);
    if (!rig) return rig.error();
    return &rigs_.emplace(entity, *std::move(rig)).first->second;
  }

  Result<> prepare_node(NodeIndex index) {
    const Entity entity = tree_[index].entity;
    if (world_.has<Rig>(entity)) {
      const Result<RigNodes*> rig = rig_of(entity);
      if (!rig) return rig.error();
      enabled_rigs_.push_back(*rig);
    }

    Result<NodeDrawing> drawing = drawing_of(world_, entity);
    if (!drawing) return drawing.error();
    const std::optional<Skinned> skinned = drawings_.emplace_back(*std::move(drawing)).skin;
    if (!skinned) return {};
    const Result<RigNodes*> rig = rig_of(skinned->rig);
    if (!rig) return rig.error();
    const Result<std::uint32_t> skin = skins_.add(*skinned, **rig);
    if (!skin) return skin.error();
    skin_of_.emplace(index, *skin);
    return {};
  }

  Result<> add_node(NodeIndex index) {
    const ExportNode& node = tree_[index];
    if (!is_finite(node.transform)) return Error{ErrorCode::Limit, "its transform is infinite or NaN"};
    std::string text;
    baker::JsonWriter json(text);
    json.begin_object();
    if (!node.name.empty()) json.key("name").string(node.name);
    write_transform(json, node.transform);
    write_indices(json, "children", children_[index]);
    if (const Result<> written = write_drawing(json, index); !written) return written.error();
    write_camera_and_light(json, node.entity);
    json.end_object();
    file_.add("nodes", text);
    return {};
  }

  Result<> write_drawing(baker::JsonWriter& json, NodeIndex index) {
    const NodeDrawing& drawing = drawings_[index];
    if (!drawing.instance.mesh) return {};
    const Result<std::uint32_t> mesh =
        meshes_.add({drawing.instance.mesh, drawing.instance.material, drawing.variant, drawing.skin.has_value()});
    if (!mesh) return mesh.error();
    json.key("mesh").uint64(*mesh);
    if (drawing.skin) json.key("skin").uint64(skin_of_.at(index));
    if (!drawing.weights.empty()) {
      json.key("weights").begin_array();
      for (const float weight : drawing.weights) json.number(weight);
      json.end_array();
    }
    // glTF has no colour for one node, and a material for each tint could be one for each entity.
    if (const Tint* tint = world_.get<Tint>(tree_[index].entity)) {
      write_vector(json.key("extras").begin_object().key("Tint").begin_object(), "color", tint->color);
      json.end_object().end_object();
    }
    return {};
  }

  void write_camera_and_light(baker::JsonWriter& json, Entity entity) {
    if (const Camera* camera = world_.get<Camera>(entity)) {
      json.key("camera").uint64(file_.add_once("cameras", camera_json(*camera, world_.get<Viewport>(entity))));
    }
    if (const Light* light = world_.get<Light>(entity); light != nullptr && !world_.has<Hidden>(entity)) {
      json.key("extensions").begin_object().key(LightExporter::kExtension).begin_object();
      json.key("light").uint64(lights_.add(*light)).end_object().end_object();
    }
  }

  void add_scene() {
    std::string text;
    baker::JsonWriter json(text);
    write_indices(json.begin_object(), "nodes", tree_.roots());
    json.end_object();
    file_.add("scenes", text);
  }

  const World& world_;
  const Content& content_;
  NodeTree tree_;
  GlbFile file_;
  FloatAccessors accessors_{file_};
  MeshExporter meshes_{content_, file_};
  SkinExporter skins_{tree_, accessors_, file_};
  LightExporter lights_{file_};

  std::map<Entity, RigNodes> rigs_;
  std::vector<const RigNodes*> enabled_rigs_;  // in id order
  std::map<NodeIndex, std::uint32_t> skin_of_;
  std::vector<NodeDrawing> drawings_;  // for each node, like the next
  std::vector<std::vector<NodeIndex>> children_;
};

}  // namespace

Result<ExportedGlb> export_glb(World& world, const Content& content, Animations animations) {
  Result<NodeTree> tree = NodeTree::of(world);
  if (!tree) return tree.error();
  return WorldExporter(world, content, *std::move(tree)).run(animations);
}

}  // namespace kiln::cli
