// The version of these headers. The build reads it from here. docs/compatibility.md says what later ones keep.
#pragma once

#define KILN_VERSION_MAJOR 1
#define KILN_VERSION_MINOR 0
#define KILN_VERSION_PATCH 0
