#include "build/edit_step.hpp"

#include "build/asset_steps.hpp"
#include "custom/edited_section.hpp"

namespace kiln::baker {
namespace {

struct IndexSceneAssets {
  using Output = AssetIndex;
  std::string key() const { return step_key({"index scene assets", scene}); }
  std::optional<Output> run(StepContext& context) const {
    return index_assets(asset_sources_of(scene, context), context);
  }

  std::string scene;
};

// One file may have entities in thousands of sections, each with something to report.
struct KeepText {
  using Output = std::optional<SourceText>;
  std::string key() const { return step_key({"keep text", file}); }

  std::optional<Output> run(StepContext& context) const {
    Diagnostics reported_before;
    return std::make_optional(read_source(file, context, reported_before));
  }

  std::string file;
};

class StepHost final : public EditingHost {
 public:
  StepHost(const std::string& scene, StepContext& step, BakerContext& context)
      : scene_(scene),
        scenes_(step),
        locator_([&step](const std::string& file) { return *step.need(KeepText{file}); }),
        context_(context) {}

  SceneContext& context() override { return context_; }
  std::string_view baker() const override { return context_.baker(); }
  bool scene_has(std::string_view id) override { return scenes_.ids(scene_).find(id).has_value(); }
  Location locate(std::string_view id) override { return scenes_.locate(scene_, id, locator_); }

 private:
  const std::string& scene_;
  StepScenes scenes_;
  Locator locator_;
  BakerContext& context_;
};

}  // namespace

// A baker that throws is not called again for the section, since it would mostly throw the same for every entity.
std::optional<EditSection::Output> EditSection::run(StepContext& context) const {
  StepSources sources(context);
  BakerContext own(context, context.need(IndexSceneAssets{scene}));
  if (context.has_errors()) return std::nullopt;  // an asset is missing
  StepHost host(scene, context, own);
  EditedSection section(scene, fragments, sources, host);

  EntityEditor* entity = nullptr;
  const auto locate = [&] { return entity != nullptr ? entity->location() : Location{.file = scene}; };
  for (const detail::EntityBaker& baker : context.settings().custom->lists().entity_bakers) {
    own.call(baker.name, locate, [&] {
      for (EntityEditor* next : section.having(baker.with)) baker.run(*(entity = next), own);
    });
    entity = nullptr;
  }
  for (const detail::SectionPass& pass : context.settings().custom->lists().section_passes) {
    own.call(pass.name, locate, [&] { pass.run(section, own); });
  }

  Output output{section.finish(), own.take_made()};
  output.fragment.names.merge(output.made.names);
  return output;
}

}  // namespace kiln::baker
