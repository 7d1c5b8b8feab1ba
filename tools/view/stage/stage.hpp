// A running world, a camera in it and a renderer: all that a window and a screenshot have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kiln/world.hpp"
#include "render/renderer.hpp"
#include "stage/fly_camera.hpp"
#include "stage/streamed_scene.hpp"
#include "view_options.hpp"

namespace kiln::view {

class Stage {
 public:
  // Loads what is to be seen, and places the camera. It needs a current OpenGL context, and throws Failure.
  Stage(Content content, const std::string& scene, const cli::ViewOptions& options);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  World& world() { return world_; }
  Renderer& renderer() { return renderer_; }
  StreamedScene& scene() { return scene_; }
  const FlyCamera& camera() const { return camera_; }

  // One frame: streams, and runs the systems.
  void advance(float delta, glm::ivec2 size, Timeline* timeline = nullptr);
  const Picture& draw() { return renderer_.draw(eye_, lighting_, world_.find(selected, 0)); }

  // The camera, to be moved. It no longer follows one of the scene's.
  FlyCamera& fly();

  // Leaves it following, if it does.
  void multiply_speed(double factor) { camera_.speed *= factor; }

  // Backs away until it sees the entity or, for a null one, the scene. Its speed then suits that.
  void frame(Entity entity = {});

  // The scene's loaded cameras, by id, and the one that is followed.
  std::vector<Entity> cameras();
  void look_through(Entity camera) { followed_ = world_.link_of(camera); }
  Entity followed() const { return world_.find(followed_, 0); }

  // Where the camera is, what is loaded and what was drawn, as a line of JSON.
  std::string report() const;

  // A link outlasts streaming and hot reload, which a handle does not.
  Link selected;
  LightingSettings lighting_settings;
  float lod_error;

 private:
  Entity camera_named(std::string_view id);
  Box bounds_to_frame();
  void fit_camera_to(const Box& box);
  void place_camera(const cli::ViewOptions& options);
  void back_away(const Box& box, DVec3 target);
  void keep_origin_near(DVec3 position);
  void update_viewpoints();

  std::optional<Box> bounds_;  // nothing when they must be found again
  ThreadPool threads_;
  World world_;
  Renderer renderer_;  // hears of the assets that the scene loads and unloads, so it must outlive that
  Schedule schedule_;
  StreamedScene scene_;

  FlyCamera camera_;
  Link followed_;
  Viewpoint eye_;
  Lighting lighting_;
  Entity eye_entity_;
  Entity sun_entity_;
};

}  // namespace kiln::view
