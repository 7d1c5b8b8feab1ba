#include "export/camera_json.hpp"

#include <cmath>
#include <limits>

#include "export/clamp_finite.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

constexpr float kSmallestExtent = 1e-6F;
constexpr float kLargestExtent = 1e30F;
constexpr float kWidestView = 3.1415F;
// An orthographic camera must have a far plane. One further away would leave a depth buffer no precision.
constexpr float kUnlimitedDepth = 1e5F;

float camera_extent(float value) {
  return clamp_finite(value, kSmallestExtent, kLargestExtent);
}

float beyond(float znear, float zfar) {
  return clamp_finite(zfar, std::nextafter(camera_extent(znear), 2 * kLargestExtent),
                      std::numeric_limits<float>::max());
}

void write_perspective(baker::JsonWriter& json, const Camera& camera) {
  const float znear = camera_extent(camera.znear);
  json.key("yfov").number(clamp_finite(camera.yfov, kSmallestExtent, kWidestView)).key("znear").number(znear);
  if (camera.aspect_ratio > 0) json.key("aspectRatio").number(camera_extent(camera.aspect_ratio));
  if (camera.zfar > 0) json.key("zfar").number(beyond(znear, camera.zfar));
}

void write_orthographic(baker::JsonWriter& json, const Camera& camera, float viewport_ratio) {
  const float ymag = std::copysign(camera_extent(std::abs(camera.ymag)), camera.ymag);
  const float ratio = camera.aspect_ratio > 0 ? camera.aspect_ratio : viewport_ratio;
  const float znear = clamp_finite(camera.znear, 0, kLargestExtent);
  json.key("xmag").number(camera_extent(std::abs(ymag) * ratio)).key("ymag").number(ymag).key("znear").number(znear);
  json.key("zfar").number(beyond(znear, camera.zfar > 0 ? camera.zfar : znear + kUnlimitedDepth));
}

}  // namespace

std::string camera_json(const Camera& camera, const Viewport* viewport) {
  std::string text;
  baker::JsonWriter json(text);
  const bool is_orthographic = camera.projection == Projection::Orthographic;
  const char* const type = is_orthographic ? "orthographic" : "perspective";
  json.begin_object().key("type").string(type).key(type).begin_object();
  if (is_orthographic) {
    write_orthographic(json, camera, viewport != nullptr ? viewport->width / viewport->height : 1);
  } else {
    write_perspective(json, camera);
  }
  json.end_object().end_object();
  return text;
}

}  // namespace kiln::cli
