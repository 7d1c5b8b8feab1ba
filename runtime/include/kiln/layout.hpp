// Describes a component's bytes. `kiln generate` writes one layout for each struct, and baked content carries its
// own, so that tools can read components they were not compiled with and the loader can convert between the two.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kiln {

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"  // GCC 12 takes FieldKind::Vec3 to shadow kiln::Vec3
#endif
// The numbers are stored in catalogs: append only.
enum class FieldKind : std::uint8_t {
  Boolean,  // X11 has a macro Bool
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float,
  Double,
  Vec2,
  Vec3,
  Vec4,
  Quat,
  Entity,
  Link,
  Asset,
  Name,
  Text,
  Struct,
};
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

// A value of an integer kind, widened. A UInt64 keeps its bits.
std::int64_t load_integer(FieldKind kind, const std::byte* value);

inline constexpr std::uint32_t kMaxComponentSize = 16384;
inline constexpr std::uint32_t kMaxComponentAlignment = 64;
inline constexpr std::uint32_t kMaxStructNesting = 16;

struct EnumValue {
  std::string_view name;
  std::int64_t value = 0;  // for bit flags, the mask
};

// Fields are listed depth first: a struct's own fields follow it directly.
struct Field {
  std::string_view name = {};
  FieldKind kind = FieldKind::Boolean;
  std::uint32_t offset = 0;                     // within the struct or component that holds it
  std::uint32_t size = 0;                       // of one element
  std::uint32_t count = 0;                      // elements of a fixed array; zero if it is not an array
  std::uint32_t descendants = 0;                // how many of the following fields lie inside this one
  std::span<const EnumValue> enum_values = {};  // empty unless this integer is an enum
  bool bit_flags = false;
  bool lazy = false;
  bool transient = false;
  std::string_view renamed_from = {};  // former names, separated by commas alone

  constexpr std::uint32_t elements() const { return count == 0 ? 1 : count; }
};

// The fields at one level of a depth-first list.
class FieldRange {
 public:
  class Iterator {
   public:
    explicit Iterator(const Field* field) : field_(field) {}
    const Field& operator*() const { return *field_; }
    void operator++() { field_ += 1 + field_->descendants; }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    const Field* field_;
  };

  explicit FieldRange(std::span<const Field> fields) : fields_(fields) {}
  Iterator begin() const { return Iterator(fields_.data()); }
  Iterator end() const { return Iterator(fields_.data() + fields_.size()); }

 private:
  std::span<const Field> fields_;
};

// The numbers are stored in catalogs: append only.
enum class Storage : std::uint8_t {
  PerEntity,
  Shared,  // one value for a whole chunk
  Buffer,  // a list of values for each entity
};

struct ComponentLayout {
  std::string_view name = {};     // with its namespace: "game.Health"
  std::uint64_t id = 0;           // hash_name(name), for one that a schema declares
  std::uint64_t fingerprint = 0;  // equal where a value of one can be read as the other
  std::uint32_t size = 0;         // zero for a tag
  std::uint32_t alignment = 1;
  Storage storage = Storage::PerEntity;
  bool enableable = false;
  bool cleanup = false;
  bool transient = false;
  bool soa = false;  // each of its own fields has a column
  std::span<const Field> fields = {};
  std::span<const std::uint8_t> defaults = {};  // `size` bytes, with zeros for padding
  std::string_view renamed_from = {};           // former names, with namespaces, separated by commas alone
};

inline FieldRange fields_of(const ComponentLayout& layout) {
  return FieldRange(layout.fields);
}

// `field` must be an element of its layout's list, not a copy.
inline FieldRange fields_of(const Field& field) {
  return FieldRange({&field + 1, field.descendants});
}

// One value inside a component, however deep in structs and arrays it lies.
struct FieldSlot {
  const Field* field = nullptr;
  std::uint32_t offset = 0;  // from the start of the component
};

// Every value of one kind, by ascending offset.
std::vector<FieldSlot> slots_of(const ComponentLayout& layout, FieldKind kind);

// "Health" for "game.Health".
constexpr std::string_view short_name(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

// Specialised by `kiln generate`, with `static constexpr ComponentLayout layout`, or as in kiln/plain_component.hpp.
template <class T>
struct ComponentTraits;

template <class T>
concept Component = requires { ComponentTraits<std::remove_const_t<T>>::layout; };

// Specialise it, where all of a program's files see that, to store a component otherwise than its schema says.
template <class T>
inline constexpr bool kStoredAsSoa = ComponentTraits<T>::layout.soa;

namespace detail {

// Of the code that `kiln generate` writes. A header of another version does not compile.
inline constexpr int kGeneratedCodeVersion = 1;

constexpr bool is_used_by_runtime(std::string_view name) {
  // Of the built-in components, only a renderer reads these.
  return name.starts_with("kiln.") && name != "kiln.Light" && name != "kiln.Tint";
}

template <class T>
inline constexpr ComponentLayout kLayout = [] {
  ComponentLayout layout = ComponentTraits<T>::layout;
  layout.soa = kStoredAsSoa<T>;
  return layout;
}();

}  // namespace detail

template <Component T>
constexpr const ComponentLayout& layout_of() {
  constexpr const ComponentLayout& kOwn = detail::kLayout<std::remove_const_t<T>>;
  static_assert(!kOwn.soa || (kOwn.storage == Storage::PerEntity && !kOwn.fields.empty()),
                "(soa) needs a schema's fields, and cannot be shared or a buffer");
  static_assert(!kOwn.soa || !detail::is_used_by_runtime(kOwn.name),
                "the runtime is compiled with this component as a whole struct");
  return kOwn;
}

// One entity's component, for code that was not compiled with it.
struct ComponentValue {
  const ComponentLayout* layout = nullptr;
  std::span<const std::byte> bytes = {};  // for a buffer, all of its elements
  bool enabled = true;
};

}  // namespace kiln
