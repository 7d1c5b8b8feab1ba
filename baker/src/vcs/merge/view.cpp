#include "vcs/merge/view.hpp"

namespace kiln::baker::vcs {
namespace {

// Limits::json_nesting bounds the recursion.
void find_mentions(const View& view, std::vector<std::string_view>& path, FunctionRef<void(const Mention&)> visit) {
  if (view.is(JsonKind::String)) return visit({path, view.value()});
  view.each([&](std::string_view key, const View& inner) {
    if (inner.is(JsonKind::Number) || key == "$from") return;
    path.push_back(key);
    find_mentions(inner, path, visit);
    path.pop_back();
  });
}

}  // namespace

View::View(const Slot& slot, Version version) : winner_(version.side) {
  if (version.is_result && slot.combined != nullptr) {
    if (slot.is_in_result(version.side)) combined_ = slot.combined.get();
  } else if (const Item* item = slot.row[version.is_result ? slot.takes[version.side] : version.side]) {
    value_ = item->value;
  }
}

View View::operator[](std::string_view key) const {
  if (const std::optional<JsonValue> member = value_ ? value_->find(key) : std::nullopt) return View(*member);
  if (combined_ == nullptr) return {};
  for (const Slot& slot : combined_->slots) {
    if (slot.item().key.text() == key) return {slot, {winner_, true}};
  }
  return {};
}

void View::each(FunctionRef<void(std::string_view key, const View& inner)> visit) const {
  if (value_) {
    for (const auto [key, value] : value_->members()) visit(key.text(), View(value));
    for (const JsonValue element : value_->elements()) visit("", View(element));
  }
  if (combined_ == nullptr) return;
  for (const Slot& slot : combined_->slots) {
    const View inner(slot, {winner_, true});
    if (inner) visit(slot.item().key_text.empty() ? "" : slot.item().key.text(), inner);
  }
}

std::string Mention::field() const {
  const std::size_t skipped = path.front() == "parent" ? 0 : path.front() == "components" ? 1 : 2;
  std::string name;
  for (const std::string_view key : path.subspan(std::min(skipped, path.size()))) {
    if (!key.empty() && key != "$elements") name.append(name.empty() ? "" : ".").append(key);
  }
  return name;
}

void each_mention(const View& entity, FunctionRef<void(const Mention&)> visit) {
  std::vector<std::string_view> path;
  entity.each([&](std::string_view key, const View& inner) {
    if (key != "parent" && key != "components" && key != "overrides") return;
    path.assign(1, key);
    find_mentions(inner, path, visit);
  });
}

}  // namespace kiln::baker::vcs
