#include "steps/section_step.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/cycles.hpp"
#include "base/in_parallel.hpp"
#include "base/soundness.hpp"
#include "custom/edited_section.hpp"
#include "graph/step_graph.hpp"
#include "steps/baker_context.hpp"
#include "steps/codecs.hpp"
#include "steps/link_steps.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_settings.hpp"
#include "steps/step_sources.hpp"

namespace kiln::baker {
namespace {

using SharedFragments = std::vector<std::shared_ptr<const Fragment>>;

class StepHost final : public EditingHost {
 public:
  StepHost(const std::string& scene, StepContext& step, BakerContext& context)
      : scene_(scene),
        scenes_(step),
        locator_([&step](const std::string& file) { return *step.need(KeepDocument{file}); }),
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

std::vector<const Fragment*> pointers_to(const SharedFragments& fragments) {
  std::vector<const Fragment*> pointers;
  pointers.reserve(fragments.size());
  for (const auto& fragment : fragments) pointers.push_back(fragment.get());
  return pointers;
}

// Custom bakers may follow an entity's parents up to its root.
bool have_sound_parents(const SharedFragments& fragments) {
  std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  std::vector<std::uint64_t> parents;
  for (const auto& fragment : fragments) {
    for (std::uint32_t row = 0; row < fragment->table.size(); ++row) {
      if (!numbers.emplace(fragment->table.id_hash(row), numbers.size()).second) return false;
      parents.push_back(fragment->parents[row]);
    }
  }
  return is_acyclic(static_cast<std::uint32_t>(parents.size()), [&](std::uint32_t number) {
    const auto parent = numbers.find(parents[number]);
    return parent != numbers.end() ? parent->second : kNone;
  });
}

SharedFragments load_fragments(std::span<const SectionShare* const> shares, StepContext& context) {
  std::vector<Payload> payloads;
  for (const SectionShare* share : shares) {
    if (!share->fragment.is_loaded()) payloads.push_back(share->fragment.payload());
  }
  // One that a record names many times would take as many times its memory.
  std::ranges::sort(payloads, {}, &Payload::hash);
  require_sound(ascends(payloads, &Payload::hash));
  context.fetch(payloads);
  SharedFragments fragments(shares.size());
  const auto load = [&](std::size_t index) { fragments[index] = shares[index]->fragment.load(&context); };
  if (!payloads.empty()) in_parallel(shares.size(), load);
  for (std::size_t index = 0; payloads.empty() && index < shares.size(); ++index) load(index);
  return fragments;
}

// A baker that throws is not called again for the section, since it would mostly throw the same for every entity.
Fragment edit_section(const std::string& scene, std::span<const Fragment* const> fragments, StepContext& context,
                      WriteSection::Output& output) {
  StepSources sources(context);
  BakerContext own(context, &scene);
  StepHost host(scene, context, own);
  EditedSection section(scene, fragments, sources, host);

  EntityEditor* entity = nullptr;
  const auto locate = [&] { return entity != nullptr ? entity->location() : Location{.file = scene}; };
  for (const detail::EntityBaker& baker : detail::BakerLists::of(*step_settings(context).custom).entity_bakers) {
    own.call(baker.name, locate, [&] {
      for (EntityEditor* next : section.having(baker.with)) baker.run(*(entity = next), own);
    });
    entity = nullptr;
  }
  for (const detail::SectionPass& pass : detail::BakerLists::of(*step_settings(context).custom).section_passes) {
    own.call(pass.name, locate, [&] { pass.run(section, own); });
  }

  Fragment edited = section.finish();
  MadeAssets made = own.take_made();
  edited.names.merge(made.names);
  output.made_assets = std::move(made.blobs);
  output.asset_sources = std::move(made.sources);
  return edited;
}

}  // namespace

// Which layer has which fragment does not show in the section.
void WriteSection::key(Encoder& out) const {
  std::vector<ContentHash> hashes;
  for (const SectionShare* share : shares) {
    if (share->fragment.payload().size() != 0) hashes.push_back(share->fragment.payload().hash());
  }
  std::ranges::sort(hashes);
  out(scene, shares.front()->section, hash_of(hashes));
}

std::string WriteSection::subject() const {
  return fmt::format("{} of {}", shares.front()->section, scene);
}

std::optional<WriteSection::Output> WriteSection::run(StepContext& context) const {
  const Vocabulary& vocabulary = *context.need(ReadSchemas{});
  Output output;
  SharedFragments fragments = load_fragments(shares, context);
  if (*context.need(CheckForEditors{})) {
    const auto is_fresh = [](const SectionShare* share) { return share->fragment.is_loaded(); };
    require_sound(std::ranges::all_of(shares, is_fresh) || have_sound_parents(fragments));
    fragments = {std::make_shared<const Fragment>(edit_section(scene, pointers_to(fragments), context, output))};
    if (context.has_errors()) return std::nullopt;
  }
  std::optional<BakedSection> section = write_section(pointers_to(fragments), scene, vocabulary, context.diagnostics());
  if (!section) return std::nullopt;
  output.section = *std::move(section);
  if (step_settings(context).histories != nullptr) output.fragments.value = std::move(fragments);
  return output;
}

std::optional<KeepDocument::Output> KeepDocument::run(StepContext& context) const {
  return std::make_optional(read_again(file, context));
}

}  // namespace kiln::baker
