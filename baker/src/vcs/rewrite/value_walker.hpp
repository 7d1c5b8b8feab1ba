// Finds the mentions in components and blobs, by their schemas, and gathers the edits that rewording them makes.
#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "schema/model.hpp"
#include "vcs/rewrite/mentions.hpp"

namespace kiln::baker::vcs::rewrite {

// It reports nothing: a value of the wrong shape is passed over. Limits::json_nesting bounds its recursion.
class ValueWalker {
 public:
  ValueWalker(const Schemas* schemas, const Reword& reword) : schemas_(schemas), reword_(reword) {}

  const Schemas* schemas() const { return schemas_; }
  std::vector<TextEdit> take_edits() { return std::move(edits_); }

  // Passes over all but a string with something in it.
  void mention(const Mention& mention);

  // One of a few words.
  void choice(JsonValue value, std::span<const std::string_view> words);

  void components(JsonValue object);
  void blob(JsonValue root);

  // An object of fields, or a list of such.
  void fields(JsonValue value, const Compound& compound);
  void field(JsonValue value, const Member& member);

  // If `value` is a string that holds a JSON object or array: walks that instead, and returns true.
  bool inside_string(JsonValue value, FunctionRef<void(JsonValue, ValueWalker&)> walk);

 private:
  std::string_view respelled(JsonValue name, const NameIndex& index);
  void unknown(JsonValue value);

  const Schemas* schemas_;
  const Reword& reword_;
  std::vector<TextEdit> edits_;
};

// The position among the compound's keys, also for another letter case.
std::optional<std::size_t> key_named(const Compound& compound, std::string_view name);

}  // namespace kiln::baker::vcs::rewrite
