#include "dump/entity_lines.hpp"

#include <algorithm>
#include <exception>

#include "console/streams.hpp"
#include "dump/component_printer.hpp"
#include "dump/sorted_rows.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/components.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t kLinesPerBatch = 256;
constexpr std::size_t kBatchesPerThread = 8;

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
    if (ids.empty()) return id;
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

  void write(std::span<const DumpRow> rows) {
    // Id order jumps about in memory. Asking for all the values first lets the waits for them overlap.
    parts_.clear();
    ends_.clear();
    gathered_.clear();
    for (const DumpRow& row : rows) gather(row.entity);

    text_.clear();
    std::size_t begin = 0;
    for (std::size_t index = 0; index < rows.size(); begin = ends_[index++]) {
      write_line(rows[index], std::span(parts_).subspan(begin, ends_[index] - begin));
    }
  }

 private:
  struct Part {
    ComponentValue value;
    std::size_t gathered;  // where its bytes are kept, if it is (soa)
  };

  // What is worked out once for all entities that have the same components.
  struct Shape {
    struct Shown {
      std::size_t part;
      std::string key;  // with any comma before it
      const ComponentPrinter* printer;
    };

    std::vector<const ComponentLayout*> layouts;  // of the parts
    std::vector<Shown> shown;                     // by name
    bool has_parent = false;
    bool has_position = false;
    bool is_disabled = false;
  };

  void gather(Entity entity) {
    world_.each_component(entity, [this](const ComponentValue& value) {
      if (!value.bytes.empty()) {
        __builtin_prefetch(&value.bytes.front());
        __builtin_prefetch(&value.bytes.back());
      }
      parts_.push_back({value, gathered_.size()});
      if (value.layout->soa) gathered_.insert(gathered_.end(), value.bytes.begin(), value.bytes.end());
    });
    ends_.push_back(parts_.size());
  }

  const Shape& shape_of(std::span<const Part> parts) {
    const auto layout_of_part = [](const Part& part) { return part.value.layout; };
    std::uint64_t hash = 0;
    for (const Part& part : parts) hash = hash * 31 + part.value.layout->id;
    for (auto [known, end] = shapes_.equal_range(hash); known != end; ++known) {
      if (std::ranges::equal(known->second.layouts, parts, {}, {}, layout_of_part)) return known->second;
    }
    return shapes_.emplace(hash, new_shape(parts))->second;
  }

  Shape new_shape(std::span<const Part> parts) {
    Shape shape;
    for (const Part& part : parts) {
      const ComponentLayout& layout = *shape.layouts.emplace_back(part.value.layout);
      shape.has_parent |= layout.id == layout_of<Parent>().id;
      shape.has_position |= layout.id == layout_of<WorldTransform>().id;
      shape.is_disabled |= layout.id == layout_of<Disabled>().id;
      if (layout.id == layout_of<Disabled>().id) continue;
      shape.shown.push_back(
          {.part = shape.layouts.size() - 1, .printer = &printers_.try_emplace(&layout, layout).first->second});
    }
    const auto name_of = [&](const Shape::Shown& shown) { return names_.components.at(shape.layouts[shown.part]->id); };
    std::ranges::sort(shape.shown, {}, name_of);
    for (Shape::Shown& shown : shape.shown) {
      shown.key = (&shown != shape.shown.data() ? ", " : "") + json_key(name_of(shown));
    }
    return shape;
  }

  void write_line(const DumpRow& row, std::span<const Part> parts) {
    const Shape& shape = shape_of(parts);
    entity_ = row.entity;
    write_string(R"({"id": )", names_.of_id(row.id));
    write_string(R"(, "section": )", world_.section_of(entity_));
    const Parent* parent = shape.has_parent ? world_.get<Parent>(entity_) : nullptr;
    if (parent != nullptr && world_.alive(parent->entity)) write_string(R"(, "parent": )", id_of(parent->entity));
    if (const WorldTransform* transform = shape.has_position ? world_.get<WorldTransform>(entity_) : nullptr) {
      text_ += R"(, "position": )";
      append_floats(text_, std::as_bytes(std::span(&transform->position, 1)));
    }
    if (shape.is_disabled) text_ += R"(, "enabled": false)";

    text_ += R"(, "components": {)";
    for (const Shape::Shown& shown : shape.shown) {
      const auto& [value, gathered] = parts[shown.part];
      text_ += shown.key;
      const std::byte* bytes = value.layout->soa ? &gathered_[gathered] : value.bytes.data();
      shown.printer->append(text_, {bytes, value.bytes.size()}, value.enabled, *this);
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
  std::unordered_map<const ComponentLayout*, ComponentPrinter> printers_;
  std::unordered_multimap<std::uint64_t, Shape> shapes_;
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
  const std::vector<DumpRow> rows = rows_by_id(loaded.world(), pool);
  settle_layouts<Parent, WorldTransform>(loaded.world());
  loaded.check();

  // While one round's batches are written, the first task hands over those of the round before.
  std::vector<Batch> batches(pool.thread_count() * kBatchesPerThread, Batch(loaded.world(), names));
  std::vector<Batch> finished = batches;
  const auto hand_over = [&] {
    return std::ranges::all_of(finished,
                               [&](const Batch& batch) { return batch.text().empty() || take(batch.text()); });
  };
  for (std::size_t done = 0; done < rows.size(); done += batches.size() * kLinesPerBatch) {
    bool wants_more = true;
    std::exception_ptr failure;
    pool.parallel_for(1 + batches.size(), [&](std::size_t task) {
      if (task != 0) {
        const std::size_t first = std::min(done + (task - 1) * kLinesPerBatch, rows.size());
        return batches[task - 1].write(std::span(rows).subspan(first, std::min(kLinesPerBatch, rows.size() - first)));
      }
      try {
        wants_more = hand_over();
      } catch (...) {
        failure = std::current_exception();
      }
    });
    if (failure) std::rethrow_exception(failure);
    if (!wants_more) return;
    loaded.check();
    batches.swap(finished);
  }
  hand_over();
}

void print_entity_lines(LoadedWorld& loaded, const Content& content, ThreadPool& pool) {
  write_entity_lines(loaded, content, {}, pool, print_data);
}

}  // namespace kiln::cli
