#include "dump/entity_lines.hpp"

#include <algorithm>

#include "console/streams.hpp"
#include "dump/component_json.hpp"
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
  world.each([&](Entity entity) { rows.push_back({world.id_of(entity), entity}); });
  // Rows arrive in sorted runs, which a merge sort gains from.
  std::ranges::stable_sort(rows, {}, &Row::id);
  return rows;
}

// A type's first use converts its columns if they were baked in another layout, which must not happen under a reader.
template <Component... T>
void settle_layouts(World& world) {
  (world.each([](std::span<const T>) {}), ...);
}

// What is worked out once for all lines.
struct Names {
  explicit Names(const Content& content) : components(shown_names(content.components())) {
    for (const AssetInfo& asset : content.assets()) assets[asset.id.id] = asset.path;
  }

  std::unordered_map<std::uint64_t, std::string_view> components;
  std::unordered_map<std::uint64_t, std::string_view> assets;
};

class LineWriter final : ReferenceTexts {
 public:
  LineWriter(const World& world, const Names& names, std::string& out)
      : world_(world), names_(names), out_(out), json_(out) {}

  void write(const Row& row) {
    entity_ = row.entity;
    json_.begin_object().key("id").string(row.id).key("section").string(world_.section_of(entity_));
    write_place();
    write_components();
    json_.end_object();
    out_ += '\n';
  }

 private:
  struct Shown {
    const ComponentLayout* layout;
    std::string_view name;
    std::size_t index;  // in values_
  };

  void write_place() {
    if (const auto* parent = world_.get<Parent>(entity_); parent != nullptr && world_.alive(parent->entity)) {
      json_.key("parent").string(world_.id_of(parent->entity));
    }
    if (const auto* transform = world_.get<WorldTransform>(entity_)) {
      const Vec3 position = transform->position;
      json_.key("position").begin_array().number(position.x).number(position.y).number(position.z).end_array();
    }
  }

  void write_components() {
    values_.clear();
    world_.each_component(entity_, [this](const ComponentValue& value) { values_.push_back(value); });
    if (!order_fits_values()) sort_by_name();
    json_.key("components").begin_object();
    for (const Shown& shown : order_) write_component(json_.key(shown.name), values_[shown.index], *this);
    json_.end_object();
  }

  // Neighbouring ids mostly have the same components, and then share one order.
  bool order_fits_values() const {
    return order_.size() == values_.size() &&
           std::ranges::all_of(order_, [&](const Shown& shown) { return values_[shown.index].layout == shown.layout; });
  }

  void sort_by_name() {
    order_.clear();
    for (const ComponentValue& value : values_) {
      order_.push_back({value.layout, names_.components.find(value.layout->id)->second, order_.size()});
    }
    std::ranges::sort(order_, {}, &Shown::name);
  }

  std::string_view id_of(Entity entity) const override { return world_.id_of(entity); }
  std::string_view text_of(Name name) const override { return world_.text_of(name, entity_); }
  std::string_view path_of(Asset asset) const override {
    const auto found = names_.assets.find(asset.id);
    return found != names_.assets.end() ? found->second : "";
  }

  const World& world_;
  const Names& names_;
  std::string& out_;
  baker::JsonWriter json_;
  Entity entity_;
  std::vector<ComponentValue> values_;
  std::vector<Shown> order_;
};

// Each on a cache line of its own, since appending writes to the string itself.
struct alignas(64) Batch {
  std::span<const Row> rows;
  std::string text;
};

}  // namespace

void print_entity_lines(LoadedWorld& loaded, const Content& content, ThreadPool& pool) {
  const Names names(content);
  const std::vector<Row> rows = rows_by_id(loaded.world());
  settle_layouts<Parent, WorldTransform>(loaded.world());
  loaded.check();

  std::vector<Batch> batches(pool.thread_count() * kBatchesPerThread);
  for (std::span<const Row> rest = rows; !rest.empty();) {
    for (Batch& batch : batches) {
      batch.rows = rest.first(std::min(rest.size(), kLinesPerBatch));
      batch.text.clear();
      rest = rest.subspan(batch.rows.size());
    }
    pool.parallel_for(batches.size(), [&](std::size_t index) {
      LineWriter writer(loaded.world(), names, batches[index].text);
      for (const Row& row : batches[index].rows) writer.write(row);
    });
    loaded.check();
    for (const Batch& batch : batches) {
      if (!print_data(batch.text)) return;
    }
  }
}

}  // namespace kiln::cli
