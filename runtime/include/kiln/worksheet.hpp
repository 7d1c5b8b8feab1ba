// Measures how frames use each component, and advises on what to store otherwise.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/layout.hpp"
#include "kiln/world.hpp"

namespace kiln {

// Plain data, which outlives its world. Counts of accesses and changes are totals over all `frames`.
struct Worksheet {
  enum class Actor {
    System,
    BuiltInSystem,
    Commands,  // the playback of what a system recorded
    Outside,   // whatever runs between frames
  };

  // What one actor did with one component.
  struct Use {
    Actor actor = Actor::System;
    std::string system;            // empty for Outside
    bool selects = false;          // it picks entities by the component without taking its value
    bool reads = false;            // it asks for access to read only
    bool writes = false;           // it asks for access to write
    std::uint64_t rows = 0;        // that its functions were given
    std::uint64_t lookups = 0;     // by entity
    std::uint64_t write_runs = 0;  // its runs that opened a value to writing
    std::uint64_t changed = 0;     // entities whose value or switch differed after a run
    std::uint64_t added = 0;       // entities that gained it, other than new ones
    std::uint64_t removed = 0;     // entities that lost it and lived on
  };

  // One of a component's own fields, with all that lies inside it.
  struct Field {
    std::string name;
    std::uint32_t size = 0;
    std::uint64_t changed = 0;
  };

  struct Component {
    // Rows and lookups, of all its uses.
    std::uint64_t accesses() const;

    std::string name;        // with its namespace
    std::uint32_t size = 0;  // of a value, or of a buffer's element; zero for a tag
    Storage storage = Storage::PerEntity;
    bool soa = false;
    bool enableable = false;

    // As the world was when the worksheet was taken.
    std::uint64_t entities = 0;
    std::uint64_t chunks = 0;
    std::uint64_t bytes = 0;  // of values, buffers' headers and switches, without spare room

    std::vector<Field> fields;  // none for a plain struct
    std::vector<Use> uses;      // in the order in which the actors first ran
  };

  struct Advice {
    enum class Kind { MakeBlob, SplitHotFromCold, SplitsChunks, NeverWrites };

    Kind kind = Kind::MakeBlob;
    std::string component;
    std::string system;  // only for NeverWrites
    std::string evidence;
    std::string remedy;
  };

  // By its name with the namespace; null if no entity has it and nothing has used it.
  const Component* find(std::string_view name) const;

  // Markdown whose columns line up, so that it also reads as it is.
  std::string to_text() const;
  std::string to_json() const;

  std::uint64_t frames = 0;
  std::uint64_t entities = 0;
  std::uint64_t chunks = 0;
  bool saw_game_systems = false;      // rather than only built-in ones
  std::vector<Component> components;  // most bytes first
  std::vector<Advice> advice;         // by kind, then as the components
};

// Of no frames: only what the world holds now. Unlike a recorder, it copies nothing.
Worksheet worksheet_of(World& world);

namespace detail {
class Recording;
}

// While it lasts, it sees every frame that any schedule runs on the world, and what is done between them. Frames give
// the same results but are much slower: systems take turns, and what each may have written is compared with a copy.
class WorksheetRecorder {
 public:
  // Like a structural change, none of these may overlap other calls on the world. A world has one recorder at a time:
  // making a second, or one inside each(), is misuse, and that one records nothing.
  explicit WorksheetRecorder(World& world);
  WorksheetRecorder(WorksheetRecorder&& other) noexcept;
  WorksheetRecorder& operator=(WorksheetRecorder&& other) noexcept;
  ~WorksheetRecorder();

  // Of all frames so far; recording goes on. Empty once the world has gone.
  Worksheet worksheet();

  // Forgets the frames so far. Call it between frames.
  void restart();

 private:
  std::unique_ptr<detail::Recording> recording_;
};

}  // namespace kiln
