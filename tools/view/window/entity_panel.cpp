#include "window/entity_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dump/component_printer.hpp"
#include "kiln/animation.hpp"
#include "kiln/clips.hpp"
#include "window/widgets.hpp"

namespace kiln::view {
namespace {

constexpr float kEntityPanelWidth = 340;
constexpr std::size_t kMostRowsListed = 64;
constexpr float kClipFade = 0.2F;
constexpr ImU32 kComponentColor = IM_COL32(255, 200, 90, 255);

class EntityTexts final : public cli::ReferenceTexts {
 public:
  EntityTexts(const World& world, const Content& content, Entity holder)
      : world_(world), content_(content), holder_(holder) {}

  std::string_view id_of(Entity entity) const override { return world_.id_of(entity); }
  std::string_view text_of(Name name) const override { return world_.text_of(name, holder_); }
  std::string_view path_of(Asset asset) const override { return content_.find(asset).value_or(AssetInfo()).path; }

 private:
  const World& world_;
  const Content& content_;
  Entity holder_;
};

struct ShownComponent {
  std::string_view name;
  bool is_enabled = true;
  bool is_buffer = false;
  std::vector<std::string> rows;  // fields, or a buffer's elements
};

ShownComponent describe(const ComponentValue& value, const EntityTexts& texts) {
  const ComponentLayout& layout = *value.layout;
  const cli::ComponentPrinter printer(layout);
  ShownComponent shown{layout.name, value.enabled, layout.storage == Storage::Buffer};
  if (!shown.is_buffer) {
    for (const Field& field : fields_of(layout))
      printer.append_field(shown.rows.emplace_back(fmt::format("{}: ", field.name)), field, &value.bytes[field.offset],
                           texts);
    return shown;
  }
  const std::size_t count = value.bytes.size() / layout.size;
  for (std::size_t index = 0; index < std::min(count, kMostRowsListed); ++index) {
    std::string list;
    printer.append(list, value.bytes.subspan(index * layout.size, layout.size), true, texts);
    shown.rows.push_back(fmt::format("{}: {}", index, list.substr(1, list.size() - 2)));
  }
  if (count > kMostRowsListed) shown.rows.push_back(fmt::format("and {} more", count - kMostRowsListed));
  return shown;
}

std::vector<ShownComponent> components_of(Stage& stage, Entity entity) {
  const EntityTexts texts(stage.world(), stage.scene().content(), entity);
  std::vector<ShownComponent> components;
  stage.world().each_component(entity,
                               [&](const ComponentValue& value) { components.push_back(describe(value, texts)); });
  // The game's own come first.
  std::ranges::sort(components, {},
                    [](const ShownComponent& shown) { return std::pair(shown.name.starts_with("kiln."), shown.name); });
  return components;
}

std::string as_text(std::string_view id, const std::vector<ShownComponent>& components) {
  std::string text = fmt::format("{}\n", id);
  for (const ShownComponent& component : components) {
    text += fmt::format("{}{}\n", component.name, component.is_enabled ? "" : " (disabled)");
    for (const std::string& row : component.rows) text += fmt::format("  {}\n", row);
  }
  return text;
}

void show_component(const ShownComponent& component) {
  const ImGuiTreeNodeFlags flags = component.rows.empty() ? ImGuiTreeNodeFlags_Leaf
                                   : component.is_buffer  ? ImGuiTreeNodeFlags_None
                                                          : ImGuiTreeNodeFlags_DefaultOpen;
  const std::string name(component.name);
  ImGui::PushStyleColor(ImGuiCol_Text, kComponentColor);
  const bool is_open =
      ImGui::TreeNodeEx(name.c_str(), flags, "%s%s", name.c_str(), component.is_enabled ? "" : " (disabled)");
  ImGui::PopStyleColor();
  if (!is_open) return;
  for (const std::string& row : component.rows) show_text(row);
  ImGui::TreePop();
}

// Entities with no mesh cannot be clicked, so they are reached from those that have one.
void show_relatives(Stage& stage, Entity entity) {
  World& world = stage.world();
  const auto offer = [&](std::string_view relation, Entity other) {
    const auto button = [&](const char* label) {
      return ImGui::SmallButton(fmt::format("{}{}", relation, label).c_str());
    };
    if (world.alive(other) && with_label(world.id_of(other), button)) stage.selected = world.link_of(other);
  };
  if (const Parent* parent = world.get<Parent>(entity)) offer("parent", parent->entity);
  if (const LinkedTo* link = world.get<LinkedTo>(entity)) offer("linked to", link->entity);
  std::size_t listed = 0;
  world.each_child(entity, [&](Entity child) {
    if (++listed <= kMostRowsListed) offer("child", child);
  });
}

// The nearest rig at or above the entity, or null.
Entity rig_around(const World& world, Entity entity) {
  while (entity && !world.has<Rig>(entity)) {
    const Parent* parent = world.get<Parent>(entity);
    entity = parent != nullptr ? parent->entity : Entity();
  }
  return entity;
}

void show_clips(World& world, Entity rig) {
  const ClipList list = rig ? world.blob<ClipList>(world.get<Rig>(rig)->clips) : ClipList();
  if (list.clips().empty() || !ImGui::CollapsingHeader("Clips")) return;
  Animator animator = world.has<Animator>(rig) ? *world.get<Animator>(rig) : Animator();
  ImGui::PushID("clips");
  for (std::size_t index = 0; index < std::min(list.clips().size(), list.names().size()); ++index) {
    if (!show_choice(list.names()[index], list.clips()[index] == animator.clip)) continue;
    play(animator, list.clips()[index], kClipFade);
    world.set(rig, animator);
  }
  ImGui::PopID();
}

}  // namespace

void show_entity_panel(Stage& stage) {
  World& world = stage.world();
  const Entity entity = world.find(stage.selected, 0);
  if (!entity) return;
  place_panel(PanelSide::Right, kEntityPanelWidth);
  if (ImGui::Begin("Entity", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
    const std::vector<ShownComponent> components = components_of(stage, entity);
    ImGui::PushTextWrapPos();
    if (with_label(world.id_of(entity), [](const char*) { return ImGui::SmallButton("copy"); }))
      ImGui::SetClipboardText(as_text(world.id_of(entity), components).c_str());
    show_text(fmt::format("in the section {}", world.section_of(entity)));
    show_clips(world, rig_around(world, entity));
    show_relatives(stage, entity);
    ImGui::Separator();
    for (const ShownComponent& component : components) show_component(component);
    ImGui::PopTextWrapPos();
  }
  ImGui::End();
}

}  // namespace kiln::view
