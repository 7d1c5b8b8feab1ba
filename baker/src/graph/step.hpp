// A bake is a graph of pure steps, found as it runs. A step is a value:
//
//   struct CookModel {
//     using Output = CookedModel;
//     static constexpr StepKind kKind{"cook model", Keep::Output};
//     void lead(StepContext&) const;                   // optional: see below
//     std::optional<Output> run(StepContext&) const;   // nothing if its errors leave no use for it
//
//     std::string file;                                // its members are its key
//   };
//
// It sees files and other steps only through its context, so its output depends on nothing else. Each step runs at most
// once, whoever needs it. No step may need itself, directly or not.
//
// The cache finds a step's records by its key and by what lead() has watched, which should be what tells its runs apart
// best. A record holds if all else that the run depended on is as it was. Checking that evaluates other steps, from
// their keys alone.
//
// A step whose members are more than plain data has a key() of its own, with hashes of all that they point to. It
// cannot be made again from that, so whoever needs it takes over its dependencies instead.
//
// Optional too: subject(), for reports, by default `file`; keep(inputs), in place of the kind's; and a static
// fingerprint(output, encoder), for a Fact of which not all matters or can be encoded.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace kiln::baker {

class Decoder;
class Encoder;
class Inputs;
class StepContext;

// What the cache has of a step. Only the last two count as steps in reports.
enum class Keep : std::uint8_t {
  Nothing,      // it is a part of those that need it, which take over its dependencies
  Fact,         // it is cheap and is worked out in every bake; those that need it depend on its fingerprint
  Fingerprint,  // its output is quicker to make again than to store
  Output,
};

struct StepKind {
  std::string_view name;  // for a Fact, as in "the schemas changed"
  Keep keep = Keep::Nothing;
  std::string_view new_key = "its arguments changed";  // why it runs if its subject had another key before
  bool is_heavy = false;                               // it may take far longer than asking a server
};

// All that the graph knows of a type of step.
struct StepType {
  StepKind kind;
  Keep (*keep)(const void* step, const Inputs& inputs);
  void (*key)(const void* step, Encoder& out);
  std::shared_ptr<const void> (*from_key)(Decoder& in);  // null if it cannot be made again
  std::string (*subject)(const void* step);
  void (*lead)(const void* step, StepContext& context);
  std::shared_ptr<const void> (*run)(const void* step, StepContext& context);
  void (*encode)(const void* output, Encoder& out);
  std::shared_ptr<const void> (*decode)(Decoder& in);
};

// Defined in step_type.hpp, which needs the codecs of all that the step gives.
template <class Step>
const StepType& type_of();

struct AnyStep {
  const StepType* type;
  const void* step;

  template <class Step>
  static AnyStep of(const Step& step) {
    return {&type_of<Step>(), &step};
  }
};

}  // namespace kiln::baker
