// Adds skins to a GLB. A glTF skin names nodes, so each instance of a model needs its own.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "export/float_accessors.hpp"
#include "export/glb_file.hpp"
#include "export/node_tree.hpp"
#include "export/rig_nodes.hpp"
#include "kiln/components.hpp"
#include "kiln/result.hpp"

namespace kiln::cli {

class SkinExporter {
 public:
  SkinExporter(NodeTree& tree, FloatAccessors& accessors, GlbFile& file)
      : tree_(tree), accessors_(accessors), file_(file) {}

  // The index of the glTF skin. `skinned` names `rig`, and at least one joint.
  Result<std::uint32_t> add(const Skinned& skinned, RigNodes& rig);

  // Gives the joints of each skin the common root that glTF demands, and that static ones lack.
  void finish() { tree_.give_common_roots(joints_); }

 private:
  NodeTree& tree_;
  FloatAccessors& accessors_;
  GlbFile& file_;
  std::map<std::tuple<Entity, std::uint32_t, std::uint32_t>, std::uint32_t> known_;
  std::vector<std::vector<NodeIndex>> joints_;  // for each skin
};

}  // namespace kiln::cli
