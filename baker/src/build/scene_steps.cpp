#include "build/scene_steps.hpp"

#include <map>

#include "build/file_steps.hpp"
#include "resolve/fragment.hpp"

namespace kiln::baker {
namespace {

// The scene's own file, then those that it includes.
struct ListLayers {
  using Output = std::vector<std::string>;
  std::string key() const { return step_key({"list layers", scene}); }

  std::optional<Output> run(StepContext& context) const {
    Output files = context.need(ResolveLayer{scene})->includes;
    files.insert(files.begin(), scene);
    return files;
  }

  std::string scene;
};

template <class Step>
auto need_for_each_layer(const std::string& scene, StepContext& context) {
  std::vector<Step> steps;
  for (const std::string& file : *context.need(ListLayers{scene})) steps.push_back({file});
  return context.need_all(steps);
}

const Layer& need_layer(const std::string& scene, std::uint32_t position, StepContext& context) {
  return *context.need(ResolveLayer{(*context.need(ListLayers{scene}))[position]});
}

struct LinkScene {
  using Output = IdIndex;
  std::string key() const { return step_key({"link scene", scene}); }

  std::optional<Output> run(StepContext& context) const {
    const auto layer_at = [&](std::uint32_t position) -> const Layer& { return need_layer(scene, position, context); };
    return link(need_for_each_layer<SummarizeLayer>(scene, context), layer_at, context, context.diagnostics());
  }

  std::string scene;
};

class StepScenes final : public Scenes {
 public:
  explicit StepScenes(StepContext& context) : context_(context) {}

  const IdIndex& ids(const std::string& scene) override {
    const IdIndex*& ids = ids_[scene];
    if (ids == nullptr) ids = context_.need(LinkScene{scene});
    return *ids;
  }

  std::vector<const Layer*> layers(const std::string& scene) override {
    return need_for_each_layer<ResolveLayer>(scene, context_);
  }

 private:
  StepContext& context_;
  std::map<std::string, const IdIndex*> ids_;
};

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
    return cut_fragments(need_layer(cluster->scene, position, context),
                         *context.need(BindLayer{cluster->scene, position}), placed.layers.at(position),
                         placed.placed.sections, *context.need(ReadSchemas{}));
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

}  // namespace

std::optional<BakeScene::Output> BakeScene::run(StepContext& context) const {
  context.need(LinkScene{scene});
  const std::vector<PlaceCluster> clusters = clusters_of(scene, context);
  context.need_all(clusters);

  Output output{{scene}};
  if (!context.has_errors()) output.scene.sections = context.need_all(sections_of(clusters, context));
  for (const Layer* layer : need_for_each_layer<ResolveLayer>(scene, context)) {
    for (const Resolved& piece : layer->pieces) {
      output.asset_files.insert(piece.asset_files.begin(), piece.asset_files.end());
    }
  }
  return output;
}

std::optional<FollowBlob::Output> FollowBlob::run(StepContext& context) const {
  const CookedBlob* blob = context.need(CookBlob{file});
  if (blob == nullptr) return Output{};
  StepScenes scenes(context);
  check_links(*blob, scenes, context.diagnostics());
  return blob->asset_files;
}

}  // namespace kiln::baker
