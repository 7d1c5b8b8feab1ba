// The context that custom bakers get, on top of their step's.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "kiln/baker/custom_context.hpp"
#include "resolve/asset_finder.hpp"
#include "steps/asset_reach.hpp"

namespace kiln::baker {

// What custom bakers have made or named.
struct MadeAssets {
  AssetSet blobs;
  AssetSources sources;
  std::set<std::string, std::less<>> names;
};

class BakerContext final : public SceneContext {
 public:
  // `scene` is null for an importer.
  explicit BakerContext(StepContext& step, const std::string* scene = nullptr);

  // Runs one call of a custom baker, and reports what that throws. `subject` says where it is called for. False if it
  // threw.
  bool call(std::string_view baker, FunctionRef<Location()> subject, FunctionRef<void()> body);
  std::string_view baker() const { return baker_; }

  // Throws unless the project declares the type, and the blob names only assets that came from a context.
  void check_blob(const BlobLayout& type, const Bytes& bytes);

  MadeAssets take_made() { return std::move(made_); }

  std::string_view target() const override;
  std::optional<Bytes> read(std::string_view path) override;
  bool exists(std::string_view path) override;
  std::vector<std::string> glob(std::string_view pattern) override;
  void report(Diagnostic diagnostic) override;
  Asset asset(std::string_view path) override;
  std::string_view path_of(Asset asset) override;
  Name name(std::string_view text) override;

 private:
  struct DeriveBlob;

  const Bytes* find(Asset asset, const BlobLayout* type) override;
  Asset add(const BlobLayout& type, Bytes bytes) override;
  Asset derive_bytes(const BlobLayout& type, Asset source, const BlobLayout* source_type, std::string_view variant,
                     FunctionRef<Bytes(const Bytes&, BlobContext&)> make) override;

  const CookedAsset* look_up(Asset asset) const;
  bool has_type(const CookedAsset* asset, const BlobLayout* type);  // any, if that is null
  CookedAsset checked_asset(std::string path, const BlobLayout& type, const Bytes& bytes);
  void adopt(const AssetSources& sources);
  const Schemas& schemas();

  StepContext& step_;
  const std::string* scene_;
  const BakerContext* outer_ = nullptr;  // of the baker that this one derives a blob for
  std::string_view baker_;
  const FunctionRef<Location()>* subject_ = nullptr;
  const Vocabulary* vocabulary_ = nullptr;
  std::map<std::string, Asset, std::less<>> named_;  // by path, as typed
  std::set<Asset> named_assets_;
  AssetIndex more_assets_;           // from the files that it has named
  mutable AssetIndex scene_assets_;  // that it has asked for
  MadeAssets made_;
};

}  // namespace kiln::baker
