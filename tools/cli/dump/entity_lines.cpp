#include "dump/entity_lines.hpp"

#include <algorithm>

#include "console/streams.hpp"
#include "dump/component_printer.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/components.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t kLinesPerBatch = 256;
constexpr std::size_t kBatchesPerThread = 8;

struct Row {
  std::string_view id;
  Entity entity;
};

std::vector<Row> rows_by_id(World& world) {
  std::vector<Row> rows;
  rows.reserve(world.entity_count());
  Query all;
  world.each(all.include_disabled(), [&](Entity entity) { rows.push_back({world.id_of(entity), entity}); });
  // Rows arrive in sorted runs, which a merge sort gains from.
  std::ranges::stable_sort(rows, {}, &Row::id);
  return rows;
}

// A type's first use converts its columns if they were baked in another layout, which must not happen under a reader.
template <Component... T>
void settle_layouts(World& world) {
  Query all;
  all.include_disabled();
  (world.each(all, [](std::span<const T>) {}), ...);
}

// What is worked out once for all lines.
struct ShownNames {
  ShownNames(const Content& content, const Aliases& aliases)
      : components(shown_names(content.components())), ids(aliases.ids) {
    for (const AssetInfo& asset : content.assets()) {
      const std::optional<AssetInfo> alias =
          aliases.paths_from != nullptr ? aliases.paths_from->find(asset.id) : std::nullopt;
      assets[asset.id.id] = alias ? alias->path : asset.path;
    }
  }

  std::string_view of_id(std::string_view id) const {
    const auto alias = ids.find(id);
    return alias != ids.end() ? alias->second : id;
  }

  std::unordered_map<std::uint64_t, std::string_view> components;
  std::unordered_map<std::uint64_t, std::string_view> assets;
  const std::unordered_map<std::string_view, std::string_view>& ids;
};

// Turns a run of rows into lines, on one thread. Aligned so that two threads never write to one cache line.
class alignas(64) Batch final : ReferenceTexts {
 public:
  Batch(const World& world, const ShownNames& names) : world_(world), names_(names) {}

  std::string_view text() const { return text_; }

  void write(std::span<const Row> rows) {
    // Id order jumps about in memory. Asking for all the values first lets the waits for them overlap.
    parts_.clear();
    ends_.clear();
    gathered_.clear();
    for (const Row& row : rows) gather(row.entity);

    text_.clear();
    std::size_t begin = 0;
    for (std::size_t index = 0; index < rows.size(); begin = ends_[index++]) {
      write_line(rows[index], std::span(parts_).subspan(begin, ends_[index] - begin));
    }
  }

 private:
  struct Type {
    std::string_view name;
    std::string key;
    ComponentPrinter printer;
  };

  struct Part {
    const Type* type;
    ComponentValue value;
    std::size_t gathered;  // where its bytes are kept, if it is (soa)
  };

  const Type& type_of(const ComponentLayout& layout) {
    if (const auto known = types_.find(&layout); known != types_.end()) return known->second;
    const std::string_view name = names_.components.at(layout.id);
    return types_.emplace(&layout, Type{name, json_key(name), ComponentPrinter(layout)}).first->second;
  }

  void gather(Entity entity) {
    world_.each_component(entity, [this](const ComponentValue& value) {
      if (value.layout->id == layout_of<Disabled>().id) return;
      if (!value.bytes.empty()) {
        __builtin_prefetch(&value.bytes.front());
        __builtin_prefetch(&value.bytes.back());
      }
      parts_.push_back({&type_of(*value.layout), value, gathered_.size()});
      if (value.layout->soa) gathered_.insert(gathered_.end(), value.bytes.begin(), value.bytes.end());
    });
    ends_.push_back(parts_.size());
  }

  void write_line(const Row& row, std::span<Part> parts) {
    entity_ = row.entity;
    write_string(R"({"id": )", names_.of_id(row.id));
    write_string(R"(, "section": )", world_.section_of(entity_));
    if (const auto* parent = world_.get<Parent>(entity_); parent != nullptr && world_.alive(parent->entity)) {
      write_string(R"(, "parent": )", id_of(parent->entity));
    }
    if (const auto* transform = world_.get<WorldTransform>(entity_)) {
      text_ += R"(, "position": )";
      append_floats(text_, std::as_bytes(std::span(&transform->position, 1)));
    }
    if (world_.has<Disabled>(entity_)) text_ += R"(, "enabled": false)";

    text_ += R"(, "components": {)";
    std::ranges::sort(parts, {}, [](const Part& part) { return part.type->name; });
    for (const Part& part : parts) {
      if (&part != parts.data()) text_ += ", ";
      text_ += part.type->key;
      const std::byte* bytes = part.value.layout->soa ? &gathered_[part.gathered] : part.value.bytes.data();
      part.type->printer.append(text_, {bytes, part.value.bytes.size()}, part.value.enabled, *this);
    }
    text_ += "}}\n";
  }

  void write_string(std::string_view before, std::string_view value) {
    text_ += before;
    baker::JsonWriter(text_).string(value);
  }

  std::string_view id_of(Entity entity) const override { return names_.of_id(world_.id_of(entity)); }
  std::string_view text_of(Name name) const override { return world_.text_of(name, entity_); }
  std::string_view path_of(Asset asset) const override {
    const auto found = names_.assets.find(asset.id);
    return found != names_.assets.end() ? found->second : "";
  }

  const World& world_;
  const ShownNames& names_;
  std::unordered_map<const ComponentLayout*, Type> types_;
  std::vector<Part> parts_;
  std::vector<std::byte> gathered_;
  std::vector<std::size_t> ends_;  // of each row's parts
  Entity entity_;                  // whose line is being written
  std::string text_;
};

}  // namespace

void write_entity_lines(LoadedWorld& loaded, const Content& content, const Aliases& aliases, ThreadPool& pool,
                        const std::function<bool(std::string_view)>& take) {
  const ShownNames names(content, aliases);
  const std::vector<Row> rows = rows_by_id(loaded.world());
  settle_layouts<Parent, WorldTransform>(loaded.world());
  loaded.check();

  std::vector<Batch> batches(pool.thread_count() * kBatchesPerThread, Batch(loaded.world(), names));
  for (std::size_t done = 0; done < rows.size(); done += batches.size() * kLinesPerBatch) {
    pool.parallel_for(batches.size(), [&](std::size_t index) {
      const std::size_t first = std::min(done + index * kLinesPerBatch, rows.size());
      batches[index].write(std::span(rows).subspan(first, std::min(kLinesPerBatch, rows.size() - first)));
    });
    loaded.check();
    for (const Batch& batch : batches) {
      if (!take(batch.text())) return;
    }
  }
}

void print_entity_lines(LoadedWorld& loaded, const Content& content, ThreadPool& pool) {
  write_entity_lines(loaded, content, {}, pool, print_data);
}

}  // namespace kiln::cli
