#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

#include "import/gltf_extensions.hpp"
#include "import/gltf_json.hpp"
#include "import/gltf_rules.hpp"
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
  // A key, or else a position in an array.
  struct Step {
    std::string_view key;
    std::size_t index = 0;
  };

  void check_array(Value& array, const GltfRule& rule) {
    if (!array.IsArray()) return error("must be an array");
    if (rule.length != 0 && array.Size() != rule.length) {
      return error(fmt::format("must have {} numbers, not {}", rule.length, array.Size()));
    }
    if (array.Empty()) report_.warning_once(place(), "glTF forbids an empty array; it is taken as absent");
    for (rapidjson::SizeType i = 0; i < array.Size(); ++i) {
      steps_.push_back({.index = i});
      rule.many == GltfRule::Many::Maps ? check_map(array[i], rule) : check_one(array[i], rule);
      steps_.pop_back();
    }
  }

  void check_map(Value& map, const GltfRule& rule) {
    if (!map.IsObject()) return error("must be an object");
    std::set<std::string_view> keys;
    for (auto& member : map.GetObject()) {
      const std::string_view key = text_of(member.name);
      if (key.empty() || std::ranges::any_of(key, [](unsigned char c) { return c < ' '; })) {
        error(fmt::format("{} is not a valid name", in_quotes(key)));
        continue;
      }
      steps_.push_back({.key = key});
      if (!keys.insert(key).second) warn_of_repeat();
      check_one(member.value, rule);
      steps_.pop_back();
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
    if (!rule.strings.empty() && std::ranges::find(rule.strings, text_of(value)) == rule.strings.end()) {
      error(fmt::format("{} is not one of {}", in_quotes(text_of(value)), fmt::join(rule.strings, ", ")));
    }
  }

  void check_number(Value& value) {
    if (!value.IsNumber()) return error("must be a number");
    value.SetDouble(value.GetDouble());  // in an extension, tinygltf would cut a whole number to 32 bits
    if (std::abs(value.GetDouble()) > std::numeric_limits<float>::max()) error("is too large for a float");
  }

  void check_integer(const Value& value, const GltfRule& rule) {
    if (!value.IsUint64() || value.GetUint64() > rule.most) {
      return error(fmt::format("must be a whole number from 0 to {}", rule.most));
    }
    if (!rule.integers.empty() && std::ranges::find(rule.integers, value.GetInt()) == rule.integers.end()) {
      error(fmt::format("{} is not one of {}", value.GetInt(), fmt::join(rule.integers, ", ")));
    }
  }

  void check_index(const Value& value, const GltfRule& rule) {
    if (!value.IsInt64()) return error(fmt::format("must be an index into \"{}\"", rule.target));
    const std::int64_t count = count_of(rule.target);
    if (value.GetInt64() < 0 || value.GetInt64() >= count) {
      error(fmt::format("there is no {}[{}]; the file has {}", rule.target, value.GetInt64(), count));
    }
  }

  void check_object(Value& object, std::span<const GltfRule> rules) {
    if (!object.IsObject()) return error("must be an object");
    // What is not to be read loses its key, which is quicker than removing it.
    const auto drop = [](Value::Member& member) {
      member.name.SetString("", 0);
      member.value.SetNull();
    };
    std::array<Value::Member*, GltfRule::kMostMembers> found{};
    for (Value::Member& member : object.GetObject()) {
      const auto rule = std::ranges::find(rules, text_of(member.name), &GltfRule::key);
      if (rule == rules.end() || member.value.IsNull()) {
        drop(member);
      } else if (Value::Member* earlier = std::exchange(found[rule - rules.begin()], &member)) {
        steps_.push_back({.key = rule->key});
        warn_of_repeat();
        steps_.pop_back();
        drop(*earlier);
      }
    }
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (found[i] == nullptr && rules[i].required) error(fmt::format("\"{}\" is missing", rules[i].key));
      if (found[i] == nullptr) continue;
      steps_.push_back({.key = rules[i].key});
      check(found[i]->value, rules[i]);
      steps_.pop_back();
    }
  }

  void warn_of_repeat() { report_.warning_once(place(), "the key is repeated; as glTF asks, the last value is used"); }

  std::int64_t count_of(const char* target) {
    const auto [count, is_new] = counts_.try_emplace(target);
    if (is_new) {
      const Value* array = &root_;
      std::istringstream keys(target);
      for (std::string key; std::getline(keys, key, '.');) array = find_member(array, key);
      count->second = array != nullptr && array->IsArray() ? array->Size() : 0;
    }
    return count->second;
  }

  std::string place() const {
    std::string path;
    for (const Step& step : steps_) {
      path += step.key.empty() ? fmt::format("[{}]", step.index) : fmt::format(".{}", step.key);
    }
    return path.substr(1);
  }

  void error(std::string_view message) { report_.error(place(), message); }

  const Value& root_;
  GltfReport& report_;
  std::vector<Step> steps_;
  std::map<const char*, std::int64_t> counts_;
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
