#include "kiln/shader_math.hpp"

#include <gtest/gtest.h>

#include "kiln/components.hpp"

namespace {

TEST(ShaderMath, WorksOnAComponentsFields) {
  using namespace kiln::shader;
  kiln::Transform transform{.position = {3, 0, 4}};

  transform.position += cross(float3(1, 0, 0), vec3(0, 1, 0)) * length(transform.position);

  EXPECT_EQ(transform.position, float3(3, 0, 9));
  EXPECT_EQ(dot(normalize(float2(0, 8)), float2(5, 7)), 7);
  EXPECT_EQ(inverse(float2x2(2, 0, 0, 4)) * float2(2, 2), float2(1, 0.5));
}

TEST(ShaderMath, FunctionsTakeScalarsAndVectors) {
  using namespace kiln::shader;

  EXPECT_EQ(saturate(1.5F), 1);
  EXPECT_EQ(saturate(float3(-1, 0.25, 2)), float3(0, 0.25, 1));
  EXPECT_EQ(lerp(2.F, 4.F, 0.25F), 2.5);
  EXPECT_EQ(lerp(float2(0, 8), float2(4, 0), 0.25F), float2(1, 6));
  EXPECT_EQ(mix(float2(0), float2(4), float2(0.5, 1)), float2(2, 4));
  EXPECT_EQ(smoothstep(0.F, 4.F, 1.F), 5.F / 32);
  EXPECT_EQ(frac(-0.25F), 0.75);
  EXPECT_EQ(rsqrt(4.F), 0.5);
  EXPECT_EQ(rsqrt(float2(4, 16)), float2(0.5, 0.25));
  EXPECT_EQ(abs(-0.5F), 0.5);
  EXPECT_EQ(sqrt(floor(9.5F)), 3);
  EXPECT_EQ(max(abs(int2(-3, 1)), 2), int2(3, 2));
  EXPECT_TRUE(all(lessThan(uint2(1, 2), uint2(2, 3))));
}

TEST(ShaderMath, SwizzlesPickAndRepeatAxes) {
  using namespace kiln::shader;

  EXPECT_EQ(swizzle<"xz">(float3(1, 2, 3)), float2(1, 3));
  EXPECT_EQ(swizzle<"abgr">(float4(1, 2, 3, 4)), float4(4, 3, 2, 1));
  EXPECT_EQ(swizzle<"yyx">(int2(1, 2)), int3(2, 2, 1));
}

TEST(ShaderMath, RotationsAreRightHandedAndApplyFromTheRight) {
  using namespace kiln::shader;
  const quat about_y = axis_angle({0, 1, 0}, radians(90.F));
  const quat about_x = axis_angle({1, 0, 0}, radians(90.F));
  const float3 x(1, 0, 0);

  EXPECT_LT(distance(mul(about_y, x), float3(0, 0, -1)), 1e-6);
  EXPECT_LT(distance(mul(inverse(about_y), x), float3(0, 0, 1)), 1e-6);
  EXPECT_LT(distance(mul(mul(about_x, about_y), x), float3(0, 1, 0)), 1e-6);
  EXPECT_LT(distance(mul(slerp(quat(), about_y, 1.F / 3), x), float3(0.8660254, 0, -0.5)), 1e-6);
  EXPECT_EQ(normalize(quat{0, 2, 0, 0}), (quat{0, 1, 0, 0}));
}

}  // namespace
