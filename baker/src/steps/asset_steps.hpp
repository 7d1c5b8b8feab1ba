// The steps that make one file's assets, and the facts that give other steps a part of those to depend on.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "graph/step_context.hpp"
#include "resolve/blob_file.hpp"

namespace kiln::baker {

struct CookModel {
  using Output = CookedModel;
  static constexpr StepKind kKind{"cook model", Keep::Output, "its import settings changed", true};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  // With the settings that the project's rules give it.
  static CookModel of(const std::string& file, StepContext& context);

  std::string file;
  CookSettings settings;
};

// A cooked model but for its assets, which most new exports leave as it was.
struct DescribeModel {
  using Output = const CookedModel*;
  static constexpr StepKind kKind{"the nodes of", Keep::Fact};
  static void fingerprint(const Output& model, Encoder& out);
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// The id and the name of each node of a model that is not baked. None if it has errors, which are not reported.
struct ListNodes {
  using Output = std::optional<std::vector<std::pair<std::string, std::string>>>;
  static constexpr StepKind kKind{"list nodes", Keep::Output};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct ReadModelJson {
  using Output = ModelJson;
  static constexpr StepKind kKind{"read model json"};
  std::optional<Output> run(StepContext& context) const {
    return read_model_json(file, context, context.diagnostics());
  }

  std::string file;
};

struct ReadBlobType {
  using Output = const BlobSchema*;
  static constexpr StepKind kKind{"read blob type", Keep::Output};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct CookBlob {
  using Output = CookedBlob;
  static constexpr StepKind kKind{"cook blob", Keep::Output};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// Of an image, or of a file that is shipped as it is.
struct CookAssets {
  using Output = CookedAsset;
  static constexpr StepKind kKind{"cook assets", Keep::Output, "its import settings changed", true};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  static CookAssets of(const std::string& file, StepContext& context);

  std::string file;
  TextureSettings settings;
};

// Of a file of any kind.
struct ListAssets {
  using Output = AssetSet;
  static constexpr StepKind kKind{"list assets"};
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct NameAssets {
  using Output = AssetNames;
  static constexpr StepKind kKind{"the names of the assets of", Keep::Fact};
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// Gives nothing if the file has no such asset.
struct PickAsset {
  using Output = CookedAsset;
  static constexpr StepKind kKind{"the asset", Keep::Fact};
  std::string subject() const;
  std::optional<Output> run(StepContext& context) const;

  std::string file;
  Asset asset;
};

}  // namespace kiln::baker
