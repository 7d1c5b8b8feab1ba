// All that a custom baker may use besides its arguments. Going through it is what keeps a bake from being stale, so do
// not read files, the clock or the environment in any other way. A context lasts for one call, on one thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "kiln/baker/diagnostic.hpp"
#include "kiln/blob_writer.hpp"
#include "kiln/bytes.hpp"
#include "kiln/field_types.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::baker {

// Paths count from the project's root, and cannot lead out of it. Kiln implements this and the classes below.
class Context {
 public:
  // Empty unless the bake has a --target.
  virtual std::string_view target() const = 0;

  // The file as it is on disk. Reports it if there is none.
  virtual std::optional<Bytes> read(std::string_view path) = 0;
  virtual bool exists(std::string_view path) = 0;
  virtual std::vector<std::string> glob(std::string_view pattern) = 0;  // sorted

  // Without a file, the place is that of what the baker was called for.
  virtual void report(Diagnostic diagnostic) = 0;
  void error(std::string message, Location where = {}) {
    report({std::move(where), Severity::Error, std::move(message)});
  }
  void warning(std::string message, Location where = {}) {
    report({std::move(where), Severity::Warning, std::move(message)});
  }

 protected:
  ~Context() = default;
};

// For bakers that make blobs.
class BlobContext : public Context {
 public:
  // What a kiln.Asset field with this path would hold; it is shipped if a field holds it. None after an error.
  virtual Asset asset(std::string_view path) = 0;

 protected:
  ~BlobContext() = default;
};

// For bakers that work on entities. Blob types must be declared in the project's schemas as they were compiled.
class SceneContext : public BlobContext {
 public:
  // Of an asset that the scene's files name or this context gave. False if there is none, or it is of another type.
  template <class T>
  T blob(Asset asset) {
    const Bytes* found = find(asset, &BlobTraits<T>::layout);
    return found != nullptr ? T::root(found->data()) : T();
  }

  // Null if there is no such asset.
  const Bytes* bytes(Asset asset) { return find(asset, nullptr); }

  // Empty if there is no such asset.
  virtual std::string_view path_of(Asset asset) = 0;

  // A new asset, named by its content.
  template <class Draft>
  Asset add_blob(const Draft& draft) {
    return add(BlobTraits<typename Draft::View>::layout, write_blob(draft));
  }

  // A new asset of the type T, made of `source`, which is read as a Source: a blob type, or Bytes. `make` runs once in
  // a bake for each source and variant, which is why it cannot capture anything. None after an error.
  template <class T, class Source>
  Asset derive(Asset source, std::string_view variant,
               typename T::Draft (*make)(Source source, std::string_view variant, BlobContext& context)) {
    if constexpr (std::is_same_v<Source, Bytes>) {
      return derive_bytes(BlobTraits<T>::layout, source, nullptr, variant,
                          [&](const Bytes& bytes, BlobContext& own) { return write_blob(make(bytes, variant, own)); });
    } else {
      return derive_bytes(BlobTraits<T>::layout, source, &BlobTraits<Source>::layout, variant,
                          [&](const Bytes& bytes, BlobContext& own) {
                            return write_blob(make(Source::root(bytes.data()), variant, own));
                          });
    }
  }

  // As Name::of(), and tools will show the text.
  virtual Name name(std::string_view text) = 0;

 protected:
  ~SceneContext() = default;

 private:
  virtual const Bytes* find(Asset asset, const BlobLayout* type) = 0;
  virtual Asset add(const BlobLayout& type, Bytes bytes) = 0;
  virtual Asset derive_bytes(const BlobLayout& type, Asset source, const BlobLayout* source_type,
                             std::string_view variant, FunctionRef<Bytes(const Bytes&, BlobContext&)> make) = 0;
};

}  // namespace kiln::baker
