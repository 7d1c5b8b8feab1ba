#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "import/gltf_rules.hpp"
#include "import/json/gltf_extensions.hpp"
#include "import/json/gltf_json.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

using rapidjson::Value;

// Walks the JSON beside the rules, so it goes only as deep as they do.
class RuleChecker {
 public:
  RuleChecker(const Value& root, GltfReport& report) : root_(root), report_(report) {}

  void check(Value& value, const GltfRule& rule) {
    switch (rule.many) {
      case GltfRule::Many::One:
        return check_one(value, rule);
      case GltfRule::Many::Array:
      case GltfRule::Many::Maps:
        return check_array(value, rule);
      case GltfRule::Many::Map:
        return check_map(value, rule);
    }
  }

 private:
  // While it lives, the place goes on to a key, or else to a position in an array.
  struct Step {
    Step(RuleChecker& checker, std::string_view to_key, std::size_t to_index = 0)
        : last(checker.last_step_), before(std::exchange(last, this)), key(to_key), index(to_index) {}
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { last = before; }

    const Step*& last;
    const Step* before;
    std::string_view key;
    std::size_t index;
  };

  void check_array(Value& array, const GltfRule& rule) {
    if (!array.IsArray()) return error("must be an array");
    if (rule.length != 0 && array.Size() != rule.length) {
      return error("must have {} numbers, not {}", rule.length, array.Size());
    }
    if (array.Empty()) report_.warning_once(place(), "glTF forbids an empty array; it is taken as absent");
    for (rapidjson::SizeType i = 0; i < array.Size(); ++i) {
      const Step step(*this, {}, i);
      rule.many == GltfRule::Many::Maps ? check_map(array[i], rule) : check_one(array[i], rule);
    }
  }

  void check_map(Value& map, const GltfRule& rule) {
    if (!map.IsObject()) return error("must be an object");
    std::set<std::string_view> keys;
    for (auto& member : map.GetObject()) {
      const std::string_view key = text_of(member.name);
      if (key.empty() || std::ranges::any_of(key, [](unsigned char c) { return c < ' '; })) {
        error("{} is not a valid name", in_quotes(key));
        continue;
      }
      const Step step(*this, key);
      if (!keys.insert(key).second) warn_of_repeat();
      check_one(member.value, rule);
    }
  }

  void check_one(Value& value, const GltfRule& rule) {
    switch (rule.kind) {
      case GltfRule::Kind::Bool:
        if (!value.IsBool()) error("must be true or false");
        return;
      case GltfRule::Kind::String:
        return check_string(value, rule);
      case GltfRule::Kind::Number:
        return check_number(value);
      case GltfRule::Kind::Integer:
        return check_integer(value, rule);
      case GltfRule::Kind::Index:
        return check_index(value, rule);
      case GltfRule::Kind::Object:
        return check_object(value, {rule.members, rule.member_count});
      case GltfRule::Kind::Any:
        return;
    }
  }

  void check_string(const Value& value, const GltfRule& rule) {
    if (!value.IsString()) return error("must be a string");
    const auto is_given = [&](std::string_view allowed) { return same_text(allowed, text_of(value)); };
    if (!rule.strings.empty() && std::ranges::none_of(rule.strings, is_given)) {
      error("{} is not one of {}", in_quotes(text_of(value)), fmt::join(rule.strings, ", "));
    }
  }

  void check_number(Value& value) {
    if (!value.IsNumber()) return error("must be a number");
    value.SetDouble(value.GetDouble());  // in an extension, tinygltf would cut a whole number to 32 bits
    if (std::abs(value.GetDouble()) > std::numeric_limits<float>::max()) error("is too large for a float");
  }

  void check_integer(const Value& value, const GltfRule& rule) {
    if (!value.IsUint64() || value.GetUint64() > rule.most) {
      return error("must be a whole number from 0 to {}", rule.most);
    }
    if (!rule.integers.empty() && std::ranges::find(rule.integers, value.GetInt()) == rule.integers.end()) {
      error("{} is not one of {}", value.GetInt(), fmt::join(rule.integers, ", "));
    }
  }

  void check_index(const Value& value, const GltfRule& rule) {
    if (!value.IsInt64()) return error("must be an index into \"{}\"", rule.target);
    const std::int64_t count = count_of(rule.target);
    if (value.GetInt64() < 0 || value.GetInt64() >= count) {
      error("there is no {}[{}]; the file has {}", rule.target, value.GetInt64(), count);
    }
  }

  void check_object(Value& object, std::span<const GltfRule> rules) {
    if (!object.IsObject()) return error("must be an object");
    // What is not to be read loses its key, which is quicker than removing it.
    const auto drop = [](Value::Member& member) {
      member.name.SetString("", 0);
      member.value.SetNull();
    };
    std::array<Value::Member*, GltfRule::kMostMembers> found;  // set only where is_found says
    std::bitset<GltfRule::kMostMembers> is_found;
    for (Value::Member& member : object.GetObject()) {
      const std::string_view key = text_of(member.name);
      std::size_t i = 0;
      while (i < rules.size() && !same_text(rules[i].key, key)) ++i;
      if (i == rules.size() || member.value.IsNull()) {
        drop(member);
        continue;
      }
      if (is_found[i]) {
        const Step step(*this, key);
        warn_of_repeat();
        drop(*found[i]);
      }
      is_found[i] = true;
      found[i] = &member;
    }
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (is_found[i]) {
        const Step step(*this, rules[i].key);
        check(found[i]->value, rules[i]);
      } else if (rules[i].required) {
        error("\"{}\" is missing", rules[i].key);
      }
    }
  }

  void warn_of_repeat() { report_.warning_once(place(), "the key is repeated; as glTF asks, the last value is used"); }

  std::int64_t count_of(const char* target) {
    const auto known = std::ranges::find(counts_, target, &Count::first);
    return known != counts_.end() ? known->second : count_anew(target);
  }

  [[gnu::cold]] std::int64_t count_anew(const char* target) {
    const Value* array = &root_;
    for (std::string_view keys = target; !keys.empty();) {
      const std::string_view key = keys.substr(0, keys.find('.'));
      array = find_member(array, key);
      keys.remove_prefix(std::min(key.size() + 1, keys.size()));
    }
    return counts_.emplace_back(target, array != nullptr && array->IsArray() ? array->Size() : 0).second;
  }

  std::string place() const {
    std::string path;
    for (const Step* step = last_step_; step != nullptr; step = step->before) {
      path.insert(0, step->key.empty() ? fmt::format("[{}]", step->index) : fmt::format(".{}", step->key));
    }
    return path.substr(1);
  }

  // Formats here, so that the checks stay small.
  template <class... Values>
  [[gnu::cold, gnu::noinline]] void error(fmt::format_string<Values...> message, Values&&... values) {
    report_.error(place(), fmt::format(message, std::forward<Values>(values)...));
  }

  using Count = std::pair<const char*, std::int64_t>;

  const Value& root_;
  GltfReport& report_;
  const Step* last_step_ = nullptr;
  std::vector<Count> counts_;
};

void check_version(const Value& root, GltfReport& report) {
  const Value* asset = find_member(&root, "asset");
  const Value* version = find_member(asset, "version");
  if (version == nullptr || !version->IsString()) {
    return report.error("", R"(this is not glTF 2.0: it has no "asset" with a "version" such as "2.0")");
  }
  if (text_of(*version) != "2" && !text_of(*version).starts_with("2.")) {
    return report.error("asset.version", fmt::format("this is glTF {}, and Kiln reads only glTF 2.0; export it again",
                                                     in_quotes(text_of(*version))));
  }
  const Value* least = find_member(asset, "minVersion");
  if (least != nullptr && least->IsString() && text_of(*least) != "2.0") {
    report.error("asset.minVersion",
                 fmt::format("the file needs glTF {}, and Kiln reads only glTF 2.0", in_quotes(text_of(*least))));
  }
}

void check_extensions(const Value& root, GltfReport& report) {
  const Value* required = find_member(&root, "extensionsRequired");
  if (required == nullptr || required->IsNull()) return;
  if (!required->IsArray() || !std::all_of(required->Begin(), required->End(), std::mem_fn(&Value::IsString))) {
    return report.error("extensionsRequired", "must be an array of strings");
  }
  std::vector<std::string_view> names;
  for (const Value& name : required->GetArray()) names.push_back(text_of(name));
  check_required_extensions(names, report);
}

}  // namespace

void check_gltf_json(Value& root, GltfReport& report) {
  // Another version, or an extension, may change any rule.
  check_version(root, report);
  if (!report.failed()) check_extensions(root, report);
  if (!report.failed()) RuleChecker(root, report).check(root, gltf_rules());
}

}  // namespace kiln::baker
