#include "farm/job_plan.hpp"

#include <map>
#include <set>

#include "base/in_parallel.hpp"
#include "graph/codec.hpp"

namespace kiln::baker {
namespace {

std::set<ContentHash> uncached_textures(const std::vector<const SurveyCook::Output*>& surveys, StepGraph& graph) {
  std::set<ContentHash> names;
  std::vector<const SurveyedTexture*> distinct;
  for (const SurveyCook::Output* survey : surveys) {
    for (const SurveyedTexture& texture : survey->textures) {
      if (names.insert(name_of_texture(texture)).second) distinct.push_back(&texture);
    }
  }
  std::vector<std::uint8_t> is_cached(distinct.size());
  side_by_side(distinct.size(), [&](std::size_t index) {
    is_cached[index] = graph.is_cached(TextureStandIn(*distinct[index], "").step());
  });
  for (std::size_t index = 0; index < distinct.size(); ++index) {
    if (is_cached[index] != 0) names.erase(name_of_texture(*distinct[index]));
  }
  return names;
}

}  // namespace

std::vector<PlannedJob> plan_jobs(const std::vector<std::string>& scenes, StepGraph& graph) {
  StepContext context(graph);
  const std::vector<HeavyStep> steps = uncached_steps(find_heavy_work(scenes, context).steps, graph);
  const std::vector<const SurveyCook::Output*> surveys = survey_steps(steps, context);
  std::set<ContentHash> unplanned = uncached_textures(surveys, graph);

  std::vector<PlannedJob> jobs;
  std::map<ContentHash, std::size_t> texture_jobs;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const HeavyStep& step = steps[index];
    const SurveyCook::Output& survey = *surveys[index];
    if (!survey.is_portable) continue;
    PlannedJob planned{{std::nullopt, step.file(), step.settings(), survey.sources}, step, cost_of(step, survey)};
    for (const SurveyedTexture& texture : survey.textures) {
      const ContentHash name = name_of_texture(texture);
      const bool is_new = unplanned.erase(name) != 0;
      if (is_new && texture.recipe.storage == TextureStorage::Source) {
        planned.included.push_back(texture);
      } else if (is_new) {
        texture_jobs[name] = jobs.size();
        jobs.push_back({{.texture = texture, .sources = {.limits = survey.sources.limits}}, step, cost_of(texture)});
      }
      if (texture_jobs.contains(name)) planned.after.push_back(texture_jobs[name]);
    }
    jobs.push_back(std::move(planned));
  }
  return jobs;
}

std::vector<ContentHash> upload_jobs(const std::vector<PlannedJob>& jobs, StepGraph& graph, Store& store) {
  std::vector<ContentHash> names;
  std::map<ContentHash, std::string_view> paths;
  std::map<std::string_view, const HeavyStep*> embedders;
  std::set<ContentHash> embedded;
  for (const PlannedJob& planned : jobs) {
    const FarmJob& job = planned.job;
    const Bytes bytes = encoded(job);
    store.put_object(names.emplace_back(hash_content(bytes.span())), bytes.span());
    for (const auto& [path, content] : job.sources.contents) paths.emplace(content, path);
    if (job.texture && job.texture->path.empty() && embedded.insert(job.texture->content).second)
      embedders.emplace(planned.owner.file(), &planned.owner);
  }

  StepContext context(graph);
  const std::vector<std::pair<ContentHash, std::string_view>> files(paths.begin(), paths.end());
  in_parallel(files.size(), [&](std::size_t index) {
    if (!store.can_write(Tier::Shared)) return;
    // A forged survey must not get any other file sent out.
    const auto& [content, path] = files[index];
    const Result<Bytes> bytes = context.read(path);
    if (bytes && hash_content(bytes->span()) == content) store.put_object(content, bytes->span());
  });
  // An embedded image goes on its own too, so that its worker need not fetch the whole model.
  const std::vector<std::pair<std::string_view, const HeavyStep*>> models(embedders.begin(), embedders.end());
  in_parallel(models.size(), [&](std::size_t index) {
    if (!store.can_write(Tier::Shared)) return;
    const HeavyStep& model = *models[index].second;
    visit_textures(model.file(), model.settings().textures, context, [&](const TextureJob& texture) {
      if (embedded.contains(texture.content)) store.put_object(texture.content, texture.image->bytes.span());
    });
  });
  return names;
}

}  // namespace kiln::baker
