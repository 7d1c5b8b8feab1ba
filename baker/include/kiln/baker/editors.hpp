// Entities as custom bakers see them: with every override applied, and placed in the world and in their section.
// Components are the structs that `kiln generate` writes; the project must declare them as they were compiled.
#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/baker/diagnostic.hpp"
#include "kiln/field_types.hpp"
#include "kiln/layout.hpp"
#include "kiln/placement.hpp"

namespace kiln::baker {

// Kiln implements both classes.
class EntityEditor {
 public:
  virtual std::string_view id() const = 0;

  // What a kiln.Entity field in this section holds to name this entity.
  virtual Entity handle() const = 0;

  // Null for a root. It is in the same section, and may or may not have been baked yet.
  virtual const EntityEditor* parent() const = 0;

  // That of its section: see SectionEditor.
  virtual DVec3 origin() const = 0;

  // Where it is written, or the instance that brings it. Slow: for diagnostics.
  virtual Location location() const = 0;

  template <Component T>
  bool has() const {
    return read(layout_of<T>()).has_value();
  }

  template <Component T>
  std::optional<T> get() const {
    static_assert(layout_of<T>().storage != Storage::Buffer, "a buffer has many values: use buffer()");
    const auto bytes = read(layout_of<T>());
    std::optional<T> value;
    if (bytes) value.emplace();
    if (bytes && !bytes->empty()) std::memcpy(static_cast<void*>(&*value), bytes->data(), sizeof(T));
    return value;
  }

  template <Component T>
  std::vector<T> buffer() const {
    static_assert(layout_of<T>().storage == Storage::Buffer, "this component is not declared (buffer)");
    const std::span<const std::byte> bytes = read(layout_of<T>()).value_or(std::span<const std::byte>());
    std::vector<T> elements(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(static_cast<void*>(elements.data()), bytes.data(), bytes.size());
    return elements;
  }

  // Adds or replaces it, and adds what it requires. Transform can be set only on an entity that a pass has added.
  template <Component T>
  void set(const T& value) {
    static_assert(layout_of<T>().storage != Storage::Buffer, "a buffer has many values: use set_buffer()");
    write(layout_of<T>(), std::as_bytes(std::span(&value, 1)).first(layout_of<T>().size));
  }

  template <Component T>
  void set_buffer(const std::vector<T>& elements) {
    static_assert(layout_of<T>().storage == Storage::Buffer, "this component is not declared (buffer)");
    write(layout_of<T>(), std::as_bytes(std::span(elements)));
  }

  template <Component T>
  void remove() {
    erase(layout_of<T>());
  }

  // Whether it has the component, and that is not disabled.
  template <Component T>
  bool enabled() const {
    return is_enabled(layout_of<T>());
  }

  // Does nothing if the entity does not have it.
  template <Component T>
  void set_enabled(bool enabled) {
    static_assert(layout_of<T>().enableable, "this component is not declared (enableable)");
    enable(layout_of<T>(), enabled);
  }

 protected:
  ~EntityEditor() = default;

 private:
  virtual std::optional<std::span<const std::byte>> read(const ComponentLayout& layout) const = 0;
  virtual void write(const ComponentLayout& layout, std::span<const std::byte> bytes) = 0;
  virtual void erase(const ComponentLayout& layout) = 0;
  virtual bool is_enabled(const ComponentLayout& layout) const = 0;
  virtual void enable(const ComponentLayout& layout, bool enabled) = 0;
};

class SectionEditor {
 public:
  virtual std::string_view scene() const = 0;
  virtual std::string_view name() const = 0;

  // The point of the scene that its world transforms, and its roots' transforms, count from. Zero unless it is a cell
  // of a scene with "relative_cells".
  virtual DVec3 origin() const = 0;

  // Sorted by id, and then those that were added. add() invalidates the span, but not the editors.
  virtual std::span<EntityEditor* const> entities() = 0;

  // Null unless it is in this section.
  virtual EntityEditor* find(Entity handle) = 0;

  // A root with no components, whose id is `name`, "@" and the section's name.
  virtual EntityEditor& add(std::string_view name) = 0;

 protected:
  ~SectionEditor() = default;
};

}  // namespace kiln::baker
