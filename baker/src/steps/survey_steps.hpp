// Steps that foresee a bake's heavy work, so that it can be shared out. They report nothing, and a wrong guess costs
// only time: no baked byte depends on them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cook/material/cook_material.hpp"
#include "graph/step_context.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::baker {

// The strings of a scene, layer, prefab or blob that look like paths, wherever they stand. It needs no schema.
struct ListNamedFiles {
  struct Output {
    std::set<std::string> paths;  // as they are typed
    std::set<std::string> layer_globs;
  };
  static constexpr StepKind kKind{"list named files", Keep::Output};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// Every answer that importing one file has had from the project: enough to import it again without the project.
struct SourceManifest {
  bool is_sound() const;

  std::map<std::string, ContentHash> contents;
  std::set<std::string> existing;
  std::map<std::string, std::vector<FolderEntry>> listings;
  Limits limits;
};

struct SurveyedTexture {
  ContentHash content;
  TextureRecipe recipe;
  std::string path;  // empty if the image is embedded
  std::uint64_t pixels = 0;
};

// What cooking a model or an image will read, and which textures it will need.
struct SurveyCook {
  struct Output {
    bool is_portable = false;  // it has no errors so far, and needs no custom importer
    SourceManifest sources;
    std::vector<SurveyedTexture> textures;
    std::uint64_t bytes = 0;    // of the sources
    std::uint64_t corners = 0;  // of all triangles, lines and points
  };
  static constexpr StepKind kKind{"survey", Keep::Output};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
  TextureSettings settings;
};

// Imports a model or an image, and cooks nothing. Returns the number of its corners, or nothing if it has errors.
std::optional<std::uint64_t> visit_textures(const std::string& file, const TextureSettings& settings, Inputs& inputs,
                                            FunctionRef<void(const TextureJob&)> visit);

}  // namespace kiln::baker
