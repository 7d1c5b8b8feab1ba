// Finds a component or a blob by any name that it goes by.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "schema/model.hpp"

namespace kiln::baker {

// Points into the model.
class NameIndex {
 public:
  NameIndex() = default;

  // `others` are the model's remaining types, which people may take for one of `compounds`.
  NameIndex(std::string_view kind, std::vector<const Compound*> compounds, std::span<const Compound* const> others);

  std::span<const Compound* const> compounds() const { return compounds_; }

  // A position in compounds(). Full names come before short ones, and present names before former ones.
  std::optional<std::uint32_t> find(std::string_view name) const;

  // As find(), but first in the namespace `scope` and those around it.
  std::optional<std::uint32_t> resolve(std::string_view scope, std::string_view name) const;

  // The present names that find() takes.
  std::span<const std::string_view> names() const { return names_; }

  // Whether two namespaces share this short name.
  bool is_shared(std::string_view name) const { return shared_.contains(name); }

  // Why find() gave nothing, if there is more to say than that no such name exists.
  std::optional<std::string> explain(std::string_view name) const;

 private:
  using Claims = std::unordered_map<std::string_view, std::vector<std::uint32_t>>;

  void grant(const Claims& claims);

  std::string_view kind_;  // "component" or "blob"
  std::vector<const Compound*> compounds_;
  std::unordered_map<std::string_view, std::uint32_t> positions_;
  Claims shared_;
  std::unordered_map<std::string_view, const Compound*> others_;
  std::vector<std::string_view> names_;
};

}  // namespace kiln::baker
