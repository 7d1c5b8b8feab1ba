// The steps that each work on one source file.
#pragma once

#include <optional>
#include <string>

#include "build/project.hpp"
#include "build/step_graph.hpp"
#include "resolve/blob_file.hpp"
#include "resolve/prefab_nesting.hpp"

namespace kiln::baker {

struct ReadProject {
  using Output = Project;
  std::string key() const { return step_key({"read project"}); }
  std::optional<Output> run(StepContext& context) const;
};

struct ReadSchemas {
  using Output = Vocabulary;
  std::string key() const { return step_key({"read schemas"}); }
  std::optional<Output> run(StepContext& context) const;
};

struct MatchRules {
  using Output = ImportSettings;
  std::string key() const { return step_key({"match rules", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct ReadModelJson {
  using Output = ModelJson;
  std::string key() const { return step_key({"read model json", file}); }
  std::optional<Output> run(StepContext& context) const {
    return read_model_json(file, context, context.diagnostics());
  }

  std::string file;
};

struct CookModel {
  using Output = CookedModel;
  std::string key() const { return step_key({"cook model", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct ReadBlobType {
  using Output = const BlobSchema*;
  std::string key() const { return step_key({"read blob type", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct CookBlob {
  using Output = CookedBlob;
  std::string key() const { return step_key({"cook blob", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// Of a model, a blob, an image or any other file.
struct CookAssets {
  using Output = AssetSet;
  std::string key() const { return step_key({"cook assets", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct OutlinePrefab {
  using Output = PrefabOutline;
  std::string key() const { return step_key({"outline prefab", file}); }
  std::optional<Output> run(StepContext& context) const { return outline_prefab(file, context); }

  std::string file;
};

struct CheckNesting {
  using Output = Nesting;
  std::string key() const { return step_key({"check nesting", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct ResolvePlaceable {
  using Output = Placeable;
  std::string key() const;
  std::optional<Output> run(StepContext& context) const;

  PlaceableName name;
};

// Of a scene's own file, a layer, or a model or prefab that is baked as a scene. Always gives a layer.
struct ResolveLayer {
  using Output = Layer;
  std::string key() const { return step_key({"resolve layer", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct SummarizeLayer {
  using Output = IdIndex;
  std::string key() const { return step_key({"summarize layer", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// Answers what resolving asks with the steps above. The schemas must have been read without errors.
class StepSources final : public Sources {
 public:
  explicit StepSources(StepContext& context) : context_(context), vocabulary_(*context.need(ReadSchemas{})) {}

  Inputs& inputs() override { return context_; }
  const Vocabulary& vocabulary() override { return vocabulary_; }
  const BakeTarget& target() override { return context_.need(ReadProject{})->target; }
  Histories* histories() override { return context_.settings().histories; }
  const ImportSettings& import_settings(const std::string& file) override { return *context_.need(MatchRules{file}); }
  const ModelJson* model_json(const std::string& file) override { return context_.need(ReadModelJson{file}); }
  const Placeable* placeable(const PlaceableName& name) override { return context_.need(ResolvePlaceable{name}); }
  const BlobSchema* blob_type(const std::string& file) override { return *context_.need(ReadBlobType{file}); }
  const AssetSet* assets(const std::string& file) override { return context_.need(CookAssets{file}); }

 private:
  StepContext& context_;
  const Vocabulary& vocabulary_;
};

}  // namespace kiln::baker
