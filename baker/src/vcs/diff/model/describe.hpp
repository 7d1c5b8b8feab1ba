// Describes a model's parts. A key or an extension that Kiln does not know is described as it is written, so that no
// change to it goes unseen. `index` counts in the file.
#pragma once

#include <cstddef>

#include "vcs/diff/model/model_part.hpp"
#include "vcs/diff/model/part_ids.hpp"

namespace kiln::baker::vcs {

ModelPart describe_image(PartsOfModel& model, std::size_t index);
ModelPart describe_material(PartsOfModel& model, std::size_t index);
ModelPart describe_camera(PartsOfModel& model, std::size_t index);
ModelPart describe_light(PartsOfModel& model, std::size_t index);
ModelPart describe_mesh(PartsOfModel& model, std::size_t index);
ModelPart describe_scene(PartsOfModel& model, std::size_t index);
ModelPart describe_node(PartsOfModel& model, std::size_t index);
ModelPart describe_skin(PartsOfModel& model, std::size_t index);
ModelPart describe_clip(PartsOfModel& model, std::size_t index);

// Its image and sampler, below `path`.
void describe_texture(PartsOfModel& model, std::size_t index, const std::string& path, ModelPart& part);

// What belongs to no part, once all of those have been described.
ModelPart describe_whole(PartsOfModel& model);

}  // namespace kiln::baker::vcs
