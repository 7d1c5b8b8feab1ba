#include "vcs/merge/carried_renames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "kiln/baker/spelling.hpp"
#include "vcs/loose_json.hpp"
#include "vcs/merge/view.hpp"
#include "vcs/renames.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs {
namespace {

void each_mention_in(JsonValue file, FunctionRef<void(std::string_view holder, const Mention&)> visit) {
  const auto visit_entity = [&](std::string_view id, const View& entity) {
    each_mention(entity, [&](const Mention& mention) { visit(id, mention); });
  };
  visit_entity(".", View(file));
  View(file)["entities"].each(visit_entity);
}

class RenameCarrier {
 public:
  explicit RenameCarrier(const std::array<JsonDocument, 3>& documents) : originals_(documents), result_{documents} {
    for (const Side side : kSides) recorded_[side] = recorded_renames(root(kBase), root(side));
  }

  CarriedRenames run() && {
    for (const Side side : kSides) {
      if (recorded_[side].empty()) continue;
      choose_renames(side);
      learn_fields(side);
    }
    for (const Side side : kSides) {
      if (carried_[side].empty()) continue;
      list_edits(kBase, side);
      list_edits(other(side), side);
    }
    for (const Side side : {kOurs, kTheirs, kBase}) apply(side);
    std::ranges::sort(result_.doubts, std::less(), [](const Doubt& doubt) { return doubt.text.data(); });
    return std::move(result_);
  }

 private:
  struct Edit {
    TextEdit text;
    Doubt doubt;  // if it has a sentence
  };

  JsonValue root(Side side) const { return originals_[side].root(); }

  void choose_renames(Side side) {
    std::unordered_set<std::string_view> taken;
    View(root(other(side)))["entities"].each([&](std::string_view id, const View& /*entity*/) { taken.insert(id); });
    for (const auto& [former, id] : recorded_[side]) {
      const auto rival = recorded_[other(side)].find(former);
      const bool has_rival = rival != recorded_[other(side)].end();
      if (has_rival ? rival->second == id : !taken.contains(id)) {
        carried_[side].emplace(former, id);
        continue;
      }
      result_.contested.push_back(
          {{std::string(former), std::string(id)},
           has_rival ? fmt::format("ours renames {} to {}, and theirs to {}", in_quotes(former),
                                   in_quotes(recorded_[kOurs][former]), in_quotes(recorded_[kTheirs][former]))
                     : fmt::format("{} renames {} to {}, which {} gives to another entity", name_of(side),
                                   in_quotes(former), in_quotes(id), name_of(other(side)))});
    }
  }

  // A field in which the renaming side replaced an old id is a reference, and one in which it left one is not.
  void learn_fields(Side side) {
    std::set<std::pair<std::string, std::string>> expected;
    each_mention_in(root(kBase), [&](std::string_view /*holder*/, const Mention& mention) {
      if (auto renamed = after_renames(mention.string.text(), carried_[side]))
        expected.emplace(*renamed, mention.field());
    });
    std::set<std::string_view> new_ids;
    for (const auto& [former, id] : carried_[side]) new_ids.insert(id);
    each_mention_in(root(side), [&](std::string_view /*holder*/, const Mention& mention) {
      const std::string_view text = mention.string.text();
      if (carried_[side].contains(outermost_id(text))) plain_fields_.insert(mention.field());
      if (new_ids.contains(outermost_id(text)) && expected.contains({std::string(text), mention.field()}))
        reference_fields_.insert(mention.field());
    });
  }

  void list_edits(Side file, Side renamer) {
    const Renames& renames = carried_[renamer];
    for (const auto [key, entity] : members_at(root(file), "entities")) {
      if (const auto rename = renames.find(key.text()); rename != renames.end())
        edits_[file].emplace(key.offset(), Edit{replace_string(key, rename->second)});
    }
    each_mention_in(root(file), [&](std::string_view holder, const Mention& mention) {
      const std::optional<std::string> renamed = after_renames(mention.string.text(), renames);
      if (!renamed || plain_fields_.contains(mention.field())) return;
      Edit edit{replace_string(mention.string, *renamed)};
      if (file != kBase && mention.path.front() != "parent" && !reference_fields_.contains(mention.field())) {
        edit.doubt = {
            {},
            std::string(token_of(mention.string)),
            file,
            fmt::format("{} renames {} to {}, and {} has the old id in {} of {}; if that is a reference, keep {}",
                        name_of(renamer), in_quotes(mention.string.text()), in_quotes(*renamed), name_of(file),
                        in_quotes(mention.field()), in_quotes(holder), name_of(renamer))};
      }
      edits_[file].emplace(mention.string.offset(), std::move(edit));
    });
  }

  void apply(Side file) {
    if (edits_[file].empty()) return;
    std::vector<TextEdit> edits;
    for (const auto& [offset, edit] : edits_[file]) edits.push_back(edit.text);
    const SourceText& source = root(file).source();
    const std::string text = apply_edits(source.text(), std::move(edits));
    Diagnostics none;
    result_.documents[file] =
        JsonDocument::parse(SourceText::standing_for(text, {.file = source.path()}), none, kHighestLimits).value();
    result_.has_carried = true;

    std::size_t growth = 0;  // may wrap around
    for (auto& [offset, edit] : edits_[file]) {
      edit.doubt.text =
          result_.documents[file].root().source().text().substr(offset + growth, edit.text.replacement.size());
      growth += edit.text.replacement.size() - edit.text.size;
      if (!edit.doubt.sentence.empty()) result_.doubts.push_back(std::move(edit.doubt));
    }
  }

  const std::array<JsonDocument, 3>& originals_;
  CarriedRenames result_;
  std::array<Renames, 2> recorded_;
  std::array<Renames, 2> carried_;
  std::set<std::string> reference_fields_;
  std::set<std::string> plain_fields_;
  std::array<std::map<std::uint32_t, Edit>, 3> edits_;  // by offset
};

}  // namespace

CarriedRenames carry_renames(const std::array<JsonDocument, 3>& documents) {
  return RenameCarrier(documents).run();
}

}  // namespace kiln::baker::vcs
