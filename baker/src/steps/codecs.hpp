// How the cache keeps those parts of steps' outputs that are not plain data. What points into the schemas goes by name.
#pragma once

#include "graph/codec.hpp"
#include "kiln/components.hpp"
#include "kiln/math.hpp"
#include "resolve/layer.hpp"

namespace kiln {

constexpr Projection last_of(Projection /*any*/) {
  return Projection::Orthographic;
}

constexpr LightType last_of(LightType /*any*/) {
  return LightType::Directional;
}

}  // namespace kiln

namespace kiln::baker {

template <>
struct Codec<Vec3> : RawCodec<Vec3> {};

template <>
struct Codec<Quat> : RawCodec<Quat> {};

template <>
struct Codec<const ComponentSchema*> {
  static void encode(Encoder& out, const ComponentSchema* component) { out(component->layout.id); }
  static void decode(Decoder& in, const ComponentSchema*& component);
};

// These two may be null.
template <>
struct Codec<const BlobSchema*> {
  static void encode(Encoder& out, const BlobSchema* type) { out(type != nullptr ? type->layout.name : ""); }
  static void decode(Decoder& in, const BlobSchema*& type);
};

template <>
struct Codec<const BlobLayout*> {
  static void encode(Encoder& out, const BlobLayout* type) { out(type != nullptr ? type->name : ""); }
  static void decode(Decoder& in, const BlobLayout*& type);
};

template <>
struct Codec<EntityTable> {
  static void encode(Encoder& out, const EntityTable& table);
  static void decode(Decoder& in, EntityTable& table);
};

// A layer has one for each entity, and its members one by one would take as long as resolving does.
template <>
struct Codec<Placing> {
  static void encode(Encoder& out, const Placing& placing);
  static void decode(Decoder& in, Placing& placing);
};

// Only its fingerprint is kept, so threads can each hash some pieces.
template <>
struct Codec<Layer> {
  static void encode(Encoder& out, const Layer& layer);
};

// The rest of an index follows from the entities that it is kept with.
template <>
struct Codec<IdIndex> {
  static void encode(Encoder& out, const IdIndex& ids) { out(ids.complete()); }
  static void decode(Decoder& in, IdIndex& ids) { ids = {{}, in.get<bool>()}; }
};

template <>
struct Codec<Placeable> {
  static void encode(Encoder& out, const Placeable& placeable);
  static void decode(Decoder& in, Placeable& placeable);
};

}  // namespace kiln::baker
