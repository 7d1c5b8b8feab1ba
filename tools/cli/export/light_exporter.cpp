#include "export/light_exporter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "export/clamp_finite.hpp"
#include "export/write_vector.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

float light_amount(float value) {
  return clamp_finite(value, 0, std::numeric_limits<float>::max());
}

// glTF's colours end at 1, so the rest of a brighter one goes into the intensity.
void write_brightness(baker::JsonWriter& json, const Light& light) {
  const Vec3 color(light_amount(light.color.x), light_amount(light.color.y), light_amount(light.color.z));
  const float excess = std::max({1.0F, color.x, color.y, color.z});
  write_vector(json, "color", color / excess);
  json.key("intensity").number(light_amount(light.intensity * excess));
}

void write_cone(baker::JsonWriter& json, const Light& light) {
  constexpr float kNarrowestCone = 1e-6F;
  constexpr float kWidestCone = 1.5707963F;  // the nearest float to a right angle is over it
  const float outer = clamp_finite(light.outer_cone_angle, kNarrowestCone, kWidestCone);
  const float inner = clamp_finite(light.inner_cone_angle, 0, std::nextafter(outer, 0.0F));
  json.key("spot").begin_object().key("innerConeAngle").number(inner).key("outerConeAngle").number(outer).end_object();
}

std::string light_json(const Light& light) {
  const bool is_spot = light.type == LightType::Spot;
  const bool is_directional = light.type == LightType::Directional;
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("type").string(is_spot ? "spot" : is_directional ? "directional" : "point");
  write_brightness(json, light);
  if (light.range > 0 && !is_directional) json.key("range").number(light_amount(light.range));
  if (is_spot) write_cone(json, light);
  json.end_object();
  return text;
}

}  // namespace

std::uint32_t LightExporter::add(const Light& light) {
  const auto [entry, is_new] = known_.try_emplace(light_json(light), static_cast<std::uint32_t>(known_.size()));
  if (is_new) elements_.append(elements_.empty() ? "" : ",\n").append(entry->first);
  return entry->second;
}

void LightExporter::finish() {
  if (!elements_.empty()) file_.set_root_extension(kExtension, R"({"lights": [)" + elements_ + "]}");
}

}  // namespace kiln::cli
