// A section's fragments while custom bakers edit them. An entity is copied when it is first changed.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "kiln/baker/custom_bakers.hpp"
#include "place/fragment.hpp"

namespace kiln::baker {

// What editing needs from the rest of the bake.
class EditingHost {
 public:
  virtual SceneContext& context() = 0;
  virtual std::string_view baker() const = 0;  // the one that is running
  virtual bool scene_has(std::string_view id) = 0;
  virtual Location locate(std::string_view id) = 0;

 protected:
  ~EditingHost() = default;
};

// Its editors throw BakerMisuse.
class EditedSection final : public SectionEditor {
 public:
  EditedSection(std::string_view scene, std::span<const Fragment* const> fragments, Sources& sources,
                EditingHost& host);
  ~EditedSection();

  std::string_view scene() const override { return scene_; }
  std::string_view name() const override { return fragments_.front()->section.name; }
  DVec3 origin() const override { return fragments_.front()->section.origin(); }
  std::span<EntityEditor* const> entities() override { return editors_; }
  EntityEditor* find(Entity handle) override;
  EntityEditor& add(std::string_view name) override;

  // Those of entities() that have all of `components`.
  std::vector<EntityEditor*> having(std::span<const ComponentLayout* const> components);

  // Everything, as one fragment, without the components that the target leaves out.
  Fragment finish() const;

 private:
  class Editor;

  bool may_refer_to(std::uint64_t id_hash);

  std::string_view scene_;
  std::span<const Fragment* const> fragments_;
  Sources& sources_;
  const Vocabulary& vocabulary_;
  EditingHost& host_;
  std::vector<std::unique_ptr<Editor>> owned_;
  std::vector<EntityEditor*> editors_;
  std::deque<std::string> added_ids_;
  std::unordered_map<std::uint64_t, Editor*> by_hash_;         // made on demand, like the next
  std::optional<std::unordered_set<std::uint64_t>> referred_;  // by the fields as they came
};

}  // namespace kiln::baker
