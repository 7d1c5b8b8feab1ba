// Why a version has no entity of some id, if the file shows that.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "vcs/merge/entity_list.hpp"
#include "vcs/merge/evidence.hpp"

namespace kiln::baker::vcs {

class Absences {
 public:
  Absences(const EntityList& entities, Version version) : entities_(entities), version_(version) {}

  std::optional<Evidence> of(std::string_view id);
  std::optional<Evidence> inside(Slot& instance, std::string_view id);

 private:
  const EntityList& entities_;
  Version version_;
  bool is_variant_ = View(entities_.file(), {kOurs})["from"] || View(entities_.file(), {kTheirs})["from"];
  std::map<const Slot*, std::set<std::string_view>> removed_;
};

}  // namespace kiln::baker::vcs
