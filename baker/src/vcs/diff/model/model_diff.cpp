#include "vcs/diff/model/model_diff.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "vcs/diff/model/describe.hpp"
#include "vcs/diff/model/part_pairs.hpp"

namespace kiln::baker::vcs {
namespace {

struct PartKind {
  Change::Subject subject;
  ModelPart (*describe)(PartsOfModel&, std::size_t);
};

// Each comes after the kinds that it refers to, but that nodes refer to nodes and skins.
constexpr PartKind kPartKinds[] = {
    {Change::Subject::Image, describe_image}, {Change::Subject::Material, describe_material},
    {Change::Subject::Mesh, describe_mesh},   {Change::Subject::Camera, describe_camera},
    {Change::Subject::Light, describe_light}, {Change::Subject::Scene, describe_scene},
    {Change::Subject::Node, describe_node},   {Change::Subject::Skin, describe_skin},
    {Change::Subject::Clip, describe_clip}};

std::vector<ModelPart> describe_each(PartsOfModel& model, const PartKind& kind) {
  std::vector<ModelPart> parts(model[kind.subject].ids.size());
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = kind.describe(model, i);
  return parts;
}

// Within a millionth, or two steps of a float: what a trip through a matrix costs. A rotation equals its negation.
bool is_same_value(const PartValue& a, const PartValue& b) {
  if (a.numbers.empty() || b.numbers.empty()) return a.compared() == b.compared();
  const auto is_near = [&](float sign) {
    return std::ranges::equal(a.numbers, b.numbers, [sign](float x, float y) {
      return std::abs(x - sign * y) <= 1e-6F + 2.4e-7F * std::abs(x);
    });
  };
  return is_near(1) || (a.numbers.size() == 4 && is_near(-1));
}

Change::Kind kind_of_part_change(const Change& change) {
  const bool is_nodes_own = change.subject == Change::Subject::Node && change.component.empty();
  if (is_nodes_own && change.field == "parent") return Change::Kind::Reparented;
  if (is_nodes_own && change.field == "position") return Change::Kind::Moved;
  if (change.before.empty()) return Change::Kind::Added;
  return change.after.empty() ? Change::Kind::Removed : Change::Kind::Changed;
}

void compare_part(const Change& whole, const ModelPart& before, const ModelPart& after, std::vector<Change>& changes) {
  std::map<std::pair<std::string, std::string>, std::array<const PartValue*, 2>> values;
  for (const auto& [place, value] : before.values) values[place][0] = &value;
  for (const auto& [place, value] : after.values) values[place][1] = &value;
  const std::size_t count = changes.size();
  for (const auto& [place, versions] : values) {
    const auto [old, now] = versions;
    const bool has_both = old != nullptr && now != nullptr;
    if (has_both ? is_same_value(*old, *now) : (old != nullptr ? old : now)->may_be_unknown) continue;
    Change& change = changes.emplace_back(whole);
    std::tie(change.component, change.field) = place;
    if (old != nullptr) change.before = old->json;
    if (now != nullptr) change.after = now->json;
    change.kind = kind_of_part_change(change);
  }
  if (changes.size() == count && before.rest != after.rest) changes.push_back(whole);
}

void compare_kind(const PartKind& kind, const Matches& matches, PartsOfModel& before, PartsOfModel& after,
                  std::vector<Change>& changes) {
  const PartList& old = before[kind.subject];
  const PartList& now = after[kind.subject];
  std::vector<bool> is_kept(old.ids.size());
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const std::string& id = now.ids[i];
    const std::uint32_t match = matches[i];
    if (match == kUnmatched) {
      changes.push_back({Change::Kind::Added, kind.subject, id, "", "", "", kind.describe(after, i).to_json()});
      continue;
    }
    is_kept[match] = true;
    // A node's new id breaks references, even if it is generated.
    if (old.ids[match] != id && (kind.subject == Change::Subject::Node || old.names[match] != now.names[i]))
      changes.push_back(
          {Change::Kind::Renamed, kind.subject, id, "", "", json_string(old.ids[match]), json_string(id)});
    compare_part({.subject = kind.subject, .id = id}, kind.describe(before, match), kind.describe(after, i), changes);
  }
  for (std::size_t i = 0; i < is_kept.size(); ++i) {
    if (!is_kept[i])
      changes.push_back({Change::Kind::Removed, kind.subject, old.ids[i], "", "", kind.describe(before, i).to_json()});
  }
}

std::vector<Change> compare_models(ModelVersion& old_version, ModelVersion& new_version) {
  PartsOfModel before(old_version);
  PartsOfModel after(new_version);
  std::map<Change::Subject, Matches> matches;
  for (const PartKind& kind : kPartKinds) {
    matches[kind.subject] = pair_parts(kind.subject, {before.lists[kind.subject], describe_each(before, kind)},
                                       {after.lists[kind.subject], describe_each(after, kind)});
  }
  std::vector<Change> changes;
  for (const PartKind& kind : kPartKinds) compare_kind(kind, matches[kind.subject], before, after, changes);
  compare_part({}, describe_whole(before), describe_whole(after), changes);
  std::ranges::stable_sort(changes, {}, [](const Change& change) { return std::tie(change.subject, change.id); });
  return changes;
}

// What both versions lack is said once.
std::vector<Diagnostic> diagnostics_of_both(const ModelVersion& before, const ModelVersion& after) {
  std::vector<Diagnostic> all = before.diagnostics();
  std::set<std::string> said;
  for (const Diagnostic& diagnostic : all) said.insert(diagnostic.message);
  for (Diagnostic& diagnostic : after.diagnostics()) {
    if (diagnostic.severity == Severity::Error || !said.contains(diagnostic.message))
      all.push_back(std::move(diagnostic));
  }
  return all;
}

}  // namespace

bool looks_like_model(std::string_view bytes) {
  if (bytes.starts_with("glTF")) return true;
  Diagnostics ignored;
  std::optional<SourceText> text = SourceText::decode("", std::as_bytes(std::span(bytes)), ignored);
  const std::optional<JsonDocument> json =
      text ? JsonDocument::parse(*std::move(text), ignored, kHighestLimits) : std::nullopt;
  return json && json->root().find("asset") && !json->root().find("kiln");
}

DiffReport diff_models(const FileVersion& before, const FileVersion& after, const DiffOptions& options) {
  ModelVersion old(before, options.before_path);
  ModelVersion now(after, options.after_path);
  if (!old.has_failed() && !now.has_failed()) {
    // Both are described by their data, or both by what their JSON says of it.
    const bool with_buffers = old.has_buffers() && now.has_buffers();
    old.read_data(with_buffers);
    now.read_data(with_buffers);
  }
  DiffReport report{.ok = !old.has_failed() && !now.has_failed(), .diagnostics = diagnostics_of_both(old, now)};
  report.complete = report.diagnostics.empty();
  if (report.ok) report.changes = compare_models(old, now);
  return report;
}

}  // namespace kiln::baker::vcs
