// The input is a base, ours and theirs, with a zero byte between each two.
#include "kiln/baker/merge.hpp"

#include <algorithm>
#include <array>

#include "fuzz/require.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

using Conflicts = baker::MergeOptions::Conflicts;

baker::MergeReport merged(std::string_view base, std::string_view ours, std::string_view theirs,
                          Conflicts conflicts = Conflicts::Mark) {
  return baker::merge({"base", base}, {"ours", ours}, {"theirs", theirs}, {.conflicts = conflicts});
}

void require_stable(std::string_view text) {
  const baker::MergeReport report = merged(text, text, text);
  require(report.ok, "a merge without markers parses");
  require(report.conflicts.empty() && report.bytes == text, "merging a file with itself changes nothing");
}

bool run_merge(std::string_view input) {
  std::array<std::string_view, 3> texts;
  for (std::string_view& text : texts) {
    text = input.substr(0, input.find('\0'));
    input.remove_prefix(std::min(text.size() + 1, input.size()));
  }
  const auto& [base, ours, theirs] = texts;
  const baker::MergeReport report = merged(base, ours, theirs);
  if (!report.ok) return false;
  baker::diff({"ours", ours}, {"theirs", theirs});
  if (report.conflicts.empty()) {
    require_stable(report.bytes);
  } else {
    for (const Conflicts side : {Conflicts::KeepOurs, Conflicts::KeepTheirs})
      require_stable(merged(base, ours, theirs, side).bytes);
  }
  return true;
}

std::vector<std::string> merge_seeds() {
  using Edit = std::array<std::string_view, 2>;
  std::vector<std::string> seeds;
  const auto add = [&](const char* file, Edit ours, Edit theirs) {
    const std::string& base = sample_sources().at(file);
    const auto edited = [&](Edit edit) {
      return std::string(base).replace(base.find(edit[0]), edit[0].size(), edit[1]);
    };
    seeds.push_back(base + '\0' + edited(ours) + '\0' + edited(theirs));
  };
  add("a.scene.json", {R"("lever": {)", R"("handle": {"renamed_from": ["lever"], // why
      )"},
      {R"({"entity": "king"})", R"({"entity": "eye"}, {"entity": "lever"})"});
  add("night.layer.json", {R"("post": {"static": true)", R"("pole": {"static": false)"},
      {R"("parent": "post")", R"("parent": "post", "components": {"Velocity": {}})"});
  add("cart.prefab.json", {"Enemy", "Ally"}, {"Enemy", "Neutral"});
  add("chest.blob.json", {R"({"name": "rope"}, )", ""}, {"true}", R"(true}, {"name": "map"})"});
  add("kiln.json", {R"("lods": 1)", R"("lods": 2)"}, {R"("a.scene.json", )", R"("b.scene.json", )"});
  return seeds;
}

}  // namespace

const Target kMerge = {"merge", run_merge, merge_seeds};

}  // namespace kiln::fuzz
