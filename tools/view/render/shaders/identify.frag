// For picking, and for the shadow map, which keeps only the depth.

out uint instance_from_one;

void main() {
  if (is_masked_out(base_color().a)) discard;
  instance_from_one = owner.instance + 1;
}
