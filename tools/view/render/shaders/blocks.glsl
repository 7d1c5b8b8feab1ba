// Types that the stages share. Positions count from the eye, along the world's axes. bindings.hpp has the numbers.

struct Instance {
  mat3x4 place;  // its columns are the matrix's rows: multiply from the left
  vec4 tint;
  uint first_joint;
  uint joint_count;
  uint first_morph_weight;
  uint is_selected;
};

struct Corner {
  vec3 position;
  vec3 normal;  // zero if the primitive has none
  vec4 tangent;
  vec4 color;
  vec4 uv01;
  vec4 uv23;
};

struct Owner {
  vec4 tint;
  uint instance;
  uint is_selected;
};
