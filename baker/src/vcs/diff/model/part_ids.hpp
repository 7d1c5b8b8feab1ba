// The parts of one version of a model, by kind, and what each is called.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "vcs/diff/model/data_digests.hpp"
#include "vcs/diff/model/model_version.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs {

// All are in the file's order.
struct PartList {
  std::vector<JsonValue> objects;
  std::vector<std::string> names;       // as written
  std::vector<std::string> ids;         // as a bake gives them, for nodes, meshes and materials
  std::vector<std::string> shared_ids;  // what references use, so that they are equal in both versions
};

struct PartsOfModel {
  explicit PartsOfModel(ModelVersion& model);

  const PartList& operator[](Change::Subject subject) const { return lists.at(subject); }
  std::string reference(Change::Subject subject, std::size_t index) const {
    return json_string(lists.at(subject).shared_ids[index]);
  }

  ModelVersion& version;
  DataDigests digests;
  std::map<Change::Subject, PartList> lists;
  std::vector<JsonValue> textures;
  std::vector<JsonValue> samplers;
  std::vector<bool> used_textures;                        // by a material that has been described
  std::vector<const RawNode*> nodes;                      // in the file's order
  std::vector<std::vector<std::size_t>> scenes_of_nodes;  // that list each
};

}  // namespace kiln::baker::vcs
