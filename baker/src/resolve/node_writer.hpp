// Turns a model's nodes into rows, with the components that their extras and the import rules give them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/extras_reader.hpp"

namespace kiln::baker {

struct ModelFile {
  const std::string& path;
  const CookedModel& model;
};

class NodeWriter {
 public:
  NodeWriter(const ModelFile& file, Sources& sources, Diagnostics& diagnostics);

  // An entity for the roots to hang from. Like the next, it gives its row.
  std::uint32_t add_holder();

  // `parent_row` may be kNone.
  std::uint32_t add(const CookedNode& node, std::string_view id, const Transform& transform, std::uint32_t parent_row,
                    std::uint64_t alias = 0);

  // Ties the references to the rows, and reports those that lead nowhere. The first row stands for `placed`.
  Placeable finish(const ModelInstance& placed);

 private:
  void add_mesh(const CookedNode& node, std::string_view id);
  void read_node_json(const CookedNode& node, Placing& placing);
  void apply_rules(const CookedNode* node, bool is_top, Placing& placing);
  std::uint32_t append(std::string_view id, const Placing& placing);
  void pass_on_findings(std::string_view prefix);

  const ModelFile& file_;
  Sources& sources_;
  const Vocabulary& vocabulary_;
  const NodeRules& rules_;
  Diagnostics& diagnostics_;
  Diagnostics findings_;  // of the readers, about the node in hand
  Placeable placeable_;
  ComponentReader components_;
  std::optional<ExtrasReader> extras_;  // made for the first node that has any
  std::vector<Location> reference_places_;
  std::size_t seen_references_ = 0;
  std::string top_id_;  // of the latest row with no parent
  EntityDraft draft_;
};

}  // namespace kiln::baker
