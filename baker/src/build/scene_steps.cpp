#include "build/scene_steps.hpp"

#include <map>

#include "build/asset_steps.hpp"
#include "build/edit_step.hpp"
#include "custom/custom_bakers.hpp"

namespace kiln::baker {
namespace {

struct BindLayer {
  using Output = Bindings;
  std::string key() const { return step_key({"bind layer", scene, std::to_string(position)}); }

  std::optional<Output> run(StepContext& context) const {
    const Layer& layer = need_layer(scene, position, context);
    StepScenes scenes(context);
    StepSources sources(context);
    return bind({scene, position, layer, *context.need(SummarizeLayer{layer.path})}, scenes, sources,
                context.diagnostics());
  }

  std::string scene;
  std::uint32_t position;
};

struct SettleScene {
  using Output = SceneSettings;
  std::string key() const { return step_key({"settle scene", scene}); }

  std::optional<Output> run(StepContext& context) const {
    return settings_of(need_for_each_layer<ResolveLayer>(scene, context), context.diagnostics());
  }

  std::string scene;
};

struct PlaceCluster {
  struct Output {
    Placed placed;
    std::map<std::uint32_t, std::span<const Placement>> layers;  // by position
  };
  std::string key() const { return step_key({"place cluster", scene, std::to_string(positions.front())}); }

  std::optional<Output> run(StepContext& context) const {
    std::vector<Cluster::Member> members;
    members.reserve(positions.size());
    for (const std::uint32_t position : positions) {
      members.push_back({position, &need_layer(scene, position, context), context.need(BindLayer{scene, position})});
    }
    const Cluster cluster(std::move(members));
    StepSources sources(context);
    Output output{place(cluster, *context.need(SettleScene{scene}), sources, context.diagnostics())};
    for (const std::uint32_t position : positions) {
      output.layers[position] = std::span(output.placed.entities).subspan(cluster.first_of(position));
    }
    return output;
  }

  std::string scene;
  std::vector<std::uint32_t> positions;
};

struct CutLayer {
  using Output = std::vector<Fragment>;
  std::string key() const { return step_key({"cut layer", cluster->scene, std::to_string(position)}); }

  std::optional<Output> run(StepContext& context) const {
    const PlaceCluster::Output& placed = *context.need(*cluster);
    // Custom bakers see the components that the target leaves out.
    const bool is_last = !edits_sections(context.settings().custom);
    return cut_fragments(
        {need_layer(cluster->scene, position, context), *context.need(BindLayer{cluster->scene, position}),
         placed.placed, placed.layers.at(position)},
        *context.need(ReadSchemas{}), is_last ? context.need(ReadProject{})->target : BakeTarget());
  }

  const PlaceCluster* cluster;
  std::uint32_t position;
};

struct WriteSection {
  using Output = BakedSection;
  std::string key() const { return step_key({"write section", scene, fragments.front()->section.name}); }

  std::optional<Output> run(StepContext& context) const {
    return write_section(fragments, scene, *context.need(ReadSchemas{}), context.diagnostics());
  }

  std::string scene;
  std::vector<const Fragment*> fragments;
};

std::vector<PlaceCluster> clusters_of(const std::string& scene, StepContext& context) {
  std::vector<BindLayer> layers(context.need(ListLayers{scene})->size(), {scene, 0});
  for (std::uint32_t position = 0; position < layers.size(); ++position) layers[position].position = position;
  std::vector<PlaceCluster> clusters;
  for (auto& positions : find_clusters(context.need_all(layers))) clusters.push_back({scene, std::move(positions)});
  return clusters;
}

std::vector<WriteSection> sections_of(const std::vector<PlaceCluster>& clusters, StepContext& context) {
  std::vector<CutLayer> cuts;
  for (const PlaceCluster& cluster : clusters) {
    for (const std::uint32_t position : cluster.positions) cuts.push_back({&cluster, position});
  }
  std::map<std::string_view, std::vector<const Fragment*>> by_section;
  for (const std::vector<Fragment>* fragments : context.need_all(cuts)) {
    for (const Fragment& fragment : *fragments) by_section[fragment.section.name].push_back(&fragment);
  }
  std::vector<WriteSection> sections;
  sections.reserve(by_section.size());
  for (auto& [name, fragments] : by_section) sections.push_back({clusters.front().scene, std::move(fragments)});
  return sections;
}

void edit_sections(std::vector<WriteSection>& sections, BakeScene::Output& output, StepContext& context) {
  std::vector<EditSection> edits;
  edits.reserve(sections.size());
  for (const WriteSection& section : sections) edits.push_back({section.scene, section.fragments});
  auto section = sections.begin();
  for (const EditSection::Output* edited : context.need_all(edits)) {
    if (edited == nullptr) return;
    (section++)->fragments = {&edited->fragment};
    output.asset_sources.insert(edited->made.sources.begin(), edited->made.sources.end());
    output.made_assets.push_back(&edited->made.blobs);
  }
}

}  // namespace

std::optional<BakeScene::Output> BakeScene::run(StepContext& context) const {
  context.need(LinkScene{scene});
  const std::vector<PlaceCluster> clusters = clusters_of(scene, context);
  context.need_all(clusters);

  Output output{.scene = {scene}, .asset_sources = asset_sources_of(scene, context)};
  if (context.has_errors()) return output;
  std::vector<WriteSection> sections = sections_of(clusters, context);
  if (edits_sections(context.settings().custom)) edit_sections(sections, output, context);
  if (context.has_errors()) return output;
  output.scene.sections = context.need_all(sections);
  for (const WriteSection& section : sections) {
    output.fragments.insert(output.fragments.end(), section.fragments.begin(), section.fragments.end());
  }
  return output;
}

}  // namespace kiln::baker
