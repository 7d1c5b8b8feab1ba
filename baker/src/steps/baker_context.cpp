#include "steps/baker_context.hpp"

#include <fmt/core.h>

#include "base/soundness.hpp"
#include "custom/compiled_types.hpp"
#include "graph/abandoned.hpp"
#include "graph/step_type.hpp"
#include "kiln/baker/json_writer.hpp"
#include "source/read_file.hpp"
#include "steps/codecs.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_sources.hpp"

namespace kiln::baker {

struct BakerContext::DeriveBlob {
  struct Output {
    CookedAsset asset;
    AssetSources sources;
  };
  static constexpr StepKind kKind{"derive blob", Keep::Output, "its source changed", true};
  void key(Encoder& out) const { out(path, source.bytes.hash()); }
  std::string subject() const { return path; }

  std::optional<Output> run(StepContext& context) const {
    BakerContext own(context, outer.scene_);
    own.outer_ = &outer;
    CookedAsset asset;
    const auto locate = [&] { return Location{.file = std::string(split_address(path, context).file)}; };
    if (!own.call(outer.baker_, locate,
                  [&] { asset = own.checked_asset(path, type, make(source.load_checked(), own)); }))
      return std::nullopt;
    return Output{std::move(asset), own.take_made().sources};
  }

  std::string path;
  const BlobLayout& type;
  const CookedAsset& source;
  FunctionRef<Bytes(const Bytes&, BlobContext&)> make;
  const BakerContext& outer;
};

BakerContext::BakerContext(StepContext& step, const std::string* scene) : step_(step), scene_(scene) {
  step.watch(IdentifyCustomBakers{});
}

std::string_view BakerContext::target() const {
  return step_.need(ReadTarget{})->name;
}

bool BakerContext::call(std::string_view baker, FunctionRef<Location()> subject, FunctionRef<void()> body) {
  baker_ = baker;
  subject_ = &subject;
  bool returned = false;
  try {
    body();
    returned = true;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const Undecodable&) {
    throw;
  } catch (const Abandoned&) {
    throw;
  } catch (const std::exception& exception) {
    error(exception.what());
  } catch (...) {
    error("it threw an exception");
  }
  subject_ = nullptr;
  return returned;
}

void BakerContext::report(Diagnostic diagnostic) {
  if (diagnostic.location.file.empty()) diagnostic.location = (*subject_)();
  diagnostic.message += fmt::format(" [{}]", baker_);
  step_.diagnostics().add(std::move(diagnostic));
}

std::optional<Bytes> BakerContext::read(std::string_view path) {
  const FoundFile found = find_file(step_, "", path);
  if (!found.problem.empty()) report({{}, found.path.empty() ? Severity::Error : Severity::Warning, found.problem});
  if (found.path.empty()) return std::nullopt;
  Result<Bytes> bytes = read_whole(found.path, step_.files_on_disk());
  if (bytes) return *std::move(bytes);
  error(bytes.error().message, {.file = found.path});
  return std::nullopt;
}

bool BakerContext::exists(std::string_view path) {
  const std::optional<std::string> normal = normalize_path("", path);
  return normal && step_.exists(*normal);
}

std::vector<std::string> BakerContext::glob(std::string_view pattern) {
  return baker::glob(step_, pattern);
}

Asset BakerContext::asset(std::string_view path) {
  if (path.empty()) return {};
  if (const auto known = named_.find(path); known != named_.end()) return known->second;
  std::string text;
  JsonWriter(text).string(path);
  Diagnostics findings;
  const std::optional<JsonDocument> typed = JsonDocument::parse(SourceText::standing_for(text, {}), findings);
  StepSources sources(step_);
  AssetSources files;
  const Asset asset = typed ? AssetFinder(sources, files, findings).find(typed->root(), "") : Asset();
  for (const Diagnostic& finding : findings.all()) report(finding);
  adopt(files);
  named_assets_.insert(asset);
  return named_[std::string(path)] = asset;
}

// An importer must not wait for what it names, which may be waiting for it.
void BakerContext::adopt(const AssetSources& sources) {
  for (const AssetSource& source : sources) {
    if (made_.sources.insert(source).second && scene_ != nullptr) more_assets_.merge(index_assets({source}, step_));
  }
}

const CookedAsset* BakerContext::look_up(Asset asset) const {
  if (const auto made = made_.blobs.find(asset); made != made_.blobs.end()) return &made->second;
  if (const auto named = more_assets_.find(asset); named != more_assets_.end()) return named->second;
  if (outer_ != nullptr) return outer_->look_up(asset);
  if (scene_ == nullptr || !asset) return nullptr;
  const auto known = scene_assets_.find(asset);
  return known != scene_assets_.end() ? known->second
                                      : scene_assets_[asset] = step_.need(FindSceneAsset{*scene_, asset});
}

std::string_view BakerContext::path_of(Asset asset) {
  const CookedAsset* found = look_up(asset);
  return found != nullptr ? std::string_view(found->path) : "";
}

bool BakerContext::has_type(const CookedAsset* asset, const BlobLayout* type) {
  if (asset == nullptr || type == nullptr) return asset != nullptr;
  if (asset->type == nullptr || asset->type->name != type->name) return false;
  declared(*type, schemas());
  return true;
}

const Bytes* BakerContext::find(Asset asset, const BlobLayout* type) {
  const CookedAsset* found = look_up(asset);
  return has_type(found, type) ? &found->checked_bytes() : nullptr;
}

Name BakerContext::name(std::string_view text) {
  if (!text.empty() && !made_.names.contains(text)) made_.names.emplace(text);
  return Name::of(text);
}

void BakerContext::check_blob(const BlobLayout& type, const Bytes& bytes) {
  declared(type, schemas());
  if (bytes.empty()) throw BakerMisuse(fmt::format("a {} is larger than the limit of 2 GiB", type.name));
  if (const Result<> sound = verify_blob(type, bytes.span()); !sound) throw BakerMisuse(sound.error().message);
  for (const std::vector<Asset>& assets :
       {kiln::detail::assets_in(type, bytes.span()), kiln::detail::lazy_assets_in(type, bytes.span())}) {
    for (const Asset asset : assets) {
      if (named_assets_.contains(asset) || look_up(asset) != nullptr) continue;
      throw BakerMisuse(fmt::format("a {} names an asset that did not come from the context", type.name));
    }
  }
}

CookedAsset BakerContext::checked_asset(std::string path, const BlobLayout& type, const Bytes& bytes) {
  check_blob(type, bytes);
  return to_asset(std::move(path), type, bytes);
}

Asset BakerContext::add(const BlobLayout& type, Bytes bytes) {
  const std::string path = fmt::format("#{}:{}", type.name, hash_content(bytes.span()).hex());
  const Asset asset = Asset::of(path);
  if (!made_.blobs.contains(asset)) made_.blobs.emplace(asset, checked_asset(path, type, bytes));
  return asset;
}

Asset BakerContext::derive_bytes(const BlobLayout& type, Asset source, const BlobLayout* source_type,
                                 std::string_view variant, FunctionRef<Bytes(const Bytes&, BlobContext&)> make) {
  const CookedAsset* from = look_up(source);
  if (!has_type(from, source_type)) throw BakerMisuse("the context has no such asset to derive a blob from");
  const std::string path =
      fmt::format("{}#{}:{}{}{}", from->path, baker_, type.name, variant.empty() ? "" : ":", variant);
  const Asset asset = Asset::of(path);
  if (made_.blobs.contains(asset)) return asset;
  const DeriveBlob::Output* derived = step_.need(DeriveBlob{path, type, *from, make, *this});
  if (derived == nullptr) return {};
  adopt(derived->sources);
  made_.blobs.emplace(asset, derived->asset);
  return asset;
}

const Schemas& BakerContext::schemas() {
  if (vocabulary_ == nullptr) vocabulary_ = step_.need(ReadSchemas{});
  return vocabulary_->schemas;
}

}  // namespace kiln::baker
