// Extends the baker: give these to bake(), or to run_command_line() for a `kiln` command of your own.
//
// The functions are called from many threads at once, and must give the same result for the same input. One that throws
// fails the bake with an error. Each has a name, which its diagnostics and the paths of its derived assets carry.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kiln/baker/custom_context.hpp"
#include "kiln/baker/editors.hpp"

namespace kiln::baker {

struct SourceFile {
  std::string path;
  Bytes bytes;

  // The line and column of a byte, for a diagnostic.
  Location locate(std::size_t offset) const;
};

// What an importer makes: the text or bytes of one of Kiln's own kinds of file.
enum class ImportsAs { Scene, Layer, Prefab, Model, Image, Bytes };

class CustomBakers;

namespace detail {

struct Importer {
  std::string name;
  std::string suffix;
  ImportsAs kind = ImportsAs::Bytes;
  const BlobLayout* blob_type = nullptr;  // if not null, it makes a blob instead
  std::function<std::optional<Bytes>(const SourceFile&, BlobContext&)> run;
};

struct EntityBaker {
  std::string name;
  std::vector<const ComponentLayout*> with;
  std::function<void(EntityEditor&, SceneContext&)> run;
};

struct SectionPass {
  std::string name;
  std::function<void(SectionEditor&, SceneContext&)> run;
};

struct BakerLists {
  static const BakerLists& of(const CustomBakers& bakers);

  std::vector<Importer> importers;
  std::vector<EntityBaker> entity_bakers;
  std::vector<SectionPass> section_passes;
  std::vector<std::string> settings;
};

}  // namespace detail

class CustomBakers {
 public:
  // Files whose names end in `suffix`, in any letter case, can then be used wherever a `kind` can. The longest suffix
  // wins. `run` returns nothing after reporting an error.
  void add_importer(std::string name, std::string suffix, ImportsAs kind,
                    std::function<std::optional<std::string>(const SourceFile&, Context&)> run);

  // The same for files that become assets of the blob type T.
  template <class T>
  void add_blob_importer(std::string name, std::string suffix,
                         std::function<std::optional<typename T::Draft>(const SourceFile&, BlobContext&)> run) {
    lists_.importers.push_back({std::move(name), std::move(suffix), ImportsAs::Bytes, &BlobTraits<T>::layout,
                                [run = std::move(run)](const SourceFile& file, BlobContext& context) {
                                  const auto draft = run(file, context);
                                  return draft ? std::optional(write_blob(*draft)) : std::nullopt;
                                }});
  }

  // Runs on each entity that has all of `With`. Entity bakers run in the order added, and see what the earlier ones
  // did.
  template <Component... With>
  void add_entity_baker(std::string name, std::function<void(EntityEditor&, SceneContext&)> run) {
    lists_.entity_bakers.push_back({std::move(name), {&layout_of<With>()...}, std::move(run)});
  }

  // Runs on each section, after the entity bakers, in the order added.
  void add_section_pass(std::string name, std::function<void(SectionEditor&, SceneContext&)> run) {
    lists_.section_passes.push_back({std::move(name), std::move(run)});
  }

  // Cached results are used only by the same build of the program, with the same settings. Give each thing here that a
  // baker captures and that can differ between runs, such as a flag, or the version of a tool that it starts.
  void add_setting(std::string text) { lists_.settings.push_back(std::move(text)); }

 private:
  friend struct detail::BakerLists;

  detail::BakerLists lists_;
};

inline const detail::BakerLists& detail::BakerLists::of(const CustomBakers& bakers) {
  return bakers.lists_;
}

}  // namespace kiln::baker
