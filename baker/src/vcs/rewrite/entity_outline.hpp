// Which file declares the entity that each part of an id names: "north/supplies/Lid" leads through a scene and two
// prefabs. It goes by the text alone, so it knows no more of a model than that its nodes are there.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vcs/rewrite/project_texts.hpp"

namespace kiln::baker::vcs::rewrite {

class EntityOutline {
 public:
  struct File;

  struct Entity {
    const File* file = nullptr;
    JsonMember written;
    const File* from = nullptr;                             // null unless it places a prefab
    std::map<std::string_view, const File*> substitutions;  // by the key of each override with a "$from"
  };

  // A scene, layer or prefab.
  struct File {
    std::string_view path;
    Entity root;  // of a prefab
    std::unordered_map<std::string_view, Entity> entities;
    std::vector<const File*> layers;                               // of a scene: itself, and those that it includes
    std::vector<const File*> scenes;                               // whose `layers` it is among
    std::unordered_map<std::string_view, const Entity*> included;  // of a scene: the entities of its other layers
  };

  // One file on an id's way.
  struct Stop {
    const File* file = nullptr;
    std::size_t start = 0;           // of the rest of the id, which counts from that file
    const Entity* entity = nullptr;  // that the next part names; null if the file's root brings it
  };

  EntityOutline(const ProjectTexts& texts, ProjectFiles& project);

  const std::map<std::string_view, File>& files() const { return files_; }
  const File* find(std::string_view path) const;

  // `id` counts from `file`.
  static std::vector<Stop> way_of(std::string_view id, const File& file);

  // The prefab, then the one that it is a variant of, and so on.
  static std::vector<const File*> lineage_of(const File& prefab);

 private:
  Entity outline(const File& file, JsonMember written, ProjectFiles& project) const;
  void add_layers(File& scene, JsonValue root, ProjectFiles& project);

  std::map<std::string_view, File> files_;
};

}  // namespace kiln::baker::vcs::rewrite
