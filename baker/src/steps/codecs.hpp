// How the cache keeps those parts of steps' outputs that are not plain data. What points into the schemas goes by name.
#pragma once

#include "graph/codec.hpp"
#include "kiln/math.hpp"
#include "resolve/layer.hpp"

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
